"""What a text says of how a deal was played: an auction under the seats' names, and a line that gives the contract."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from bridge.board import Result
from bridge.deal import SEAT_NAMES, clockwise
from bridge.errors import BridgeError, quote
from bridge.formats.auction_grids import has_calls, read_grid, seats_of
from bridge.formats.pbn.result_rows import result_in

_CONTRACT = re.compile(
    r"(?i)\W*(?:final )?contract\s*[:=]?\s*([1-7] ?(?:NT?|[SHDC♠♥♦♣])\ufe0f? ?X{0,2})(?!\w)(.*)"
)
_PARTS = {
    "Declarer": r"(?:\bby|\bdeclarer:?|^\W*)\s*([NESW])(?:orth|ast|outh|est)?\b",
    "Tricks": r"\b(\d\d?) tricks",
    "Result": r"(?<![\w-])(=|[-+]1?\d)(?!\d)",
    "Score": r"(?<![\w-])([-+]\d+0)\b",
    "Lead": r"\blead\W*?([SHDC♠♥♦♣] ?(?:10|[AKQJT2-9]))\b",
}
_MOST_LINES = 40


class Account:
    """Is shown the lines around one deal, and keeps those about its play."""

    def __init__(self) -> None:
        self._grids: list[list[str]] = []
        self._contracts: list[re.Match[str]] = []
        self._is_in_grid = False

    def __bool__(self) -> bool:
        return bool(self._contracts or any(grid[1:] for grid in self._grids))

    def take(self, line: str) -> None:
        if len(self._grids) + len(self._contracts) > _MOST_LINES:
            return
        if len(seats_of(line)) == 4:
            self._grids, self._is_in_grid = [*(grid for grid in self._grids if grid[1:]), [line]], True
        elif found := _CONTRACT.match(line[:200]):
            self._contracts.append(found)
            self._is_in_grid = False
        elif (
            self._is_in_grid
            and len(line) < 80
            and line.strip()
            and has_calls(line)
            and len(self._grids[-1]) < _MOST_LINES
        ):
            self._grids[-1].append(line)
        else:
            self._is_in_grid = False

    def take_calls(self, line: str, dealer: str) -> None:
        """A line such as "W E-W P P 1S", with the calls after the dealer and the vulnerability."""
        if calls := list(dropwhile(lambda word: not has_calls(word), line.split()[2:])):
            heading = "\t".join(seat.letter for seat in clockwise(SEAT_NAMES[dealer]))
            self._grids.append(
                [heading, *("\t".join(calls[start : start + 4]) for start in range(0, len(calls), 4))]
            )

    def results(self) -> Sequence[Result]:
        """One, if the text has just one auction or contract for the deal."""
        grids = [grid for grid in self._grids if grid[1:]]
        if grids[1:] or self._contracts[1:]:
            return [Result(faults=("several auctions or contracts stand beside this deal, so none is read",))]
        row = {}
        for contract, rest in (each.groups() for each in self._contracts):
            found = {name: re.search(pattern, rest, re.IGNORECASE) for name, pattern in _PARTS.items()}
            row = {"Contract": contract} | {name: each[1] for name, each in found.items() if each}
        result = result_in(row)
        try:
            auction = next(
                (read.auction for grid in grids if (read := read_grid("\n".join(grid), None))), None
            )
        except BridgeError as cause:
            return [
                result._replace(
                    faults=(*result.faults, f"the auction under {quote(grids[0][0])} is left out: {cause}")
                )
            ]
        return [result._replace(auction=auction)] if self else []
