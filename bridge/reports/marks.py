"""A learner's call or lead beside the advice: whether it earns credit, and why."""

from typing import NamedTuple

from bridge.auction import Call
from bridge.cards import Card
from bridge.reports.advice import ending_text, spoken
from bridge.reports.leads import beats_text
from bridge.reports.wording import card_text
from bridge.worth.advising import Advice
from bridge.worth.opening_leads import LeadAdvice
from bridge.worth.verdicts import instead_at_matchpoints

# A second choice may lose this many IMPs a board, and that many more times the share of players who make it. Much of a
# simulated loss is not real, and the more players make a choice, the less of it is.
_CALL_SLACK, _LEAD_SLACK = (0.25, 2.5), (0.2, 1.5)
_RAREST = 0.03  # the share of players below which a call is no serious choice
_NOTHING = 0.05  # IMPs


class Mark(NamedTuple):
    is_advised: bool
    has_credit: bool
    comment: str  # on a choice that is not the advised one


def call_mark(advice: Advice, call: Call, share: float) -> Mark:
    """`share` is how often the system's own players make the call."""
    if call == advice.best:
        return Mark(True, True, "")
    if objection := advice.objections.get(call):
        return Mark(False, False, f"Your {spoken(call)} breaks an agreement: {objection}.")
    row = next(each for each in advice.rows if each.call == call)
    share, loss, other = max(share, row.poll), -row.imps, instead_at_matchpoints(advice.leads)
    is_for_pairs = bool(other and advice.rows[other.best] is row)
    sentences = [
        f"Your {spoken(call)} is allowed, and {_margin(loss, spoken(advice.best))}.",
        f"After it, {ending_text(advice, call)}.",
        "It is the best call at matchpoints." * is_for_pairs,
        "Hardly any good player would choose it with this hand." * (share < _RAREST and not is_for_pairs),
    ]
    has_credit = is_for_pairs or (share >= _RAREST and loss <= _CALL_SLACK[0] + _CALL_SLACK[1] * share)
    return Mark(False, has_credit, " ".join(filter(None, sentences)))


def lead_mark(advice: LeadAdvice, card: Card) -> Mark:
    """A card is judged as the one that stands for it, and the usual card of the two is pointed out."""
    usual, best = advice.standing_for(card), f"the {card_text(advice.best)}"
    row, other = (
        next(each for each in advice.rows if each.card == usual),
        instead_at_matchpoints(advice.comparisons),
    )
    name = f" ({advice.names[usual]})" if advice.names.get(usual) else ""
    style = f"From that holding, partner expects the {card_text(usual)}{name}, not the {card_text(card)}."
    if usual == advice.best:
        return Mark(card == usual, True, f"That is the right suit. {style}" * (card != usual))
    is_for_pairs, is_unusual = bool(other and advice.rows[other.best] is row), usual in advice.unusual
    beats = f"beats {advice.contract.symbol} {beats_text(row, advice)} of the time"
    sentences = [
        style * (card != usual),
        f"The {card_text(usual)} {beats}, and {_margin(-row.imps, best)}.",
        "It is the best lead at matchpoints." * is_for_pairs,
        "Few experts would lead it." * is_unusual,
    ]
    has_credit = is_for_pairs or (not is_unusual and -row.imps <= _LEAD_SLACK[0] + _LEAD_SLACK[1] * row.poll)
    return Mark(False, has_credit, " ".join(filter(None, sentences)))


def _margin(loss: float, rival: str) -> str:
    if abs(loss) < _NOTHING:
        return f"does as well as {rival} on the deals that fit"
    return f"{'loses' if loss > 0 else 'gains'} about {abs(loss):.1f} IMPs a board against {rival}"
