"""BBO's saved hand records: tables whose rows have a Result, Points and Score, and then a link with the LIN."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from bridge.board import Result
from bridge.formats.pbn.result_rows import pbn_name, result_in

_LONGEST_CELL = 200  # characters


class ListedResult(NamedTuple):
    """What a page says beside a link."""

    result: Result | None = None
    tags: tuple[tuple[str, str], ...] = ()


class Page(HTMLParser):
    """A page so far. In a player's history, the figures may be either side's, so the laws give the score."""

    def __init__(self) -> None:
        super().__init__()
        self._kind = self._cell = ""  # the open cell's class and text
        self._outcome: str | None = None
        self._figures: list[str] = []  # the points, then a percentage or IMPs
        self._is_history = False  # which has a Traveller column, after the Movie
        self._side = "NS"  # whose points the rows show

    def feed(self, data: str) -> None:
        """Read a line, or the part of one between links. It may end inside a tag, so nothing unfinished is kept."""
        if "<t" in data.lower() or "</t" in data.lower():
            try:
                super().feed(data)
            except (AssertionError, ValueError):  # as the parser reports a bad "<![" or character number
                self._outcome = None
            self.reset()
            self._kind = self._cell = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._kind, self._cell = (dict(attrs).get("class") or "").lower().partition(" ")[0], ""
        elif tag == "tr":
            self.handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        self._cell = (self._cell + data)[:_LONGEST_CELL]

    def handle_endtag(self, tag: str) -> None:
        cell = self._cell.strip()
        if tag == "tr":
            self._outcome, self._figures = None, []
        elif tag == "th" and cell.lower() in ("movie", "traveller"):
            self._is_history = cell.lower() == "traveller"
        elif tag == "th" and re.search("(?i)points", cell):
            self._side = "EW" if pbn_name(cell) == "Score_EW" else "NS"
        elif tag == "td" and self._kind == "result":
            self._outcome, self._figures = cell, []
        elif tag == "td" and self._kind in ("score", "negscore"):
            self._figures = [*self._figures[:1], cell]

    @property
    def row(self) -> ListedResult:
        if self._outcome is None:
            return ListedResult()
        result, tags = result_in({"Contract": self._outcome}), []
        points, score, *_ = *self._figures, "", ""
        if re.fullmatch(r"[+-]?\d{1,4}", points) and not (self._is_history or result.adjusted):
            result = result._replace(score=int(points) * (-1 if self._side == "EW" else 1))
        if figure := re.fullmatch(r"([+-]?\d+(?:\.\d+)?) ?(%?)", score):
            form, name = ("MP", "ScorePercentage") if figure[2] else ("IMP", "ScoreIMP")
            tags = [("Scoring", form), *([] if self._is_history else [(name, f"{self._side} {figure[1]}")])]
        return ListedResult(result, tuple(tags))
