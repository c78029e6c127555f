"""`boards --solve` beside DDS alone."""

from pathlib import Path

from endplay.dds import calc_all_tables
from endplay.types import Deal

from benchmarks.timing import BRIDGEHAND, command, deals_in, report_time, seconds

BOARDS = 36


def run(scratch: Path) -> None:
    file, sheets = scratch / "boards.pbn", []
    command(BRIDGEHAND, "deal", "-n", BOARDS, "--seed", 1, "-o", file)
    deals = list(map(Deal, deals_in(file.read_bytes())))
    times = seconds(
        lambda: sheets.append(command(BRIDGEHAND, "boards", file, "--solve", "--format", "csv", keep=True)),
        lambda: calc_all_tables(deals),
        runs=3,
    )
    first_tricks = calc_all_tables(deals[:1])[0].to_list()[0][0]
    assert sheets[0].decode().split("\n")[1].split(",")[9] == str(first_tricks)
    report_time(f"{BOARDS} boards solved, beside DDS alone", times, at_most=1.2)
