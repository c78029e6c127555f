"""The contracts that `worth` weighs, and their results on each deal."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bridge.batch.tables import Bits
from bridge.conditions.tree import ALWAYS, Condition, meeting
from bridge.contracts import BOOK, GRAND, SLAM, STRAINS, Contract, Strain, imps, shown
from bridge.deal import SIDES, Seat, Vulnerability
from bridge.errors import BridgeError, quote
from bridge.tricks.forecasts import Chances

if TYPE_CHECKING:
    from bridge.conditions.meaning import Language

TRICKS = np.arange(14)
OURS = SIDES["N-S"]
_WORTH_A_ROW, _SURE = 0.15, 0.85  # chances of making


class Branch(NamedTuple):
    contract: Contract
    words: str = ""  # the condition as it was typed
    condition: Condition = ALWAYS


class Plan(NamedTuple):
    """On each deal, the contract of the first branch whose condition holds. A plain contract has one branch."""

    branches: tuple[Branch, ...]

    def text(self, *, symbols: bool = False) -> str:
        def name(contract: Contract) -> str:
            return shown(contract) if symbols else contract.partition(":")[0]

        return " else ".join(
            (name(contract) if self.declarer else contract) + (f" if {words}" if words else "")
            for contract, words, _ in self.branches
        )

    @property
    def declarer(self) -> Seat | None:
        """If all the branches have the same."""
        first, *others = {branch.contract.declarer for branch in self.branches}
        return None if others else first

    def declared(self, declarers: Mapping[Strain, Seat]) -> Plan:
        def by(contract: Contract) -> Contract:
            return (
                contract if contract.declarer else Contract(f"{contract}:{declarers[contract.strain].letter}")
            )

        return Plan(tuple(branch._replace(contract=by(branch.contract)) for branch in self.branches))

    def taken(self, deals: Bits) -> list[tuple[Contract, Any]]:
        """Each contract, with flags for the deals on which it is played."""
        chosen = np.argmax([meeting(branch.condition, deals) for branch in self.branches], axis=0)
        return [(branch.contract, chosen == place) for place, branch in enumerate(self.branches)]


def read_plan(text: str, language: Language) -> Plan:
    *choices, last = re.split(r"(?i)\s+else\s+", str(text).strip())
    parts = [re.split(r"(?i)\s+if\s+", each, maxsplit=1) for each in (*choices, last)]
    if [len(each) for each in parts] != [2] * len(choices) + [1]:
        raise BridgeError(f'{quote(text)} is not a plan; write one such as "3NT if north hcp 16+ else 2NT"')
    branches = [
        Branch(Contract(contract), " ".join(words.split()), language.condition(words))
        for contract, words in parts[:-1]
    ]
    return Plan((*branches, Branch(Contract(last))))


def law(chances: Chances, contract: Contract) -> Any:
    """By deal, the chances of each number of declarer's tricks."""
    assert contract.declarer
    return chances[:, contract.declarer.value, STRAINS.index(contract.strain)]


def makes(contract: Contract) -> Any:
    return contract.level + BOOK <= TRICKS


@cache
def scores(contract: Contract, vulnerable: Vulnerability) -> Any:
    """North-South's, for each number of tricks."""
    assert contract.declarer
    sign = 1 if contract.declarer in OURS else -1
    return sign * np.array(
        [contract.score(tricks, vulnerable.includes(contract.declarer)) for tricks in range(14)]
    )


def duel(one: Contract, other: Contract, chances: Chances, vulnerable: Vulnerability) -> Any:
    """By deal, the IMPs and the share of the matchpoints that one contract can expect against the other.

    With one strain and declarer they take the same tricks. Otherwise, given the four hands, they are independent.
    """
    gains = _gains(one, other, vulnerable)
    if (one.strain, one.declarer) == (other.strain, other.declarer):
        return gains[:, TRICKS, TRICKS] @ law(chances, one).T
    return (law(chances, one) @ gains * law(chances, other)).sum(axis=-1)


@cache
def _gains(one: Contract, other: Contract, vulnerable: Vulnerability) -> Any:
    differences = np.subtract.outer(scores(one, vulnerable), scores(other, vulnerable))
    return np.array([np.vectorize(imps)(differences), (np.sign(differences) + 1) / 2])


def shortlist(chances: Chances, declarers: Mapping[Strain, Seat], vulnerable: Vulnerability) -> list[Plan]:
    """The best game, and the best two of each kind that are worth a thought. A part score is 1NT, or two of a suit."""
    average = chances.mean(axis=0, keepdims=True)

    def chance(contract: Contract) -> float:
        return float(law(average, contract)[0] @ makes(contract))

    def best_two(tricks: Sequence[int]) -> list[Contract]:
        found = [
            Contract(f"{each - BOOK}{strain}:{declarers[strain].letter}")
            for strain, each in zip(STRAINS, tricks, strict=True)
        ]
        return sorted(found, key=lambda contract: -law(average, contract)[0] @ scores(contract, vulnerable))[
            :2
        ]

    part_scores = best_two([8 if strain.suit else 7 for strain in STRAINS])
    games = best_two([strain.game for strain in STRAINS])
    slams = best_two([SLAM] * 5) + best_two([GRAND] * 5)
    chosen = [games[0], *(each for each in games[1:] + slams if chance(each) >= _WORTH_A_ROW)]
    if chance(games[0]) < _SURE or len(chosen) == 1:
        chosen += part_scores
    return [Plan((Branch(contract),)) for contract in chosen]
