"""USEBIO's traveller lines and pairs, as Results."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from bridge.board import Result
from bridge.formats.bbo import lin
from bridge.formats.pbn.result_rows import result_in, stated_in
from bridge.formats.pbn.score_table import SIDES

Scope = tuple[int, ...]  # the event, session and section that an element is in, numbered as they open
Fields = dict[str, str]  # the texts of an element's children
TEAMS = "TEAM", "OPPOSING_TEAM"


def nearest(scope: Scope, others: Sequence[Scope]) -> list[int]:
    """The places of the others that share most of this scope."""
    shared = [
        len(list(takewhile(lambda both: both[0] == both[1], zip(scope, other, strict=False))))
        for other in others
    ]
    most = max(shared, default=0)
    return [place for place, depth in enumerate(shared) if depth == most]


class _Pair(NamedTuple):
    scope: Scope
    side: str
    names: Sequence[str]


class Pairs:
    """The players of each pair. A file does not say who sat where, so the first is taken as North or East."""

    def __init__(self) -> None:
        self._by_number: defaultdict[str, list[_Pair]] = defaultdict(list)

    def add(self, scope: Scope, fields: Fields, names: Sequence[str]) -> None:
        side = re.sub(r"\W", "", fields.get("DIRECTION", "").upper())
        self._by_number[fields.get("PAIR_NUMBER", "")].append(_Pair(scope, side, names))

    def names(self, scope: Scope, number: str, side: str) -> Sequence[str]:
        """Both are empty unless just one pair fits."""
        known = (self._by_number.get(number) or self._by_number.get(number + side, [])) if number else []
        near = [known[place] for place in nearest(scope, [pair.scope for pair in known])]
        fitting = near if len(near) == 1 else [pair for pair in near if pair.side == side]
        return [*fitting[0].names, "", ""][:2] if len(fitting) == 1 else ("", "")


def read_line(scope: Scope, fields: Fields, pairs: Pairs, section: str) -> Result:
    """One TRAVELLER_LINE. In a match of teams, its DIRECTION is where TEAM sat, and the teams stand for the pairs."""
    row = stated_in(("NS score" if name == "SCORE" else name, text) for name, text in fields.items())
    numbers = [row.get(f"PairId_{side}", "") for side in SIDES]
    (north, south), (east, west) = (pairs.names(scope, *each) for each in zip(numbers, SIDES, strict=True))
    teams, side = (
        [fields.get(name, "") for name in TEAMS],
        re.sub(r"\W", "", fields.get("DIRECTION", "").upper()),
    )
    if all(teams) and side in SIDES:
        row["PairId_NS"], row["PairId_EW"] = teams if side == "NS" else teams[::-1]
        row["Room"] = lin.ROOMS["o" if side == "NS" else "c"]
    result = result_in(row | {"Section": section}, players=(north, east, south, west))
    return lin.result_of(unquote(fields["LIN_DATA"]), result) if fields.get("LIN_DATA") else result
