"""The text of a condition to a syntax tree, or to a message with a caret under the mistake."""

import re
from collections.abc import Callable
from functools import cache
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from bridge.errors import BridgeError, printable, quote, suggestion
from bridge.formats.holdings import DASHES

LENGTH_LIMIT = 2000
DEPTH_LIMIT = 50
WORDS = "and", "or", "not", "balanced", "semi-balanced", "shape", "has"

_GRAMMAR = r"""
?any: all (_OR all)*
?all: test (_AND test)*
?test: _NOT test                  -> negation
     | "(" any ")"
     | sum number ("-" number)?   -> between
     | sum number "+"             -> at_least
     | sum SIGN sum               -> comparison
     | KIND                       -> kind
     | _SHAPE PATTERN             -> shape
     | _HAS CARD                  -> has
sum: (measure | number) ("+" (measure | number))*
measure: NAME ("(" SUIT ")")?
!number: "-"? DIGITS

_OR: /or\b/
_AND: /and\b/
_NOT.2: /not\b/
_SHAPE.2: /shape\b/
_HAS.2: /has\b/
KIND.2: /(semi-?)?balanced\b/
NAME: /[a-z][a-z0-9_]*(-[a-z0-9]+)*/
SUIT: /[^\s()]+/
CARD: /[^\s()]+/
PATTERN: /[0-9][0-9=-]*/
SIGN: /[<>!=]=|[<>=≤≥≠]/
DIGITS: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
%ignore /\s+/
"""
_EXPECTED = {  # by a token that the parser would have taken
    "PATTERN": "a shape, such as 5431 or 5=4=3=1",
    "CARD": "a card, such as 7D",
    "SUIT": "a suit, such as spades",
    "_NOT": 'a test, such as "hcp 15-17" or "balanced"',
    "NAME": "a number or a measure",
    "_AND": '"and" or "or"',
    "SIGN": 'a range or a comparison, such as "15-17", "22+" or ">= 5"',
    "DIGITS": "a number",
    "RPAR": 'a closing bracket ")"',
}


class ConditionError(BridgeError):
    """A condition that cannot be read, met or worked out. `column` counts from 1, where a place is at fault."""

    column: int | None = None


def mistake(text: str, position: int, cause: str) -> ConditionError:
    start = max(0, position - 50)
    before, after = (
        printable(re.sub(r"\s", " ", part)) for part in (text[start:position], text[position:][:25])
    )
    before = "..." * bool(start) + before
    error = ConditionError(f"{cause}\n  {before}{after}\n  {' ' * len(before)}^")
    error.column = position + 1
    return error


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="any", parser="lalr")


def syntax_tree(text: str, check_name: Callable[[Token], object]) -> Tree[Token]:
    """Each name is checked as it is met, because a mistyped word is the cause of what fails after it."""
    if len(text) > LENGTH_LIMIT:
        raise ConditionError(f"this condition is too long; the limit is {LENGTH_LIMIT:,} characters")
    plain = "".join("-" if sign in DASHES else sign.lower() if sign.isascii() else sign for sign in text)
    _check_depth(text, plain)
    parser = _parser().parse_interactive(plain)
    try:
        for token in parser.iter_parse():
            if token.type == "NAME":
                check_name(token)
        return cast(Tree[Token], parser.feed_eof())  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(text.rstrip()) if ended else error.pos_in_stream or 0
        accepted = parser.accepts()  # type: ignore[no-untyped-call]
        expected = next((words for token, words in _EXPECTED.items() if token in accepted), _EXPECTED["_AND"])
        if ended and "_AND" in accepted:
            expected = _EXPECTED["RPAR"]
        found = re.match(r"[\w-]+|&+|\|+|.?", plain[position:], re.DOTALL)
        word = found[0] if found else ""
        hint = suggestion(
            {"&": "and", ",": "and", "|": "or", "!": "not"}.get(word[:1], word), set(WORDS) - {word}
        )
        raise mistake(
            text, position, f"expected {expected}{f', not {quote(word)}' if word else ''}{hint}"
        ) from None


def _check_depth(text: str, plain: str) -> None:
    """Each open bracket and each "not" still in force is a level."""
    negations = [0]  # in force at each level of brackets
    for token in re.finditer(r"\(\s*(?:spade|heart|diamond|club)s?\s*\)|[()]|\b(?:not|and|or)\b", plain):
        if token[0] == "(":
            negations.append(0)
        elif token[0] == ")":
            negations = negations[:-1] or [0]
        elif token[0] == "not":
            negations[-1] += 1
        elif token[0] in ("and", "or"):
            negations[-1] = 0
        if len(negations) - 1 + sum(negations) > DEPTH_LIMIT:
            raise mistake(
                text, token.start(), f"this condition is too deep; the limit is {DEPTH_LIMIT} levels"
            )
