"""The boards that a partnership can learn most from, each with the call or card at which it went wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.auction import Call
from bridge.deal import Seat
from bridge.worth.advising import TRUST, Advice, value_calls
from bridge.worth.candidates import usual_calls
from bridge.worth.reviews.card_verdicts import Judged, Kind
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.own_calls import OwnCall
from bridge.worth.reviews.reviewer import Reviewed, Reviewer
from bridge.worth.reviews.sessions import SCORINGS
from bridge.worth.scoring import IMPS, TIE
from bridge.worth.trials import trial
from bridge.worth.verdicts import instead_at_matchpoints

_TALKED_OVER, _LOOKED_AT = 3, 5  # boards
_WORTH_A_WORD = {"imps": -1, "matchpoints": -0.12}  # a cost
_FEWEST_POINTS = {"imps": -40, "matchpoints": -10}  # by which the average score must fall short too
_OBVIOUS = (
    0.75  # the share of experts from which a call is not put to the advice, unless it was a last chance
)
_MOST_ASKED, _MOST_RIVALS = 3, 3  # calls of one board, and other calls for each
_DEALS = 120  # for the advice


class WrongCall(NamedTuple):
    own: OwnCall
    advised: Call
    gain: float  # of the advised call, in the review's scoring, above a tie


class TalkingPoint(NamedTuple):
    reviewed: Reviewed
    bidding: float  # the cost of the contract; 0 if that is not worth a word
    play: (
        float  # the cost of the errors; or with the cards unknown, of a result that is short of double-dummy
    )
    wrong_call: WrongCall | None
    was_hard: bool  # the advice was asked, and would have done no better
    errors: Sequence[Judged]

    @property
    def has_lesson(self) -> bool:
        return bool(self.wrong_call or self.errors)


class TalkingPoints:
    """Is shown each result in turn, and keeps only those that cost most."""

    def __init__(self, reviewer: Reviewer) -> None:
        self._reviewer, self._scoring = reviewer, reviewer.scoring
        self._kept: list[Reviewed] = []

    def add(self, reviewed: Reviewed) -> None:
        if sum(self._costs(reviewed)) < 0:
            self._kept = sorted([*self._kept, reviewed], key=lambda each: sum(self._costs(each)))[:_LOOKED_AT]

    def chosen(self) -> list[TalkingPoint]:
        """By whole cost, but with any that were hard to reach last. A deal is talked over once."""
        found: dict[object, TalkingPoint] = {}
        for each in self._kept:
            assert each.case
            if len(found) < _TALKED_OVER and (deal := tuple(each.case.hands)) not in found:
                point = self._point(each)
                found |= {deal: point} if point.bidding or point.play else {}
        return sorted(
            found.values(), key=lambda each: (each.was_hard and not each.errors, each.bidding + each.play)
        )

    def _costs(self, reviewed: Reviewed) -> tuple[float, float]:
        """The most that the bidding and the pair's play could be blamed for. Luck and gifts teach nothing."""
        verdict, solved = reviewed.verdict, reviewed.solved
        if not verdict:
            return 0, 0
        parts = getattr(verdict, self._scoring)
        if solved and (solved.is_whole or reviewed.our_cards):
            play = verdict.cost(reviewed.our_cards, self._scoring)
        else:
            play = parts.play * (verdict.against_double_dummy < 0)
        is_clear = verdict.points.bidding <= _FEWEST_POINTS[self._scoring]
        return self._if_notable(parts.bidding * is_clear), self._if_notable(play)

    def _if_notable(self, cost: float) -> float:
        return cost if cost <= _WORTH_A_WORD[self._scoring] else 0

    def _point(self, reviewed: Reviewed) -> TalkingPoint:
        (bidding, play), errors = self._costs(reviewed), []
        assert reviewed.case and reviewed.verdict
        if play and reviewed.our_cards:
            judged = reviewed.cards or self._reviewer.judged(reviewed.case, reviewed.our_cards)
            errors = [each for each in judged if each.kind is Kind.ERROR]
            play = self._if_notable(reviewed.verdict.cost([each.costly for each in errors], self._scoring))
        wrong = self._wrong_call(reviewed.case, reviewed.calls) if bidding else None
        is_plain = bool(reviewed.calls) and not any(
            each.is_alerted or each.is_flagged for each in reviewed.calls
        )
        return TalkingPoint(
            reviewed, bidding, play, wrong, bool(bidding) and is_plain and not wrong, errors if play else []
        )

    def _wrong_call(self, case: Case, calls: Sequence[OwnCall]) -> WrongCall | None:
        """The least usual call that the advice clearly betters. An alerted call or its answer is not understood."""
        doubtful = [
            each
            for each in sorted(calls, key=lambda each: each.share)
            if (each.share < _OBVIOUS or each.for_best) and not (each.is_alerted or each.follows_alert)
        ]
        return next(filter(None, (self._bettered(case, each) for each in doubtful[:_MOST_ASKED])), None)

    def _bettered(self, case: Case, own: OwnCall) -> WrongCall | None:
        def advice(read: Case) -> Advice:
            view = read.bidders.view(own.auction, own.hand.bits)
            if (
                own.call not in view.allowed
            ):  # the pair does not play that book, so partner must not be misled by it
                return advice(read.among_experts())
            rivals = usual_calls(own.auction, view)[:_MOST_RIVALS] + [each for each in [own.for_best] if each]
            table = read.table([Seat.SOUTH], own.auction)
            named = list(dict.fromkeys([Call(str(own.call)), *rivals]))
            return value_calls(trial(table, _DEALS, self._reviewer.generator(case, own.place)), named)

        found, scoring = case.with_south(own.seat).by_books_if_possible(advice), SCORINGS.index(self._scoring)
        other = instead_at_matchpoints(found.leads) if scoring != IMPS else None
        row = (
            found.rows[other.best] if other else next(each for each in found.rows if each.call == found.best)
        )
        mean, margin = getattr(row, self._scoring), getattr(row, f"{self._scoring}_margin")
        if mean <= TIE[scoring] or TRUST.is_negligible(mean, margin, scoring):
            return None
        return WrongCall(own, row.call, float(mean - TIE[scoring]))
