"""USEBIO's traveller lines and pairs, as Results."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from bridge.board import Result
from bridge.contracts import BOOK, GRAND, Contract
from bridge.errors import BridgeError, quote
from bridge.formats.bbo import lin
from bridge.formats.bbo.table import read_outcome
from bridge.play import read_card

Scope = tuple[int, ...]  # the event, session and section that an element is in, numbered as they open
Fields = dict[str, str]  # the texts of an element's children
_SIDES = "NS", "EW"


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


def read_line(scope: Scope, fields: Fields, pairs: Pairs) -> Result:
    """One TRAVELLER_LINE."""
    ns, ew = numbers = [fields.get(f"{side}_PAIR_NUMBER", "") for side in _SIDES]
    (north, south), (east, west) = (pairs.names(scope, *each) for each in zip(numbers, _SIDES, strict=True))
    result = _with_score(_with_contract(fields), fields.get("SCORE", ""))
    if (tricks := fields.get("TRICKS", "")).strip("-?"):
        result = _with_tricks(result, tricks)
    lead = fields.get("LEAD", "")
    result = result._replace(lead=read_card(lead), players=(north, east, south, west), pairs=(ns, ew))
    if len(lead) > 1 and not result.lead:  # some clubs record only its suit
        result = _faulted(result, f"the lead {quote(lead)} is not a card")
    return lin.result_of(unquote(fields["LIN_DATA"]), result) if fields.get("LIN_DATA") else result


def _faulted(result: Result, fault: str) -> Result:
    return result._replace(faults=(*result.faults, fault))


def _with_contract(fields: Fields) -> Result:
    text, seat = fields.get("CONTRACT", ""), fields.get("PLAYED_BY", "").strip("-?")
    result = read_outcome(text.replace("*", "X"))
    if result.faults:
        return Result(faults=(f"{quote(text)} is not a contract",))
    if not (result.contract and seat):
        return result
    with suppress(BridgeError):
        return result._replace(contract=Contract(f"{result.contract.partition(':')[0]}:{seat}"))
    return _faulted(result, f"the declarer {quote(seat)} is not a seat")


def _with_score(result: Result, text: str) -> Result:
    if result.adjusted or not text.strip("-?"):
        return result
    if re.fullmatch(r"[+-]?\d{1,5}", text):
        return result._replace(score=int(text))
    if read_outcome(text).passed_out:
        return result._replace(passed_out=not result.contract)
    if read_outcome(text).adjusted or re.match(r"(?i)[a-z]|.*[%/]", text):
        return result._replace(adjusted=text)
    return _faulted(result, f"{quote(text)} is not a score")


def _with_tricks(result: Result, text: str) -> Result:
    """They are the total, unless signed. Programs fill in 0 where there was no play."""
    if result.passed_out or (not result.contract and text == "0"):
        return result
    if re.fullmatch(r"\d\d?", text) and int(text) <= GRAND:
        return result._replace(tricks=int(text))
    if result.contract and re.fullmatch(r"=|[+-]\d\d?", text):
        tricks = BOOK + result.contract.level + int(text.replace("=", "0"))
        if 0 <= tricks <= GRAND:
            return result._replace(tricks=tricks)
    return _faulted(result, f"{quote(text)} is not 0 to 13 tricks")
