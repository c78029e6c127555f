"""A row of any table of results, whatever its columns are called. Each format only finds the rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bridge.auction import Auction
from bridge.board import Result
from bridge.deal import Seat
from bridge.errors import BridgeError, quote
from bridge.formats.pbn.results import read_result
from bridge.formats.pbn.score_table import SIDES, Row

_HEADINGS = {  # PBN's name for each, with the others in lower case and without spaces
    "Contract": "(?:final)?contract",
    "Declarer": "declarer|decl?|(?:played)?by",
    "Tricks": "tricks(?:taken|won|made)?",
    "Result": "result|outcome",
    "Lead": "(?:opening)?lead",
    "Score": "score|points",
    "Auction": "auction|bidding",
    "Room": "room",
    "Section": "section",
    "Adjusted": "adjusted",
    **{f"Score_{side}": f"(?:score|points){side}|{side}(?:score|points)" for side in SIDES},
    **{f"PairId_{side}": f"pair(?:id)?{side}|{side}pair(?:number|id)?" for side in SIDES},
}
_SCORINGS = {  # PBN's name for each, by a word in a name for the scoring or for its points
    "CROSS.?IMP": "IMP;Cross",
    "BUTLER": "IMP;Butler",
    "IMP": "IMP",
    r"MATCH.?POINTS|(?<![A-Z])MP(?:_|S?\b)|PERCENTAGE": "MP",
}
_OUTCOME = re.compile(r"(?i)[1-7] ?[NSHDC♠♥♦♣]")  # as a result begins that has its contract in it


@lru_cache(maxsize=1024)
def pbn_name(heading: str) -> str | None:
    plain = re.sub(r"[\W_]", "", heading[:100])
    return next(
        (name for name, others in _HEADINGS.items() if re.fullmatch(others, plain, re.IGNORECASE)), None
    )


def scoring_in(names: Iterable[str]) -> str:
    """The form of scoring that some headings, or other names, point to; empty if none does."""
    text = " ".join(names).upper()
    return next((form for word, form in _SCORINGS.items() if re.search(word, text)), "")


def stated_in(cells: Iterable[tuple[str, object]]) -> Row:
    """The cells that are filled and understood, under PBN's names. A row with no outcome gives none."""
    named = ((pbn_name(heading), "" if cell is None else str(cell).strip()) for heading, cell in cells)
    row = {name: cell for name, cell in named if name and cell}
    if _OUTCOME.match(row.get("Result", "")) and "Contract" not in row:
        row["Contract"] = row.pop("Result")
    if "Tricks" in row:
        row.pop("Result", None)
    return row


def result_in(row: Row, dealer: Seat | None = None, players: Sequence[str] = ()) -> Result:
    """From what `stated_in` gives. The `players` run clockwise from North."""
    row = dict(row)
    score, calls = row.pop("Score", ""), row.pop("Auction", "")
    if not re.fullmatch(r"[-+]?\d+", score):  # such as AVE or PASS
        row["Score"], score = score, ""
    result = read_result(row, {})
    if calls:
        result = _with_auction(result, calls, dealer)
    if score and result.score is None and not result.adjusted:
        result = _with_score(result, int(score))
    return result._replace(players=tuple(players)) if any(players) else result


def _with_auction(result: Result, calls: str, dealer: Seat | None) -> Result:
    try:
        if not dealer:
            raise BridgeError("no dealer is given")
        if not (auction := Auction(calls.replace("-", " "), dealer)).finished:
            raise BridgeError(f"{quote(calls)} does not end with three passes")
    except BridgeError as cause:
        return result._replace(faults=(*result.faults, f"the auction is left out: {cause}"))
    return result._replace(auction=auction)


def _with_score(result: Result, score: int) -> Result:
    """A heading of just "Score" may mean North-South's or declarer's, so the contract must settle its sign."""
    contract, declarer = result.contract, result.declarer
    if contract and declarer and result.tricks is not None:
        is_ours = (result.tricks >= contract.needs) != bool(declarer.side)
        return result._replace(score=abs(score) * (1 if is_ours else -1))
    if not score or (declarer and not declarer.side):
        return result._replace(score=score if contract or result.passed_out else None)
    fault = f"the score {score} may be North-South's or declarer's; give the tricks, or head it \"NS score\""
    return result._replace(faults=(*result.faults, fault))


def has_outcome(row: Mapping[str, str]) -> bool:
    return bool(row.keys() & {"Contract", "Auction", "Score_NS", "Score_EW"})
