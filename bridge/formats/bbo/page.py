"""BBO's saved hand records: tables whose rows have a Result, Points and Score, and then a link with the LIN."""

import re
from html import unescape
from typing import NamedTuple

from bridge.board import Result
from bridge.formats.bbo.table import read_outcome

_PART = re.compile(
    r"(?P<row></?tr\b)|<th\b[^<>]*+>\s*+(?P<heading>Movie|Traveller)\s*+</th"
    r"|<td\b[^<>]*?class=[\"']?(?P<kind>result|(?:neg)?score)\b[^<>]*+>(?P<cell>.{0,200}?)</td",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """What a page says beside a link."""

    result: Result | None = None
    tags: tuple[tuple[str, str], ...] = ()


class Page:
    """A page so far. In a player's history, the figures may be either side's, so the laws give the score."""

    def __init__(self) -> None:
        self._outcome: str | None = None
        self._figures: list[str] = []  # the points, then a percentage or IMPs
        self._is_history = False  # which has a Traveller column, after the Movie

    def feed(self, text: str) -> None:
        for part in _PART.finditer(text) if "<" in text else ():
            if part["row"]:
                self._outcome, self._figures = None, []
            elif part["heading"]:
                self._is_history = part["heading"].lower() == "traveller"
            else:
                cell = unescape(re.sub("<[^>]*>", "", part["cell"])).strip()
                if part["kind"].lower() == "result":
                    self._outcome, self._figures = cell, []
                else:
                    self._figures = [*self._figures[:1], cell]

    @property
    def row(self) -> Row:
        if self._outcome is None:
            return Row()
        result, tags = read_outcome(self._outcome), []
        points, score, *_ = *self._figures, "", ""
        if re.fullmatch(r"[+-]?\d{1,4}", points) and not (self._is_history or result.adjusted):
            result = result._replace(score=int(points))
        if figure := re.fullmatch(r"([+-]?\d+(?:\.\d+)?) ?(%?)", score):
            form, name = ("MP", "ScorePercentage") if figure[2] else ("IMP", "ScoreIMP")
            tags = [("Scoring", form), *([] if self._is_history else [(name, f"NS {figure[1]}")])]
        return Row(result, tuple(tags))
