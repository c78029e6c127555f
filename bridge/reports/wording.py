"""Hands and counts in a player's words, the same at the shell and on a page."""

import re
from collections.abc import Callable, Iterable, Sequence

from bridge.board import Par
from bridge.cards import SUITS, Card, CardSet
from bridge.contracts import Contract
from bridge.errors import listing
from bridge.methods.common import lowest_rank
from bridge.rules import Item, Method
from bridge.spot_cards import alternatives

USUAL_METHODS = "hcp", "total-points", "ltc", "quick-tricks", "rule-of-20", "cccc", "zar"
CONDITION_PARTS = {
    "measures": "any method; spades hearts diamonds clubs; longest shortest;\n"
    "aces kings queens jacks tens; keycards, given trumps;\nhcp(spades); top3(spades), top5(spades); sums with +",
    "tests": "hcp 15-17; 5+ spades; = != < <= > >=; has 7D;\n"
    "6+ hearts 6-10; 5+ major; no 4 card minor; opens 1NT; opens 1M; opens 2H or 2S;\n"
    "balanced semi-balanced unbalanced; void singleton doubleton;\nshape 5431; shape 54xx; shape 5=4=x=x",
    "joined by": 'not, and, or, commas and brackets: "15-17 balanced and not 5+ spades";\n'
    '"no singleton or void" is neither; put brackets where "and" meets "or"',
    "whose": "north east south west; ns ew for a side's total; ns fit 8+;\n"
    "north spades > south spades; north (hcp 12+ and void)",
    "dealer's": "hcp(north) >= 12 && shape(north, any 4333 + 54xx) && hascard(south, AS)",
}
_FITTED = "suit-tricks", "notrump-tricks"  # by name, so that their module loads only if they are used
_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10", "x": "small"}


def holdings(hand: CardSet) -> list[str]:
    """Each suit's ranks as a diagram prints them, spades first."""
    return [ranks.replace("T", "10") or "-" for ranks in hand.holdings]


def suit_lines(hand: CardSet) -> list[str]:
    return [f"{suit.symbol} {ranks}" for suit, ranks in zip(SUITS, holdings(hand), strict=True)]


def card_text(card: Card) -> str:
    return card.suit.symbol + card.value


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES.get(card.value, card.value)} of {card.suit.plural}"


def spoken(hand: CardSet) -> str:
    """The hand in words, for a screen reader."""
    return "; ".join(
        f"{suit.plural}: {', '.join(_RANK_NAMES.get(rank, rank) for rank in ranks) or 'void'}"
        for suit, ranks in zip(SUITS, hand.holdings, strict=True)
    )


def signed(points: float) -> str:
    return f"{points:+}".replace("-", "−")


def whole_signed(value: float | None, digits: int = 0) -> str:
    """Rounded, and with its sign unless it comes to 0."""
    if value is None:
        return ""
    return f"{value:+.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def amount(value: float, scoring: str) -> str:
    """IMPs, or a share of a top."""
    return whole_signed(value, 1) if scoring == "imps" else f"{whole_signed(100 * value)}%"


def item_text(item: Item) -> str:
    return f"{item.suit.symbol} {item.label}" if item.suit else item.label


def call(name: str) -> str:
    """An opening's name, with its suit's sign if it is a bid."""
    return Contract(name).symbol if re.fullmatch("[1-7](?:NT|[SHDC])", name) else name.replace("pass", "Pass")


def par_contract(text: str) -> tuple[str, Contract]:
    """The declarers and the contract of a text such as "NS 4S+1"."""
    seats, _, rest = text.partition(" ")
    return seats, Contract(rest.rstrip("0123456789").rstrip("=+-"))


def par_lines(par: Par) -> list[str]:
    """The score, then each contract."""
    lines = [f"Par N-S {signed(par.score)}" if par.score else "Par 0"]
    for text in par.contracts:
        seats, contract = par_contract(text)
        outcome = text[len(text.rstrip("0123456789").rstrip("=+-")) :].replace("-", "−").strip("=")
        lines.append(f"{seats} {contract.symbol}{outcome}")
    return lines


def meaning(method: Method, value: float) -> str:
    """What the published thresholds say of a value; empty if there are none."""
    sign, more = (-1, "or fewer") if method.lower_is_better else (1, "or more")
    for limit, words in reversed(method.thresholds):
        if sign * value >= sign * limit:
            return f"{words} ({limit} {more})"
    return f"not an opening (needs {method.thresholds[0][0]} {more})" if method.thresholds else ""


def x_note(hand: CardSet, methods: Iterable[Method]) -> str:
    """A warning if the rank of an x could change one of these counts; else empty."""
    unsure = [
        each.name
        for each in (methods if hand.small else ())
        if any(len(set(map(each.value, hands))) > 1 for hands in alternatives(hand, lowest_rank(each)))
    ]
    if not unsure:
        return ""
    return f"Each x counts as the lowest free card; its real rank could change {listing(unsure)}."


def fitted_note(hand: CardSet, methods: Iterable[Method]) -> str:
    """A warning if this hand is beyond a fitted count among these; else empty."""
    if not (names := [each.name for each in methods if each.name in _FITTED]):
        return ""
    from bridge.methods.fitted import BEYOND, is_beyond

    return f"{listing(names)} may be out by two tricks or more for {BEYOND}." if is_beyond(hand) else ""


def notes(hand: CardSet, methods: Sequence[Method]) -> list[str]:
    return list(filter(None, (x_note(hand, methods), fitted_note(hand, methods))))


def row_notes(methods: Sequence[Method], on_note: Callable[[str], object]) -> Callable[[CardSet, str], None]:
    """A function that gives the notes on a hand and its name. The fitted counts' warning comes only once."""
    unwarned = [each for each in methods if each.name in _FITTED]

    def note(hand: CardSet, name: str) -> None:
        if hand.small and (text := x_note(hand, methods)):
            on_note(f"{name}: {text}")
        if unwarned and (text := fitted_note(hand, unwarned)):
            on_note(f"{name} is the first such hand: {text}")
            unwarned.clear()

    return note
