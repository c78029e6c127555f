"""What `boards` and `deal` share: the flags of a hand record, and a writer for each format."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.board import Board, Named
from bridge.cli.compass import show_boards, show_key
from bridge.cli.options import Parser, argument_type
from bridge.cli.output import explanations, write_json
from bridge.cli.progress import progress
from bridge.cli.terminal import warn, write_text
from bridge.errors import printable
from bridge.formats.writing import WRITABLE, written
from bridge.jobs.boards import BoardsRequest
from bridge.reports import travellers
from bridge.reports.boards import Counted, fields, read_seats, rows
from bridge.reports.csv_writing import write_csv
from bridge.rules import Method


class Output(NamedTuple):
    """What a writer is given."""

    boards: Iterable[Counted]
    methods: Sequence[Method]
    options: Namespace
    name_files: bool = False
    judged: Sequence[Board] = ()  # for a record's verdict
    faults: Sequence[str] = ()


def add_record(parser: Parser) -> None:
    parser.set_defaults(
        dd=False, keep=False, tricks=False, explain=False, results=False, leads=False, key=False
    )
    parser.add_argument("--solve", action="store_true", help="add each board's double-dummy results and par")
    parser.add_argument("--title", help="the heading of a hand record, or a file's event")
    parser.add_argument(
        "--seats", action="extend", type=argument_type(read_seats), help="only these hands, such as NS"
    )


def record_request(boards: Named, methods: Sequence[Method], options: Namespace) -> BoardsRequest:
    """What the flags of `add_record` ask for."""
    if options.solve:
        from bridge.tricks.solver import need_solver

        need_solver()
    return BoardsRequest(
        boards,
        methods,
        solver=_solved if options.solve else None,
        own_results=options.dd or options.keep,
        title=options.title,
        seats=options.seats,
        tricks=options.tricks,
    )


def _solved(boards: list[Board]) -> Iterator[Board]:
    from bridge.tricks.solved_boards import bits_of, solved

    with progress("Solving", len(bits_of(boards))) as advance:
        return solved(boards, warn, advance)


def _table(output: Output) -> None:
    if output.options.title:
        print(printable(output.options.title), end="\n\n")
    boards = list(output.boards) if output.options.key else output.boards
    show_boards(boards, output.methods, explain=output.options.explain, name_files=output.name_files)
    if output.options.key:
        show_key(boards)


def _csv(output: Output) -> None:
    dd = output.options.dd or output.options.solve
    if output.options.results:
        asked = {"dd": dd, "leads": output.options.leads}
        write_csv(
            sys.stdout, travellers.fields(**asked), travellers.rows(output.boards, for_sheet=True, **asked)
        )
        return
    found = rows(output.boards, output.methods, warn, for_sheet=True, dd=dd)
    write_csv(
        sys.stdout, fields(output.methods, tricks=output.options.tricks, dd=dd), (row for _, row in found)
    )


def _json(output: Output) -> None:
    dd = output.options.dd or output.options.solve

    def tables() -> Iterator[dict[str, object]]:
        names = travellers.fields(dd=dd, leads=output.options.leads)
        for row in travellers.rows(output.boards, for_sheet=False, dd=dd, leads=output.options.leads):
            yield dict(zip(names, row, strict=True))

    def hands() -> Iterator[dict[str, object]]:
        names = fields(output.methods, tricks=output.options.tricks, dd=dd)
        for hand, row in rows(output.boards, output.methods, warn, for_sheet=False, dd=dd):
            record = dict(zip(names, row, strict=True))
            if output.options.explain:
                record["explanations"] = explanations(output.methods, hand) if len(hand) == 13 else {}
            yield record

    write_json(tables() if output.options.results else hands())


def _html(output: Output) -> None:
    from bridge.reports.hand_records import record
    from bridge.reports.rendering import single_file

    title = printable(output.options.title or "")
    paper = record(
        list(output.boards), output.methods, title, output.judged, output.faults, key=output.options.key
    )
    write_text(single_file("record", **paper))


def _file(format: str, output: Output) -> None:
    boards = (each.board for each in output.boards)
    write_text(written(boards, format, warn, keep=output.options.keep))


WRITERS: dict[str, Callable[[Output], None]] = {"table": _table, "csv": _csv, "json": _json, "html": _html}
WRITERS |= {name: partial(_file, name) for name in WRITABLE}
