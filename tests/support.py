import csv
import os
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from bridge import Deal, Hand

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "bridge"]
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
FACES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
CARDS = [face + suit for suit in "CDHS" for face in FACES]
FIRST = "3H 5S KD KC 10S AD 4D 6S QS 10H KS JD 2S"

card_lists = st.lists(st.sampled_from(CARDS), min_size=13, max_size=13, unique=True)
hands = card_lists.map(lambda cards: Hand(" ".join(cards)))


def vectors(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def strict(dotted):
    """A dotted hand as the stream's cards."""
    suits = zip(dotted.split("."), "SHDC", strict=True)
    return " ".join(rank.replace("T", "10") + suit for ranks, suit in suits for rank in ranks)


def run(*arguments, stdin=b"", **env):
    return subprocess.run(
        [*COMMAND, *arguments], input=stdin, capture_output=True, cwd=ROOT, env=ENV | env, timeout=120
    )


def start(*arguments, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], cwd=ROOT, env=ENV, **pipes | streams)


def deal_of(numbers, **facts):
    """The deal in which North holds the first thirteen of these card numbers, and so on round."""
    return Deal(
        tuple(Hand(" ".join(CARDS[n] for n in numbers[at : at + 13])) for at in range(0, 52, 13)), **facts
    )


def chi_square_fits(observed, expected):
    """Whether the statistic is within four standard deviations of its mean."""
    terms = [(seen - wanted) ** 2 / wanted for seen, wanted in zip(observed, expected, strict=True)]
    return sum(terms) < len(terms) - 1 + 4 * (2 * (len(terms) - 1)) ** 0.5
