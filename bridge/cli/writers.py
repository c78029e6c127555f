"""Counted boards, written in each format that `boards` and `deal` offer."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.cli.compass import show_boards
from bridge.cli.output import explanations, write_json
from bridge.cli.terminal import warn
from bridge.deal import Board, Deal
from bridge.formats.registry import FORMATS
from bridge.reports.boards import Counted, fields, rows
from bridge.reports.sheets import write_csv
from bridge.rules import Method


class Job(NamedTuple):
    boards: Iterable[Counted]
    methods: Sequence[Method]
    tricks: bool = False
    explain: bool = False
    name_files: bool = False
    title: str = ""
    judged: Sequence[
        Deal
    ] = ()  # for a record's verdict; like the faults, whole only once the boards are read
    faults: Sequence[str] = ()


def _table(job: Job) -> None:
    show_boards(job.boards, job.methods, explain=job.explain, name_files=job.name_files)


def _csv(job: Job) -> None:
    found = rows(job.boards, job.methods, warn, for_sheet=True)
    write_csv(sys.stdout, fields(job.methods, tricks=job.tricks), (row for _, row in found))


def _json(job: Job) -> None:
    def records() -> Iterator[dict[str, object]]:
        names = fields(job.methods, tricks=job.tricks)
        for hand, row in rows(job.boards, job.methods, warn, for_sheet=False):
            record = dict(zip(names, row, strict=True))
            if job.explain:
                record["explanations"] = explanations(job.methods, hand) if len(hand) == 13 else {}
            yield record

    write_json(records())


def _html(job: Job) -> None:
    from bridge.reports.papers import record
    from bridge.reports.rendering import single_file

    paper = record(job.title, list(job.boards), job.methods, job.judged, job.faults)
    sys.stdout.writelines(single_file("record", **paper))


def _file(name: str, write: Callable[[Iterable[Board]], Iterator[str]], job: Job) -> None:
    def boards() -> Iterator[Board]:
        for each in job.boards:
            if any(hand and hand.small for hand in each.deal.hands):
                warn(
                    f"deal {each.deal.position}: {name} has no x, so each is written as the lowest free card"
                )
            yield each.board

    sys.stdout.writelines(write(boards()))


FILES = {name: partial(_file, name.upper(), each.write) for name, each in FORMATS.items() if each.write}
WRITERS: dict[str, Callable[[Job], None]] = {
    "table": _table,
    "csv": _csv,
    "json": _json,
    "html": _html,
    **FILES,
}
