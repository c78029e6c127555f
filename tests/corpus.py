"""Checks a folder of deal files against its expected/ folder: python -m tests.corpus FOLDER"""

import sys
from pathlib import Path

from bridge.formats import read_deals


def found(path):
    return [
        [str(deal.board or ""), *(hand.dotted if hand else "" for hand in deal.hands)]
        for deal in read_deals(path)
    ]


def expected(path):
    lines = (path.parent / "expected" / f"{path.name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def files(folder):
    return [folder / path.stem for path in sorted(folder.glob("expected/*.tsv"))]


if __name__ == "__main__":
    paths = files(Path(sys.argv[1]))
    wrong = [path.name for path in paths if found(path) != expected(path)]
    print(f"corpus: {len(paths) - len(wrong)} passed, {len(wrong)} failed", *wrong)
    sys.exit(bool(wrong) or not paths)
