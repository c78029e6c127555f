"""The advice on an opening lead, in words and rows."""

from bridge.auction import DOUBLE, Auction
from bridge.cards import SUITS, Card, Suit
from bridge.deal import Seat
from bridge.errors import plural
from bridge.reports.contracts import odds_text
from bridge.reports.wording import card_text
from bridge.reports.worth import against_first, play_text, real_gain_text, too_few
from bridge.tricks.table_play import Play
from bridge.worth.opening_leads import TRUST, LeadAdvice, LeadRow
from bridge.worth.scoring import IMPS
from bridge.worth.verdicts import instead_at_matchpoints

HEADING = "Lead", "Experts", "Beats it", "Tricks", "Score", "IMPs", "MPs"
_MORE_EXPERTS = 0.1  # the share by which the experts must prefer another lead, for that to need a reason
_TEMPTING = 0.15  # IMPs by which an unusual lead must beat the advised one, for that to need a reason
# Mean lengths: from which a bid or a double of a suit was made on length in it, from which a hand has shown four
# cards, and from which a suit is long.
_NATURAL, _SHOWN, _LONG = 3.5, 3.9, 4.5


def _advised(advice: LeadAdvice) -> LeadRow:
    return next(row for row in advice.rows if row.card == advice.best)


def beats_text(row: LeadRow, advice: LeadAdvice) -> str:
    return f"{row.set:.0%}" if advice.solved or row.set == 1 else odds_text(row.set)


def headline(advice: LeadAdvice) -> str:
    """The card to lead, and any other for matchpoints."""
    other = instead_at_matchpoints(advice.comparisons)
    return card_text(advice.best) + (
        f" at IMPs, {card_text(advice.rows[other.best].card)} at matchpoints" if other else ""
    )


def verdict(advice: LeadAdvice) -> str:
    """What to lead and why; then the runner-up and the margin; then anything that would puzzle a player."""
    if doubt := too_few(advice, "a lead"):
        return doubt
    parts = _choice, _chances, _runner_up, _experts, _tempting, _matchpoints
    return " ".join(f"{each[0].upper()}{each[1:]}." for part in parts if (each := part(advice)))


def _choice(advice: LeadAdvice) -> str:
    card, why = card_text(advice.best), reason(advice, advice.best)
    if advice.best in advice.unusual:
        which = "scores best of these cards, but few experts would lead any of them"
        return f"the {card} {which if advice.comparisons else 'is a lead that few experts would make'}"
    if not advice.comparisons and advice.best not in advice.names:
        return f"you asked about the {card} alone"
    return f"lead the {card}{',' * bool(advice.names.get(advice.best))} {why}".strip()


def reason(advice: LeadAdvice, card: Card) -> str:
    """What a player calls this card of the holding, and what the calls say of its suit."""
    name = advice.names.get(card, "")
    if card.suit is advice.contract.strain.suit or not (suit := _suit_text(advice, card.suit)):
        return name
    return f"{name} {'from' if name.endswith('best') else 'in'} {suit}".strip()


def _suit_text(advice: LeadAdvice, suit: Suit) -> str:
    place, shape = SUITS.index(suit), advice.hand.shape
    partners, (bidders, doublers) = advice.expected[Seat.NORTH.value, :4], _callers(advice.auction)
    if partners[place] >= _NATURAL and Seat.NORTH in bidders[suit]:
        return "partner's suit"
    if partners[place] >= _NATURAL and Seat.NORTH in doublers[suit]:
        return "the suit that partner doubled"
    if partners[place] >= max(_LONG, (13 - shape[place]) / 3 + 1):
        return "a suit where partner should have length"
    if shape[place] > shape.pattern[1]:
        return "your longest suit"
    unbid = [
        each
        for each in SUITS
        if not bidders[each] and advice.expected[1::2, SUITS.index(each)].max() < _SHOWN
    ]
    if suit in unbid and sum(map(bool, bidders.values())) >= 2:
        return "the unbid suit" if sum(not each for each in bidders.values()) == 1 else "an unbid suit"
    is_hope = not advice.contract.strain.suit and shape[place] < 4 and partners.argmax() == place
    return "the suit where partner is likeliest to have length" if is_hope else ""


def _callers(auction: Auction | None) -> tuple[dict[Suit, set[Seat]], dict[Suit, set[Seat]]]:
    """For each suit: who has bid it, and who has doubled a bid of it."""
    bidders, doublers = ({suit: set[Seat]() for suit in SUITS} for _ in range(2))
    last = None
    for place, call in enumerate(auction.calls if auction else ()):
        assert auction
        last = call.strain.suit if call.strain else last
        if last and (call.strain or call == DOUBLE):
            (bidders if call.strain else doublers)[last].add(auction.seat(place))
    return bidders, doublers


def _rival(advice: LeadAdvice) -> LeadRow | None:
    return advice.rows[advice.comparisons[IMPS].rival] if advice.comparisons else None


def _chances(advice: LeadAdvice) -> str:
    own, contract = beats_text(_advised(advice), advice), advice.contract.symbol
    if not (rival := _rival(advice)):
        return f"it beats {contract} {own} of the time"
    if own == beats_text(rival, advice):
        return f"it beats {contract} {own} of the time, as does the {card_text(rival.card)}"
    return (
        f"it beats {contract} {own} of the time, and the {card_text(rival.card)} {beats_text(rival, advice)}"
    )


def _runner_up(advice: LeadAdvice) -> str:
    """The margin in IMPs, where it is close or the chances of beating the contract do not account for the choice."""
    own, rival = _advised(advice), _rival(advice)
    if not rival or rival.card in advice.unusual:
        return ""
    gain, card = round(advice.comparisons[IMPS].mean, 1), card_text(rival.card)
    close, amount = "it is close: " * advice.is_close, f"{abs(gain):.1f} IMPs a board"
    if gain > 0:
        if round(own.set, 2) > round(rival.set, 2):
            return close and f"{close}the {card} loses {amount}"
        return f"{close}the {card} {'takes fewer tricks, and ' * (own.tricks > rival.tricks)}loses {amount}"
    doubt = ", but fewer experts lead it" * (rival.poll < own.poll)
    return f"{close}the {card} {f'gains {amount}' if gain else 'does as well'} on these deals{doubt}"


def _experts(advice: LeadAdvice) -> str:
    favourite = max(advice.rows, key=lambda row: row.poll)
    if favourite.poll <= _advised(advice).poll + _MORE_EXPERTS:
        return ""
    return f"more experts would lead the {card_text(favourite.card)}, but it does worse on these deals"


def _tempting(advice: LeadAdvice) -> str:
    top = max(advice.rows, key=lambda row: row.imps)
    if top.card not in advice.unusual or top.imps < _advised(advice).imps + _TEMPTING:
        return ""
    doubt = (
        "double-dummy play flatters such leads" if advice.solved else "the model knows little of such leads"
    )
    return f"the {card_text(top.card)} scores more here, but few experts would lead it, and {doubt}"


def _matchpoints(advice: LeadAdvice) -> str:
    if not (other := instead_at_matchpoints(advice.comparisons)):
        return ""
    card, rival = (card_text(advice.rows[place].card) for place in other[:2])
    return f"at matchpoints, lead the {card} instead: it scores {other.mean:.0%} against the {rival}"


def table(advice: LeadAdvice) -> list[list[str]]:
    """A row under HEADING for each lead."""
    return [
        [
            card_text(row.card),
            odds_text(row.poll),
            beats_text(row, advice),
            f"{row.tricks:.1f}",
            *against_first(place, row),
        ]
        for place, row in enumerate(advice.rows)
    ]


def basis(advice: LeadAdvice) -> str:
    deals = plural(advice.deals, "deal") + (" fitted to the auction" if advice.auction else "")
    chance, imps = (max(getattr(row, name) for row in advice.rows) for name in ("set_margin", "imps_margin"))
    sentences = [
        f"Estimated from {deals}; {advice.vulnerable.words} vulnerable. Tricks are the defenders'.",
        bool(advice.comparisons) and "IMPs and matchpoints (MPs) are against the first row.",
        bool(chance) and f"Sampling may be out by {chance:.1%} in a chance, or {imps:.1f} IMPs.",
        bool(advice.comparisons and not advice.solved) and real_gain_text(TRUST.real_share),
        play_text(Play.DD if advice.solved else Play.TABLE, solved=advice.solved),
        f"A model gives the experts' shares. You lead {advice.style}.",
    ]
    return " ".join(each for each in sentences if each)
