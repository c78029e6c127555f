"""What looks like a hand, in any notation. It need only be seen, not read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from bridge.errors import BridgeError
from bridge.formats.hands.holdings import read_holdings, tidy
from bridge.formats.hands.labels import LETTERS_TO_SIGNS, SIGNS, with_signs
from bridge.small import named

FEWEST = 10  # cards; fewer are taken for commentary
_RANKS = "[AKQJTX0-9]"
_RUN = re.compile("[AKQJTXSHDC0-9.]{13,}", re.IGNORECASE)
_LETTERED = re.compile("".join(f"(?:{suit}({_RANKS}{{0,14}}+))?" for suit in "SHDC"))
_CODED = re.compile(r"[0-5][0-9]{51,}|=[a-p]{26}[0-9]{3}")
_WORTH_A_LOOK = re.compile(r"[AKQJT] ?[KQJTXx1-9] ?[QJTXx0-9]|[♠♤\x06]|[Ss][Pp][Aa][Dd][Ee]")
_HOLDING = r"[ \t:=\"'>-]{0,5}+((?:(?:10|[AKQJTXRDVBW2-9])++(?!\w)[ /]?){0,13}+)"
_LABELLED = re.compile("".join(f"[^{sign}]{{0,200}}+{sign}{_HOLDING}" for sign in SIGNS).partition("+")[2])
_BARE = re.compile(r"(?<![\w.])(?:[AKQJTXx0-9-]{1,14}+(?![\w.])[\s,;|/?\"']{0,40}+){3,}")
_PICTURE = re.compile(
    r"<IMG[^<>]{0,200}?\b([SHDC])(?:PADE|EART|IAMOND|LUB)?S?\.(?:GIF|PNG|SVG|JPG)[^<>]{0,200}>"
)


class Sighting(NamedTuple):
    line: int  # counted from 0 in the text
    cards: int | None  # the bits, if they can be read
    layout: str


def plain_hands(text: str) -> Iterator[Sighting]:
    """Those written as one word, and whole deals in a machine's code."""
    text = "\n".join(unquote(line).replace("\n", " ") for line in text.split("\n")) if "%" in text else text
    lines = LineCounter(text)
    for run in _RUN.finditer(text):
        word = run[0].upper()
        if word.count(".") >= 3:
            if _are_cards(holdings := re.sub("[SHDC]", "", word).split(".")):
                yield Sighting(lines.at(run.start()), _bits(holdings), "dotted hands")
            continue
        for found in _LETTERED.finditer(word):
            if found.groups().count(None) <= 1 and _are_cards(holdings := list(found.groups(""))):
                yield Sighting(lines.at(run.start()), _bits(holdings), "hands as LIN or a link writes them")
    lines = LineCounter(text)
    yield from (
        Sighting(lines.at(code.start()), None, "a dealing machine's code") for code in _CODED.finditer(text)
    )


def all_hands(text: str) -> Iterator[Sighting]:
    yield from plain_hands(text)
    if not _WORTH_A_LOOK.search(text):
        return
    lines = LineCounter(text)
    for run in _BARE.finditer(text):
        holdings = [word.strip("-") for word in re.findall(r"[\w-]+", run[0].upper())]
        if _are_cards(holdings) and re.search("[AKQJ]", run[0]) and sum(map(len, holdings)) >= 13:
            yield Sighting(lines.at(run.start()), _bits(holdings), "suits with no labels")
    signed = _PICTURE.sub(r" \1 ", text.upper().replace("&NBSP;", " ")).replace("&SPADES;", "♠")
    signed = "\n".join(with_signs(line).replace("\n", " ") for line in signed.split("\n"))
    signed = re.sub(
        r"(?<![\w'/])[SHDC](?=[\WAKQJTX0-9])", lambda letter: letter[0].translate(LETTERS_TO_SIGNS), signed
    )
    lines = LineCounter(signed := signed.translate(str.maketrans("\x06\x03\x04\x05", SIGNS)))
    for found in _LABELLED.finditer(signed):
        if _are_cards(holdings := [tidy(ranks.replace("/", "")) for ranks in found.groups()]):
            yield Sighting(lines.at(found.start()), _bits(holdings), "labelled suits, or a diagram")


def _are_cards(holdings: Sequence[str]) -> bool:
    """Enough cards in holdings that repeat no rank; and unless there is a letter, in order, as numbers seldom are."""
    ranks = [each.replace("10", "T") for each in holdings]
    sound = [each for each in ranks if not re.search(r"[01]|([^X]).*\1", each[:30])]
    if "".join(holdings).isdigit():
        sound = [each for each in sound if list(each) == sorted(each, reverse=True)]
        return len(sound) == 4 and len("".join(sound)) == 13
    return len("".join(sound)) >= FEWEST


def _bits(holdings: Sequence[str]) -> int | None:
    try:
        return named(read_holdings(holdings)) if len(holdings) == 4 else None
    except BridgeError:
        return None


class LineCounter:
    """The line of each place in a text, for places that never go back."""

    def __init__(self, text: str) -> None:
        self._text, self._place, self._line = text, 0, 0

    def at(self, place: int) -> int:
        self._line, self._place = self._line + self._text.count("\n", self._place, place), place
        return self._line
