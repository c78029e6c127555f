"""The text of a condition to a syntax tree, or to a message with a caret under the mistake."""

import re
from collections.abc import Callable, Container
from functools import cache
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from bridge.deal import SEATS, SIDES, Seat
from bridge.errors import BridgeError, printable, quote
from bridge.formats.hands.holdings import DASHES

LENGTH_LIMIT = 2000
DEPTH_LIMIT = 50
WHOSE = {
    **{seat.name.lower(): (seat,) for seat in SEATS},
    **dict.fromkeys(("ns", "n-s", "north-south"), SIDES["N-S"]),
    **dict.fromkeys(("ew", "e-w", "east-west"), SIDES["E-W"]),
    "partner": (Seat.NORTH,),
    "lho": (Seat.WEST,),
    "rho": (Seat.EAST,),
}
SHORT_SUITS = "void", "singleton", "doubleton"
_KINDS = "balanced", "semi-balanced", "unbalanced"
WORDS = "and", "or", "not", *_KINDS, "shape", "has", "opens", *SHORT_SUITS, *WHOSE
GAP = "·"  # stands in for the space between two tests, which joins them as a comma would

_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"
_NAME = r"[a-z][a-z0-9_]*+(?:-[a-z0-9]++)*+"
_OF = r"\(\s*[^\s(),]+\s*(?:,\s*[^\s(),]+\s*)?\)"  # "(spades)" or "(north, spades)"
_KIND = r"(?:semi[- ]?|un|im|non-?)?balanced\b"
_TERM = rf"(?:-?[0-9.]++|{_NAME}\s*(?:{_OF})?+)"
_LAST_RANGE = r"[-0-9.][-0-9.+\s]*+(?:$|\)|and\b|or\b)"  # one that ends its test
_REST_OF_SUM = rf"\s*{_TERM}\s*(?:[+<>!=≤≥≠]|{_LAST_RANGE})"  # as in "5 + spades > 8" or "5 + spades 9-10"
_OR_MORE = rf"\+(?!\s*[0-9.-])(?!{_REST_OF_SUM})"  # the plus of "5+ spades", which starts no sum
_AMOUNT = rf"{_NUMBER}\s*(?:-\s*{_NUMBER}|{_OR_MORE})"
_SUIT_IN_BRACKETS = r"\(\s*(?:spade|heart|diamond|club)s?\s*\)"  # which is no level of depth
_GRAMMAR = rf"""
?any: all (_OR all)*
?all: run (_AND run)*
?run: test (COMMA test)*
?test: plain | SEAT plain                  -> seated
?plain: _NOT test                          -> negation
      | "(" any ")"
      | sum number ("-" number)?           -> between
      | sum number "+"                     -> at_least
      | sum SIGN terms                     -> comparison
      | LEADING terms                      -> leading
      | AMOUNT                             -> bare
      | KIND                               -> kind
      | SHORT (OF | _IN NAME)?             -> short
      | SHAPE PATTERN                      -> shape
      | HAS CARD                           -> has
      | OPENS CALL                         -> opens
sum: (measure | number) ("+" term)*
terms: term ("+" term)*
?term: measure | number | SEAT measure     -> seated_measure
measure: NAME OF?
!number: "-"? DIGITS

?split: terms | SEAT? (SHAPE | OPENING)    -> sorting

_OR: /or\b|\|\|?/
_AND: /and\b|&&?/
_NOT.2: /not\b|no(?=\s+[a-z0-9])|!(?!=)/
_IN: /in\b/
COMMA: /[,{GAP}]/
SEAT.2: /(?:{"|".join(WHOSE)})(?![\w-])/
SHAPE.2: /shape\b/
HAS.2: /has\b/
OPENS.2: /opens(?![\w-])/
OPENING.2: /opening(?![\w-])/
KIND.2: /{_KIND}/
SHORT.2: /(?:{"|".join(SHORT_SUITS)})(?![\w-])/
LEADING.3: /(?:{_AMOUNT}|{_NUMBER})(?=\s*(?!{_KIND}|and\b|or\b)[a-z♠♥♦♣])/
AMOUNT.2: /{_AMOUNT}|{_NUMBER}(?=[\s{GAP}]*{_KIND})/
NAME: /{_NAME}|[♠♥♦♣]/
OF: /{_OF}/
CARD: /[^\s(),{GAP}]+/
CALL: /[^\s(),{GAP}]+/
PATTERN: /[0-9x][0-9x=-]*/
SIGN: /[<>!=]=|[<>=≤≥≠]/
DIGITS: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
%ignore /\s+/
"""
_MAY_BE_NAMES = "SEAT", "OPENS", "OPENING", "KIND", "SHORT"  # a method of your own keeps its name
_EXPECTED = {  # by a token that the parser would have taken
    "PATTERN": "a shape, such as 5431, 54xx or 5=4=3=1",
    "CARD": "a card, such as 7D",
    "CALL": "an opening, such as 1NT or pass",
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
    return Lark(_GRAMMAR, start=["any", "split"], parser="lalr")


def syntax_tree(
    text: str, start: str, own: Container[str], check_name: Callable[[Token], object]
) -> Tree[Token]:
    """A text's tree. Each name is checked as it is met, as a mistyped word is the cause of what fails after it."""
    if len(text) > LENGTH_LIMIT:
        raise ConditionError(f"this condition is too long; the limit is {LENGTH_LIMIT:,} characters")
    plain = "".join("-" if sign in DASHES else sign.lower() if sign.isascii() else sign for sign in text)
    _check_depth(text, plain)
    while True:
        parser = _parser().parse_interactive(plain, start)
        try:
            for token in parser.iter_parse():
                if token.type in _MAY_BE_NAMES and token in own:
                    token.type = "NAME"
                if token.type == "NAME":
                    check_name(token)
            return cast(Tree[Token], parser.feed_eof())  # type: ignore[no-untyped-call]
        except UnexpectedInput as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            position = len(text.rstrip()) if ended else error.pos_in_stream or 0
            accepted = parser.accepts()  # type: ignore[no-untyped-call]
        if "COMMA" not in accepted or not re.match(r"\s[\w(]", plain[position - 1 :]):
            break
        plain = plain[: position - 1] + GAP + plain[position:]
    expected = next((words for token, words in _EXPECTED.items() if token in accepted), "nothing more")
    if ended and "_AND" in accepted:
        expected = _EXPECTED["RPAR"]
    found = re.match(r"[\w-]+|.", plain[position:], re.DOTALL)
    raise mistake(text, position, f"expected {expected}{f', not {quote(found[0])}' if found else ''}")


def _check_depth(text: str, plain: str) -> None:
    """Refuse a text with too many levels. Each open bracket and each "not" still in force is a level."""
    negations = [0]  # in force at each level of brackets
    for token in re.finditer(_SUIT_IN_BRACKETS + r"|[(),&|]|!(?!=)|\b(?:not?|and|or)\b", plain):
        if token[0] == "(":
            negations.append(0)
        elif token[0] == ")":
            negations = negations[:-1] or [0]
        elif token[0] in ("not", "no", "!"):
            negations[-1] += 1
        elif token[0] in ("and", "or", ",", "&", "|"):
            negations[-1] = 0
        if len(negations) - 1 + sum(negations) > DEPTH_LIMIT:
            cause = f"this condition is too deep; the limit is {DEPTH_LIMIT} levels"
            raise mistake(text, token.start(), cause)
