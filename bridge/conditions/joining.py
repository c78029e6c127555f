"""How a row of tests is grouped by the words between them, and where a player may have meant another grouping.

The parser gives a `chain`: tests, with a joining token between each two.
"""

from collections.abc import Sequence
from typing import Any

from lark import Token, Tree

from bridge.cards import SUITS, Suit

Part = Any  # a Node or a Token: the grammar fixes which, by rule and place
Node = Tree[Part]  # a rule of the grammar, with its parts
SUIT_NAMES = {name: suit for suit in SUITS for name in (suit.plural, suit.plural[:-1], suit.symbol)}
EITHER: dict[str, Sequence[Suit]] = {"major": SUITS[:2], "minor": SUITS[2:]}
RANGES = "leading", "between", "at_least", "comparison"
_LENGTHS = {*SUIT_NAMES, *EITHER, "longest", "shortest"}
_HONOURS = {name + ending for name in ("ace", "king", "queen", "jack", "ten") for ending in ("", "s")}
_LOOSEST_FIRST = ("OR", "any"), ("AND", "all")  # a joining token, and the rule that it makes


def grouped(chain: Sequence[Part]) -> Node:
    """A chain's parts as `any` of `all` of `run`s. Only a run keeps its joining tokens."""
    return _grouped(_linked(chain), _LOOSEST_FIRST)


def _grouped(parts: list[Part], levels: Sequence[tuple[str, str]]) -> Node:
    if not levels:
        return Tree("run", parts) if len(parts) > 1 else parts[0]
    (joiner, rule), *tighter = levels
    groups: list[list[Part]] = [[]]
    for part in parts:
        if isinstance(part, Token) and part.type == joiner:
            groups.append([])
        else:
            groups[-1].append(part)
    found = [_grouped(each, tighter) for each in groups]
    return Tree(rule, found) if len(found) > 1 else found[0]


def _linked(chain: Sequence[Part]) -> list[Part]:
    """A chain's parts, in which the "no" of "no singleton or void" has taken both tests."""
    parts = [chain[0]]
    for joiner, test in zip(chain[1::2], chain[2::2], strict=True):
        last = parts[-1]
        if (
            joiner.type == "OR"
            and _is_denial(last)
            and _is_held(unseated(last).children[1])
            and _is_held(test)
        ):
            both = Tree("negation", [*unseated(last).children, test])
            parts[-1] = Tree("seated", [last.children[0], both]) if last.data == "seated" else both
        else:
            parts += [joiner, test]
    return parts


def unseated(test: Node) -> Node:
    return test.children[1] if test.data == "seated" else test


def unbracketed(test: Node) -> Node:
    """The one test in a pair of brackets, if that is all that they hold."""
    return unbracketed(test.children[0]) if test.data == "chain" and len(test.children) == 1 else test


def measured(test: Node) -> list[str]:
    """The names of the measures in a test."""
    return [str(each.children[0]) for each in test.find_data("measure")]


def _is_denial(test: Node) -> bool:
    return unseated(test).data == "negation" and unseated(test).children[0] == "no"


def _is_held(test: Node) -> bool:
    """Whether a test names something that a hand can have none of: a length, a shape or an honour."""
    names = measured(test)
    is_count = test.data in RANGES and len(names) == 1 and names[0] in _LENGTHS | _HONOURS
    return is_count or test.data in ("short", "shape", "has")


def tells_shape(test: Node) -> bool:
    rules = {str(each.data) for each in test.iter_subtrees()}
    return bool(rules & {"short", "shape", "kind"} or _LENGTHS.intersection(measured(test)))


def readings(text: str, chain: Node) -> tuple[str, str] | None:
    """The text with brackets as it is read, then as it may have been meant; None if there is no such doubt."""
    parts = _linked(chain.children)
    tests, joiners = parts[::2], parts[1::2]
    starts, ends = [0, *(each.end_pos for each in joiners)], [*(each.start_pos for each in joiners), None]
    pieces = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    pieces = [
        piece + " hcp" * (unseated(test).data == "bare") for piece, test in zip(pieces, tests, strict=True)
    ]
    words = [{"OR": " or ", "AND": " and "}.get(each.type, ", ") for each in joiners]

    def written(*, inner_or: bool) -> str:
        """With brackets round the tests that "or" joins, or round those that the other words join."""
        text, is_open = "", False
        for piece, word in zip(pieces, [*words, ""], strict=True):
            goes_on = bool(word) and (word == " or ") == inner_or
            text += "(" * (goes_on and not is_open) + piece + ")" * (is_open and not goes_on) + word
            is_open = goes_on
        return text

    choices = words.count(" or ") + 1
    if 1 < choices < len(tests):
        # In "15-17 balanced or 20-21 balanced", each choice has its own points.
        is_plain = " and " not in words and sum(unseated(each).data == "bare" for each in tests) == choices
        return None if is_plain else (written(inner_or=False), written(inner_or=True))
    if choices == 2 and _is_denial(tests[0]) and unseated(tests[1]).data != "negation":
        return f"({pieces[0]}) or {pieces[1]}", f"{pieces[0]} and not {pieces[1]}"
    return None
