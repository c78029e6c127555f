"""What `boards` and `deal` do alike with their boards: solve them, count them, and write them in any format."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.cli.compass import show_boards
from bridge.cli.options import Parser, argument_type
from bridge.cli.output import explanations, write_json
from bridge.cli.progress import progress
from bridge.cli.terminal import warn
from bridge.deal import Board
from bridge.errors import printable
from bridge.formats.writing import WRITABLE, written
from bridge.reports.boards import Counted, fields, only_seats, read_seats, rows, titled
from bridge.reports.csv_writing import write_csv
from bridge.rules import Method

Named = Iterable[tuple[str, Board]]  # each with the name of its file


class Job(NamedTuple):
    boards: Iterable[Counted]
    methods: Sequence[Method]
    options: Namespace
    name_files: bool = False
    judged: Sequence[Board] = ()  # for a record's verdict
    faults: Sequence[str] = ()


def add_record(parser: Parser) -> None:
    parser.set_defaults(dd=False, keep=False, tricks=False, explain=False)
    parser.add_argument("--solve", action="store_true", help="add each board's double-dummy results and par")
    parser.add_argument("--title", help="the heading of a hand record, or a file's event")
    parser.add_argument(
        "--seats", action="extend", type=argument_type(read_seats), help="only these hands, such as NS"
    )


def prepared(boards: Named, options: Namespace) -> Named:
    """As the flags of `add_record` ask."""
    if options.solve:
        from bridge.tricks.solved_boards import bits_of, solved
        from bridge.tricks.solver import need_solver

        need_solver()
        named = list(boards)
        plain = [board for _, board in named]
        with progress("Solving", len(bits_of(plain))) as advance:
            boards = zip([file for file, _ in named], solved(plain, warn, advance), strict=True)
    for file, board in boards:
        if (board.tricks or board.par) and not (options.solve or options.dd or options.keep):
            board = board._replace(tricks=None, par=None)
        board = titled(board, options.title)
        yield file, only_seats(board, options.seats) if options.seats else board


def _table(job: Job) -> None:
    if job.options.title:
        print(printable(job.options.title), end="\n\n")
    show_boards(job.boards, job.methods, explain=job.options.explain, name_files=job.name_files)


def _csv(job: Job) -> None:
    dd = job.options.dd or job.options.solve
    found = rows(job.boards, job.methods, warn, for_sheet=True, dd=dd)
    write_csv(sys.stdout, fields(job.methods, tricks=job.options.tricks, dd=dd), (row for _, row in found))


def _json(job: Job) -> None:
    def records() -> Iterator[dict[str, object]]:
        dd = job.options.dd or job.options.solve
        names = fields(job.methods, tricks=job.options.tricks, dd=dd)
        for hand, row in rows(job.boards, job.methods, warn, for_sheet=False, dd=dd):
            record = dict(zip(names, row, strict=True))
            if job.options.explain:
                record["explanations"] = explanations(job.methods, hand) if len(hand) == 13 else {}
            yield record

    write_json(records())


def _html(job: Job) -> None:
    from bridge.reports.papers import record
    from bridge.reports.rendering import single_file

    paper = record(list(job.boards), job.methods, printable(job.options.title or ""), job.judged, job.faults)
    sys.stdout.writelines(single_file("record", **paper))


def _file(format: str, job: Job) -> None:
    tell_loss = format != "pbn" or bool(job.options.output)  # plain PBN in a pipe is what was asked for
    boards = (each.board for each in job.boards)
    sys.stdout.writelines(written(boards, format, warn, keep=job.options.keep, tell_loss=tell_loss))


WRITERS: dict[str, Callable[[Job], None]] = {"table": _table, "csv": _csv, "json": _json, "html": _html}
WRITERS |= {name: partial(_file, name) for name in WRITABLE}
