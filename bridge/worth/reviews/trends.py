"""Several sessions: their totals by date and by kind of board, and any habit that chance does not account for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bridge.contracts import SLAM, Contract
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.reviewer import Reviewed
from bridge.worth.reviews.splitting import Parts

AUCTIONS = "Part scores", "Games", "Slams", "Competitive"  # every board is of one of these kinds
DECLARING, DEFENDING, LEADS = "Declaring", "Defending", "Leads"
_ERRORS = 2.5  # standard errors from which a figure is a habit; several are looked at, so two would too often mislead
_FEWEST = 12  # boards, on which a mean is judged


class Occasion(NamedTuple):
    date: str  # as 2026-03-05, or else empty
    event: str
    file: str


class Outcome(NamedTuple):
    """What the totals need of one result."""

    occasion: Occasion
    parts: Parts
    kinds: tuple[str, ...]
    lead: float | None  # what the pair's opening lead cost, if that is known
    height: int  # of the pair's contract, as a place in AUCTIONS; -1 if it has none
    best_height: int  # the same for the best contract


class Total(NamedTuple):
    boards: int
    sums: Sequence[float | None]  # in the order of Parts


class Leaning(NamedTuple):
    """A habit in bidding games or slams."""

    kind: str
    missed: int
    overbid: int


class Form(NamedTuple):
    """A habit in declaring or defending: the mean of `play`, and its margin."""

    kind: str
    mean: float
    margin: float


def occasion(file: str, tags: dict[str, str]) -> Occasion:
    date = re.fullmatch(r"(\d{4})\D(\d\d)\D(\d\d)", tags.get("Date", "").strip())
    return Occasion("-".join(date.groups()) if date else "", tags.get("Event", "").strip(" ?-"), file)


def summarised(reviewed: Reviewed, when: Occasion) -> Outcome | None:
    case, verdict, scoring = reviewed.case, reviewed.verdict, reviewed.row.scoring
    if not (case and verdict):
        return None
    contracts = case.contract, verdict.best.chosen
    calls = case.auction.calls if case.auction else ()
    is_contested = len({place % 2 for place, call in enumerate(calls) if call.level}) > 1
    roles = [DECLARING if case.declares else DEFENDING] if case.contract else []
    has_lead = reviewed.solved and case.play and not case.declares
    return Outcome(
        when,
        getattr(verdict, scoring),
        (AUCTIONS[-1 if is_contested else max(0, *map(_height, contracts))], *roles),
        verdict.cost([each for each in reviewed.our_cards if not each.place], scoring) if has_lead else None,
        *(_own_height(each, case) for each in contracts),
    )


def _height(contract: Contract | None) -> int:
    return (contract.needs >= contract.strain.game) + (contract.needs >= SLAM) if contract else -1


def _own_height(contract: Contract | None, case: Case) -> int:
    return _height(contract) if contract and contract.declarer in case.pair else -1


def _total(boards: Sequence[Outcome]) -> Total:
    return Total(len(boards), np.sum([each.parts for each in boards], axis=0).tolist())


def by_session(boards: Sequence[Outcome]) -> dict[Occasion, Total]:
    """In order of date, with the undated last. Files of one board each, as BBO saves them, are put together."""
    sizes, sessions = Counter(each.occasion.file for each in boards), defaultdict(list)
    for each in boards:
        sessions[each.occasion if sizes[each.occasion.file] > 1 else each.occasion._replace(file="")].append(
            each
        )
    return {
        when: _total(sessions[when]) for when in sorted(sessions, key=lambda each: (not each.date, each.date))
    }


def by_kind(boards: Sequence[Outcome]) -> dict[str, Total]:
    kinds = {
        kind: [each for each in boards if kind in each.kinds] for kind in (*AUCTIONS, DECLARING, DEFENDING)
    }
    leads = [each.lead for each in boards if each.lead is not None]
    found = {kind: _total(own) for kind, own in kinds.items() if own}
    return found | ({LEADS: Total(len(leads), (None, None, sum(leads)))} if leads else {})


def habits(boards: Iterable[Outcome]) -> Iterator[Leaning | Form]:
    boards = list(boards)
    quiet = [each for each in boards if AUCTIONS[-1] not in each.kinds]  # a sacrifice is no overbid
    for height in 1, 2:
        missed = sum(each.height < height <= each.best_height for each in quiet)
        overbid = sum(each.best_height < height <= each.height for each in quiet)
        if abs(missed - overbid) > _ERRORS * (missed + overbid) ** 0.5:
            yield Leaning(AUCTIONS[height], missed, overbid)
    for kind in DECLARING, DEFENDING:
        play = np.array([each.parts.play for each in boards if kind in each.kinds])
        if len(play) >= _FEWEST and abs(play.mean()) > (
            margin := _ERRORS * play.std(ddof=1) / len(play) ** 0.5
        ):
            yield Form(kind, float(play.mean()), float(margin))
