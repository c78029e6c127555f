"""What can be measured in a hand: every method, a few plain facts declared as methods, and either in one suit."""

import re
from functools import lru_cache, partial
from math import lcm

from bridge.cards import SUITS, Holding, Shape, Suit, read_suit
from bridge.errors import MethodError, Remedy, quote, suggestion, with_remedy
from bridge.methods import ALIASES, method, method_names
from bridge.methods.common import Published, aces
from bridge.rules import ByShape, Method, PerSuit, Rule, units_of

_RANKS = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J", "tens": "T"}
_RANKS |= {f"top{count}": "AKQJT"[:count] for count in (2, 3, 4, 5)}
_RULES: list[Rule] = [
    *(ByShape(suit.plural, partial(Shape.length, suit=suit)) for suit in SUITS),
    ByShape("longest", max),
    ByShape("shortest", min),
    *(PerSuit(name, partial(Holding.held, ranks=ranks)) for name, ranks in _RANKS.items()),
]
FACTS = {rule.label: Published(rule.label, [rule], title=rule.label.capitalize()) for rule in _RULES}
FACTS["keycards"] = Published(
    "keycards",
    lambda trump: [PerSuit("ace", aces), PerSuit("king of trumps", lambda suit: suit.held("K"), (trump,))],
    title="Keycards",
)
_SYNONYMS = {name[:-1]: name for name in FACTS if name.endswith("s")} | {
    suit.symbol: suit.plural for suit in SUITS
}


def measure_names() -> list[str]:
    return [*method_names(), *ALIASES, *FACTS]


def is_measure(name: str) -> bool:
    return name in FACTS or name in _SYNONYMS or name in ALIASES or name.replace("_", "-") in measure_names()


def measure(name: str | Method, trump: Suit | str | None = None) -> Method:
    """A method or a plain fact, ready to count; its part in one suit, as "hcp(spades)"; or a sum, as "aces+kings"."""
    if not isinstance(name, str):
        return method(name, trump)
    return _named(name.strip().lower(), None if trump is None else read_suit(trump))


@lru_cache(maxsize=512)
def _named(name: str, trump: Suit | None) -> Method:
    if "+" in name:
        terms = [measure(part, trump) for part in name.split("+")]
        return Published(
            "+".join(each.name for each in terms),
            [rule for each in terms for rule in each.rules],
            title=" + ".join(each.title for each in terms),
            unit=1 / lcm(*(units_of(each).per_point for each in terms)),
        )
    if parts := re.fullmatch(r"([^()]+)\(([^()]+)\)", name):
        return in_suit(measure(parts[1], trump), read_suit(parts[2]))
    if fact := FACTS.get(_SYNONYMS.get(name, name)):
        return method(fact, trump)
    try:
        return method(name, trump)
    except MethodError:
        if is_measure(name):
            raise
        cause, hint = f"there is no method or measure {quote(name)}", suggestion(name, measure_names())
        raise MethodError(cause + hint if hint else with_remedy(cause, Remedy.LIST_METHODS)) from None


@lru_cache(maxsize=64)
def in_suit(whole: Method, suit: Suit) -> Method:
    rules = [rule for rule in whole.rules if isinstance(rule, PerSuit)]
    if len(rules) < len(whole.rules):
        raise MethodError(f"{whole.name} looks at the whole hand, so it has no value for one suit")
    return (Published if isinstance(whole, Published) else Method)(
        f"{whole.name}({suit.plural})",
        [rule._replace(suits=(suit,)) for rule in rules if suit in rule.suits],
        title=f"{whole.title} in {suit.plural}",
        unit=whole.unit,
        lower_is_better=whole.lower_is_better,
    )
