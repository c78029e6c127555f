"""Checks a folder of deal files against its expected/ folder: python -m tests.corpus FOLDER"""

import re
import sys
from pathlib import Path

from bridge.formats import read_deals

# The expected files hold no dealer or vulnerability, so those are found here without the readers.
CYCLE = [
    "None",
    "NS",
    "EW",
    "All",
    "NS",
    "EW",
    "All",
    "None",
    "EW",
    "All",
    "None",
    "NS",
    "All",
    "None",
    "NS",
    "EW",
]
WORDS = {
    "love": "None",
    "-": "None",
    "both": "All",
    "n-s": "NS",
    "e-w": "EW",
    "o": "None",
    "0": "None",
    "": "None",
}
WORDS |= {"n": "NS", "e": "EW", "b": "All"} | {name.lower(): name for name in CYCLE}


def found(path):
    return [
        [str(deal.board or ""), *(hand.dotted if hand else "" for hand in deal.hands)]
        for deal in read_deals(path)
    ]


def expected(path):
    lines = (path.parent / "expected" / f"{path.name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def stated(path):
    """Each deal's dealer and vulnerability, where a plain search can tell them; else None."""
    text, rows = path.read_text("latin-1"), expected(path)
    if path.suffix in (".bri", ".dge", ".dup", ".dlm"):
        return [("NESW"[(int(row[0]) - 1) % 4], CYCLE[(int(row[0]) - 1) % 16]) for row in rows]
    dealers = re.findall(r'^\[Dealer "([NESW])"', text, re.MULTILINE)
    dealers += ["SWNE"[int(digit) - 1] for digit in re.findall(r"md\|([1-4])", text)]
    sides = re.findall(r'(?:^\[Vulnerable "(?=[^"?])|sv\|)([^"|]*)', text, re.MULTILINE)
    if len(dealers) == len(sides) == len(rows):
        return [(dealer, WORDS[side.strip().lower()]) for dealer, side in zip(dealers, sides, strict=True)]
    return None


def is_right(path):
    conditions = [(deal.dealer and deal.dealer.letter, deal.vulnerable) for deal in read_deals(path)]
    return found(path) == expected(path) and stated(path) in (None, conditions)


def files(folder):
    return [folder / path.stem for path in sorted(folder.glob("expected/*.tsv"))]


if __name__ == "__main__":
    paths = files(Path(sys.argv[1]))
    wrong = [path.name for path in paths if not is_right(path)]
    print(f"dealer and vulnerability compared in {sum(bool(stated(path)) for path in paths)} files", *wrong)
    print(f"corpus: {len(paths) - len(wrong)} passed, {len(wrong)} failed")
    sys.exit(bool(wrong) or not paths)
