"""A learner's count or opening, marked; and hands on which to practise openings."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from bridge.batch import evaluate, unpack
from bridge.conditions.tree import units_in
from bridge.errors import BridgeError, quote
from bridge.hand import Hand
from bridge.odds import Hands
from bridge.rules import Method
from bridge.systems.openings import PASS, System

_POOL = 3000  # random hands, from which the useful ones are drawn
_TEMPTING = 9  # the HCP from which a pass is worth asking about


def is_right(hand: Hand, subject: Method | System, answer: str) -> bool:
    """The subject is what is practised: a count, or the openings."""
    if isinstance(subject, System):
        return answer == subject.opening(hand.bits)[0]
    return _number(answer) == subject.value(hand)


def useful_openings(system: System, count: int, seed: int | Sequence[int] | None) -> list[Hand]:
    """Hands in which rare openings come more often than at the table, and a pass only with a tempting hand."""
    rng = np.random.default_rng(seed)
    hands = Hands().sample(_POOL, rng)
    calls = np.array(system.split.labels)[system.split.codes(units_in(hands))]
    is_useful = (calls != PASS) | (evaluate("hcp", hands) >= _TEMPTING)
    _, kinds, sizes = np.unique(calls[is_useful], return_inverse=True, return_counts=True)
    weights = sizes[kinds] ** -0.5
    return unpack(rng.choice(hands[is_useful], count, replace=False, p=weights / weights.sum()))


def _number(text: str) -> float:
    """A count, typed as 12, 12.5, 12,5, 12½ or 12 1/2."""
    spaced = re.sub("[¼-¾]", r" \g<0>", text)
    plain = unicodedata.normalize("NFKC", spaced).translate(str.maketrans(",⁄−", "./-"))
    found = re.fullmatch(r"([+-]?) *([0-9]{0,6}\.?[0-9]{1,6})?(?:(?:^| +)([0-9]/[1-9]))?", plain.strip())
    if not found or not (found[2] or found[3]):
        raise BridgeError(f"{quote(text)} is not a number; type one like 12 or 12.5")
    return float(Fraction(found[2] or 0) + Fraction(found[3] or 0)) * (-1 if found[1] == "-" else 1)
