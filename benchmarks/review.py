"""A review of 24 boards against its limit, and how time and memory grow with the boards."""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.timing import BRIDGEHAND, command, peak_megabytes, report_time, seconds

BOARDS, MOST_SECONDS = 24, 15
MOST_GROWTH = 1.1  # of memory for ten times the boards; and of time, beyond those ten times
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
    report_time("ten times the boards", (long, short), at_most=10 * MOST_GROWTH)
    small, large = (peak_megabytes(*job, "--format", "csv") for job in (few, many))
    mark = "met   " if large <= MOST_GROWTH * small else "MISSED"
    print(f"  {mark} memory for ten times the boards: {large:.0f} MB beside {small:.0f} MB")
