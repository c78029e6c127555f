"""The exceptions, and the wording that their messages share."""

from collections.abc import Iterable
from enum import Enum

QUOTE_LIMIT = 30


class BridgeError(ValueError):
    """Input that BridgeHand cannot use. The message names the cause."""

    field = ""  # of a job's request, if one alone could not be read


class CardFormatError(BridgeError):
    """Text that is not a card, a suit or a hand."""


class CardCountError(BridgeError):
    """Too many or too few cards."""


class DuplicateCardError(BridgeError):
    """One card given twice."""


class MethodError(BridgeError):
    """A method that is unknown, lacks its trump suit or is badly declared."""


class NoTrumpError(MethodError):
    """A method that needs a trump suit, and was given none."""


class Remedy(Enum):
    """What a user can do about a message, in the words of the library and the shell. The page has its own."""

    NAME_FIRST_SEAT = "--first SEAT changes that"
    NAME_DEALER = 'say who dealt, as with --dealer N; "bridgehand lead" needs no dealer'
    RENUMBER = "use --renumber"
    LEAVE_BOARD_OUT = "leave it out with --board"
    KEEP = "--keep keeps them"
    WRITE_SYSTEM = "write a system file, in TOML"
    LIST_METHODS = '"bridgehand methods" lists them'


class Remedied(str):
    """The text of a note or an error, with its cause and remedy kept apart for a front end to word again."""

    cause: str
    remedy: Remedy


def with_remedy(cause: str, remedy: Remedy) -> Remedied:
    advice = Remedied(f"{cause}; {remedy.value}")
    advice.cause, advice.remedy = cause, remedy
    return advice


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
