"""The exceptions, and the wording that their messages share."""

from collections.abc import Iterable

QUOTE_LIMIT = 30


class BridgeError(ValueError):
    """Input that BridgeHand cannot use. The message names the cause."""


class CardFormatError(BridgeError):
    """Text that is not a card, a suit or a hand."""


class CardCountError(BridgeError):
    """Too many or too few cards."""


class DuplicateCardError(BridgeError):
    """One card given twice."""


class MethodError(BridgeError):
    """A method that is unknown, lacks its trump suit or is badly declared."""


def printable(text: str) -> str:
    """The text with its control codes spelled out, so that a terminal shows them and obeys none."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(text: object) -> str:
    """A user's text, short and safe enough for a message."""
    shown = "a huge number" if isinstance(text, int) and text.bit_length() > 10_000 else str(text)
    return f'"{printable(shown[:QUOTE_LIMIT])}{"..." if len(shown) > QUOTE_LIMIT else ""}"'


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(words: Iterable[str], joint: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a mistyped word; empty if nothing is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:QUOTE_LIMIT].lower(), list(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""
