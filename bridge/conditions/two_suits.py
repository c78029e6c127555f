"""Two lengths written as one, as in "5-5 spades + hearts" or "5-4 in the majors". They are refused."""

import re

from bridge.conditions.grammar import ConditionError, lowered, mistake
from bridge.conditions.joining import EITHER, SUIT_NAMES
from bridge.errors import printable

_SUIT = "|".join(SUIT_NAMES)
_LENGTHS = r"(?<![\d.-])(?P<long>\d)\s*-\s*(?P<short>\d)\+?(?![\d.])"
_SUITS = (
    r"(?:in\s+)?(?:the\s+|both\s+)?"
    rf"(?:(?P<kind>major|minor)s?\b|(?P<one>{_SUIT})(?:\s*(?:[+&/,-]|and)\s*|\s+)(?P<other>{_SUIT})(?![a-z]))"
)
_FORMS = rf"{_LENGTHS}\s*{_SUITS}(?!\s*[<>=!≤≥≠])", rf"{_SUITS}\s*{_LENGTHS}"


def two_suiter(text: str, position: int) -> ConditionError | None:
    """The refusal for such a phrase at this place in a text, which spells out each reading of the whole text."""
    phrases = (each for form in _FORMS for each in re.finditer(form, lowered(text)))
    found = next((each for each in phrases if each.start() <= position <= each.end() + 1), None)
    if not found or (long := int(found["long"])) + (short := int(found["short"])) > 13:
        return None
    suits = EITHER.get(found["kind"]) or [SUIT_NAMES[found[name]] for name in ("one", "other")]
    one, other = (suit.plural for suit in suits)
    before, after = text[: found.start()], text[found.end() :]
    in_order = f"{long}+ {one} and {short}+ {other}"
    choices = {"two suits": in_order}
    if long != short:
        choices["either way round"] = f"({in_order}) or ({short}+ {one} and {long}+ {other})"
    choices["exactly those lengths"] = in_order.replace("+", "")
    if long <= short:
        total = f"{one} + {other}"
        choices["the two added up"] = (
            f"{total} = {long}" if long == short else f"{total} >= {long} and {total} <= {short}"
        )
    whole = "{}({}){}" if (before + after).strip() else "{}{}{}"
    lines = [
        f'\n  {name}: "{printable(" ".join(whole.format(before, choice, after).split()))}"'
        for name, choice in choices.items()
    ]
    error = mistake(text, found.start(), f'"{long}-{short}" can be read in more than one way')
    error.args = (f"{error}\nWrite one of these:{''.join(lines)}",)
    return error
