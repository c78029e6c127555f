"""A review of 24 boards against its limit, and how it grows with the boards and with a traveller's rows."""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.timing import BRIDGEHAND, command, peak_megabytes, report_time, seconds

BOARDS, MOST_SECONDS, WITH_CARDS = 24, 30, 60
MOST_GROWTH = 1.1  # of memory for ten times the boards; and of time, beyond those ten times
MOST_FOR_ROWS = 1.5  # the time of one pair's review, with ten times the rows in the traveller
EXAMPLE = Path(__file__).parent.parent / "examples" / "match.lin"


def _session(scratch: Path, boards: int) -> Path:
    """The example's eight tables over and over, each as a board of its own."""
    tables = re.split(r"qx\|\w+\|", EXAMPLE.read_text("utf-8"))[1:]
    file = scratch / f"{boards}.lin"
    file.write_text(
        "".join(
            f"qx|o{number}|" + re.sub(r"Board \d+", f"Board {number}", tables[number % len(tables)])
            for number in range(1, boards + 1)
        ),
        "utf-8",
    )
    return file


def _traveller(scratch: Path, rows: int) -> Path:
    file = scratch / f"{rows}.pbn"
    file.write_text(
        '[Board "1"]\n[Deal "N:J8.Q42.Q982.AQT5 9.K976.J5.J96432 AKT762.JT5.A4.K7 Q543.A83.KT763.8"]\n'
        '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n'
        + "".join(f"{pair} {pair} 4S S {8 + pair % 4}\n" for pair in range(1, rows + 1)),
        "utf-8",
    )
    return file


def run(scratch: Path) -> None:
    few, many = (
        (BRIDGEHAND, "review", _session(scratch, boards), "--side", "NS", "--seed", 1)
        for boards in (BOARDS, 10 * BOARDS)
    )
    rows = json.loads(command(*few, "--format", "json", keep=True))
    assert len(rows) == BOARDS
    assert all(row["score"] == row["best_score"] + row["bidding"] + row["luck"] + row["play"] for row in rows)

    short, long = seconds(partial(command, *few), partial(command, *many), runs=1)
    print(
        f"  {'met   ' if short <= MOST_SECONDS else 'MISSED'} {BOARDS} boards: {short:.1f} s of {MOST_SECONDS}"
    )
    (cards,) = seconds(partial(command, *few, "--cards"), runs=1)
    print(f"  {'met   ' if cards <= WITH_CARDS else 'MISSED'} with --cards: {cards:.1f} s of {WITH_CARDS}")
    report_time("ten times the boards", (long, short), at_most=10 * MOST_GROWTH)
    small, large = (peak_megabytes(*job, "--format", "csv") for job in (few, many))
    mark = "met   " if large <= MOST_GROWTH * small else "MISSED"
    print(f"  {mark} memory for ten times the boards: {large:.0f} MB beside {small:.0f} MB")

    few_rows, many_rows = (
        (BRIDGEHAND, "review", _traveller(scratch, rows), "--pair", "7NS", "--format", "json")
        for rows in (80, 800)
    )
    assert [row["score"] for row in json.loads(command(*many_rows, keep=True))] == [450]
    short, long = seconds(partial(command, *few_rows), partial(command, *many_rows), runs=3)
    report_time("a traveller of 800 rows beside 80", (long, short), at_most=MOST_FOR_ROWS)
