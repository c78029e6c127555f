"""One hand from the shell, and the stream's memory on endless hands."""

import sys
from pathlib import Path

from benchmarks.timing import BRIDGEHAND, command, peak_megabytes, report_time, seconds

HAND = b"3H 5S KD KC 10S AD 4D 6S QS 10H KS JD 2S\n.\n"


def run(scratch: Path) -> None:
    file = scratch / "hands.txt"
    file.write_bytes(HAND)
    assert command(BRIDGEHAND, stdin=file, keep=True) == b"HAND 1 TOTAL POINTS 21\n"
    times = seconds(
        lambda: command(BRIDGEHAND, stdin=file), lambda: command(sys.executable, "-c", "pass"), runs=41
    )
    report_time("one hand, beside python -c pass", times, at_most=4)

    count = BRIDGEHAND, "count", "AKJ2.QT4..KJ5432"
    assert b"High-card points" in command(*count, keep=True)
    times = seconds(lambda: command(*count), lambda: command(sys.executable, "-c", "import endplay.evaluate"))
    report_time("count, beside import endplay.evaluate", times, at_most=0.25)

    for what, start in ("a 400 MB line", b"A" * 400_000_000), ("ten million cards", b"AS " * 10_000_000):
        file.write_bytes(start + b"\n.\n" + HAND)
        assert command(BRIDGEHAND, "--quiet", stdin=file, keep=True).endswith(b"\nHAND 2 TOTAL POINTS 21\n")
        print(f"         {what}: {peak_megabytes(BRIDGEHAND, '--quiet', stdin=file):.0f} MB")
