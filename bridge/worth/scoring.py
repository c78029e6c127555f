"""What contracts and plans score on each deal, given the chances of each number of tricks."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, product

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.tables import Bits, Ints
from bridge.contracts import BOOK, GRAND, SLAM, STRAINS, Contract, Strain, imps
from bridge.deal import SIDES, Seat, Vulnerability
from bridge.tricks.forecasts import Chances
from bridge.worth.plans import Branch, Plan

TRICKS = np.arange(14)
OURS = SIDES["N-S"]
_TIE = np.array([[0], [0.5]])  # what equal scores earn: no IMPs, and half the matchpoints
_WORTH_A_ROW, _SURE = 0.15, 0.85  # chances of making


def spread(chances: Chances, contract: Contract) -> Floats:
    """By deal, the chances of each number of declarer's tricks."""
    assert contract.declarer
    return chances[:, contract.declarer.value, STRAINS.index(contract.strain)]


def sign(contract: Contract) -> int:
    return 1 if contract.declarer in OURS else -1


@cache
def _outcomes(contract: Contract, vulnerable: Vulnerability) -> Ints:
    """Three rows over 0 to 13 tricks: the tricks, 1 if the contract makes, and North-South's score."""
    assert contract.declarer
    scores = [contract.score(tricks, vulnerable.includes(contract.declarer)) for tricks in range(14)]
    return np.array([TRICKS, contract.level + BOOK <= TRICKS, sign(contract) * np.array(scores)])


def expected(plan: Plan, deals: Bits, chances: Chances, vulnerable: Vulnerability) -> Floats:
    """Three rows over the deals: the tricks to expect, the chance of making, and the score."""
    parts = [on * (_outcomes(bid, vulnerable) @ spread(chances, bid).T) for bid, on in plan.taken(deals)]
    return np.asarray(sum(parts))


def duels(plans: Sequence[Plan], deals: Bits, chances: Chances, vulnerable: Vulnerability) -> Floats:
    """What each plan can expect against each: by plan, rival, scoring (IMPs, then matchpoints) and deal."""
    found = np.zeros((len(plans), len(plans), len(_TIE), len(deals))) + _TIE
    taken = [plan.taken(deals) for plan in plans]
    for row, rival in combinations(range(len(plans)), 2):
        found[row, rival] = sum(
            _duel(one, other, chances, vulnerable) * (ours & theirs)
            for (one, ours), (other, theirs) in product(taken[row], taken[rival])
        )
        found[rival, row] = 2 * _TIE - found[row, rival]  # one's gain is the other's loss
    return np.asarray(found)


def _duel(one: Contract, other: Contract, chances: Chances, vulnerable: Vulnerability) -> Floats:
    """By scoring and deal, what one contract can expect against the other.

    With one strain and declarer they take the same tricks. Otherwise, given the four hands, they are independent.
    If North takes 8 or 9 tricks with even chances, 3NT loses 5 IMPs to 2NT or gains 6, and wins half the matchpoints:

    >>> chances = np.zeros((1, 4, 5, 14))
    >>> chances[0, Seat.NORTH.value, 0, [8, 9]] = 0.5
    >>> _duel(Contract("3NT:N"), Contract("2NT:N"), chances, Vulnerability.NONE).tolist()
    [[0.5], [0.5]]
    """
    gains = _gains(one, other, vulnerable)
    if (one.strain, one.declarer) == (other.strain, other.declarer):
        return np.asarray(gains[:, TRICKS, TRICKS] @ spread(chances, one).T)
    return np.asarray((spread(chances, one) @ gains * spread(chances, other)).sum(axis=-1))


@cache
def _gains(one: Contract, other: Contract, vulnerable: Vulnerability) -> Floats:
    """What one contract earns against the other: by scoring, its own tricks, and the other's."""
    differences = np.subtract.outer(_outcomes(one, vulnerable)[-1], _outcomes(other, vulnerable)[-1])
    return np.array([np.vectorize(imps)(differences), (np.sign(differences) + 1) / 2])


def shortlist(chances: Chances, declarers: Mapping[Strain, Seat], vulnerable: Vulnerability) -> list[Plan]:
    """The best game, and the best two of each kind that are worth a thought. A part score is 1NT, or two of a suit."""
    average = chances.mean(axis=0, keepdims=True)

    def best_two(tricks: Sequence[int]) -> list[tuple[Contract, float]]:
        """The two that score most, of a contract for so many tricks in each strain; each with its chance."""
        found = []
        for strain, needed in zip(STRAINS, tricks, strict=True):
            contract = Contract(f"{needed - BOOK}{strain}:{declarers[strain].letter}")
            _, chance, score = _outcomes(contract, vulnerable) @ spread(average, contract)[0]
            found.append((score, (contract, chance)))
        return [pair for _, pair in sorted(found, key=lambda each: -each[0])[:2]]

    (game, game_chance), other_game = best_two([strain.game for strain in STRAINS])
    others = other_game, *best_two([SLAM] * 5), *best_two([GRAND] * 5)
    chosen = [game, *(contract for contract, chance in others if chance >= _WORTH_A_ROW)]
    if game_chance < _SURE or len(chosen) == 1:
        chosen += [contract for contract, _ in best_two([8 if strain.suit else 7 for strain in STRAINS])]
    return [Plan((Branch(contract),)) for contract in chosen]
