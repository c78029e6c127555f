"""The stream beside a plain C scorer."""

from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.timing import BRIDGEHAND, command, compiled, random_hands, report_growth, report_time, seconds


def run(scratch: Path) -> None:
    scorer, file, large = compiled("scorer", scratch), scratch / "hands.txt", scratch / "large.txt"
    good = [f"{hand}\n.\n" for hand in random_hands(100_000)]
    bad = cycle(["TS" + " AS" * 12 + "\n.\n", "AS " + good[0], "AS " * 13 + "\n.\n"])
    mixed = [text if number % 100 else next(bad) for number, text in enumerate(good)]
    ours, theirs = partial(command, BRIDGEHAND, "--quiet", stdin=file), partial(command, scorer, stdin=file)
    for what, hands, limit in ("one bad in 100", mixed, 2), ("all good", good, 1.25):
        file.write_text("".join(hands) * 30)
        assert ours(keep=True) == theirs(keep=True)
        report_time(f"3 million hands, {what}, beside C", seconds(ours, theirs), at_most=limit)
    large.write_text("".join(good) * 300)
    report_growth("30 million hands, beside 3 million", partial(ours, stdin=large), ours, runs=3)
