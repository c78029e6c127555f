"""Why a board went as it did, in words."""

from bridge.contracts import Contract
from bridge.reports import cards
from bridge.reports.advice import spoken
from bridge.reports.contracts import odds_text
from bridge.reports.wording import amount, whole_signed
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.own_calls import OwnCall
from bridge.worth.reviews.reviewer import Reviewed
from bridge.worth.reviews.splitting import Verdict
from bridge.worth.reviews.talking_points import TalkingPoint


def talking_point(point: TalkingPoint) -> str:
    case, verdict, scoring = point.reviewed.case, point.reviewed.verdict, point.reviewed.row.scoring
    assert case and verdict
    sentences = [f"{_bidding(verdict, case)}."] if point.bidding else []
    if point.wrong_call:
        own, advised, gain = point.wrong_call
        size = (
            f"gains {gain:.1f} IMPs a board" if scoring == "imps" else f"scores {gain + 0.5:.0%} against it"
        )
        sentences.append(f"It went wrong at {call_text(own)}: the advice is {spoken(advised)}, which {size}.")
    elif point.was_hard:
        sentences.append("That was hard to reach: the advice finds no clearly better call for either of you.")
    sentences += [cards.sentence(each, case) for each in point.errors]
    if point.play and not point.errors:
        sentences.append(f"{_play(verdict, case)}.")
    costs = (
        f"{name} {amount(cost, scoring)}"
        for name, cost in (("bidding", point.bidding), ("play", point.play))
        if cost
    )
    return " ".join(
        [*(each[0].upper() + each[1:] for each in sentences), f"({', '.join(costs).capitalize()})"]
    )


def call_text(own: OwnCall) -> str:
    """Such as "South's Pass after 1♦"."""
    earlier = [call for call in own.auction.calls if call != "Pass"]
    return f"{own.seat}'s {own.call.symbol}" + (f" after {earlier[-1].symbol}" if earlier else "")


def reason(reviewed: Reviewed) -> str:
    """What lies behind the part that lost most, or that gained most if none lost.

    The play is not named unless the result is surely other than the double-dummy one.
    """
    case, verdict, scoring = reviewed.case, reviewed.verdict, reviewed.row.scoring
    if not (case and verdict):
        return ""
    parts = getattr(verdict, scoring)._asdict()
    if verdict.against_double_dummy * parts["play"] <= 0:
        del parts["play"]
    part = (
        (min if min(parts.values()) < 0 else max)(parts, key=parts.__getitem__)
        if case.contract
        else "bidding"
    )
    words = {"bidding": _bidding, "luck": _luck, "play": _play}[part](verdict, case)
    return f"{words}. ({part.title()} {amount(parts[part], scoring)})"


def _name(case: Case) -> str:
    assert case.contract
    return case.contract.symbol if case.declares else f"their {case.contract.symbol}"


def _perfect_tricks(verdict: Verdict) -> str:
    chances = verdict.double_dummy.chances
    return f"{'' if chances.max() == 1 else 'about '}{chances.argmax()}"


def _play(verdict: Verdict, case: Case) -> str:
    who = "you" if case.declares else "they"
    tricks = _perfect_tricks(verdict)
    return f"{_name(case)} takes {tricks} tricks with best play on both sides; {who} took {case.tricks}"


def _luck(verdict: Verdict, case: Case) -> str:
    usual, real = verdict.reached, verdict.double_dummy
    if verdict.luck_changed_the_odds and not 0.1 < real.makes < 0.9:
        fate = "it can be beaten" if real.usually_fails else "it cannot be beaten"
        return f"{_name(case)} makes {odds_text(usual.makes)} of the time on your cards; as the cards lay, {fate}"
    mean, tricks = usual.chances @ range(len(usual.chances)), _perfect_tricks(verdict)
    return f"{_name(case)} averages {mean:.1f} tricks on your cards, and takes {tricks} as the cards lay"


def _bidding(verdict: Verdict, case: Case) -> str:
    best, reached = verdict.best.chosen, verdict.reached.contract
    if best == reached:
        return f"{best.symbol if best else 'passing out'} was the best that you could do"
    return f"{_better(verdict, case)}; {_instead(verdict, case)}"


def _is_same_bid(one: Contract | None, other: Contract | None, case: Case) -> bool:
    return bool(one and other and one.bid == other.bid and one.declarer in case.pair and case.declares)


def _better(verdict: Verdict, case: Case) -> str:
    best, end = verdict.best
    score = whole_signed(end.score)
    if not (best and end.contract):
        return "passing out was best"
    if best.declarer not in case.pair:
        return f"{'doubling' if best.doubled else 'defending'} their {best.with_doubles(0).symbol} averages {score}"
    name = best.symbol + f" by {best.declarer}" * _is_same_bid(best, case.contract, case)
    if verdict.best.is_outbid:
        return f"{name} averages {score}, even though they do best to bid on to {end.contract.with_doubles(0).symbol}"
    if not end.usually_fails:
        return f"{name} makes {odds_text(end.makes)} of the time on your cards, and averages {score}"
    if end.score > 0:
        return f"{name} makes {odds_text(end.makes)} of the time on your cards, which is enough to average {score}"
    merit = "is a good sacrifice" if best.doubled and not case.declares else "loses least"
    return f"{name} {merit}, at an average of {score}"


def _instead(verdict: Verdict, case: Case) -> str:
    best, reached, usual = verdict.best.chosen, case.contract, verdict.reached
    score = whole_signed(usual.score)
    if not reached:
        return "you passed the board out"
    if not case.declares:
        return f"you defended {reached.symbol}, which averages {score}"
    if best and best.declarer in case.pair and best.strain == reached.strain and best.level > reached.level:
        return f"you stopped in {reached.symbol}, which averages {score}"
    name = reached.symbol + f" by {reached.declarer}" * _is_same_bid(best, reached, case)
    chance = f"makes {odds_text(usual.makes)} and " * (verdict.best.end.score > 0)
    return f"you played {name}, which {chance}averages {score}"
