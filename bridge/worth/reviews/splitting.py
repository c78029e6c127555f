"""One result, split into bidding, luck and play by what one pair could know: its own cards and the opponents' calls."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.tables import Bits, Ints
from bridge.tricks.table_play import Cardplay, Play
from bridge.worth.reviews.alternatives import Choice, best_choice
from bridge.worth.reviews.cases import Case, Prospect
from bridge.worth.reviews.costly_cards import CostlyCard, SolvedPlay
from bridge.worth.scoring import TRICKS, earnings
from bridge.worth.trials import Trial

LAYOUTS = 300
MEASURES = "points", "imps", "matchpoints"
# The power to which the chances of the opponents' calls are raised. The model blends systems, so real hands fit their
# calls better than it expects; at 1, defenders seemed unlucky by some 6 points a board on the tuning deals.
_TRUST = 1.4
_CLEAR_CHANGE = 0.15  # in the chance of making
_SURELY = 0.95  # the chance from which the model's double-dummy tricks are believed
CHAMPIONS = Path(__file__).with_name("champions.json")  # their mean `bidding` a board; `make study` writes it


class Parts(NamedTuple):
    bidding: float
    luck: float
    play: float


class Verdict(NamedTuple):
    """The parts add up to the score less `best`'s, to its IMPs against that, or to its matchpoints less a half."""

    best: Choice  # over the layouts
    reached: Prospect  # over the layouts
    double_dummy: Prospect  # the contract reached, on the real four hands
    score: int
    points: Parts
    imps: Parts
    matchpoints: Parts
    by_tricks: Floats  # by MEASURES: what each number of tricks would have earned

    @property
    def luck_changed_the_odds(self) -> bool:
        """Whether the lie of the cards clearly changed the chance of making the contract that was reached."""
        return abs(self.reached.makes - self.double_dummy.makes) >= _CLEAR_CHANGE

    @property
    def against_double_dummy(self) -> int:
        """1 if the score is surely above the double-dummy one, -1 if it is surely below, and otherwise 0."""
        _, chances, scores = self.double_dummy
        return next(
            (sign for sign in (1, -1) if chances[sign * scores < sign * self.score].sum() >= _SURELY), 0
        )

    def cost(self, cards: list[CostlyCard], measure: str) -> float:
        """What these cards together did to the pair's result."""
        earned = self.by_tricks[MEASURES.index(measure)]
        return float(sum(earned[each.after] - earned[each.before] for each in cards))


def champions_bidding(scoring: str) -> float:
    return float(json.loads(CHAMPIONS.read_text("utf-8"))[scoring])


def split(
    case: Case, score: int, solved: SolvedPlay | None, rng: np.random.Generator, count: int = LAYOUTS
) -> Verdict:
    deals, real = layouts(case, count, rng), np.array([case.hands], np.uint64)
    cards = Cardplay(deals, Play.TABLE)
    reached = case.prospect(case.contract, cards)
    best = best_choice(case, reached, cards)

    def earned(scores: Ints) -> Floats:
        """By MEASURES, for each of some scores: itself, then its mean result against all that `best` may score."""
        return np.vstack([scores, earnings(np.subtract.outer(scores, best.end.scores)) @ best.end.chances])

    by_tricks, made = earned(reached.scores), earned(np.array([score]))[:, 0]
    usual = by_tricks @ reached.chances
    if solved:
        double_dummy = reached._replace(chances=np.eye(len(TRICKS))[solved.tricks])
        # Like is set against like, so that what real declarers usually gain over double-dummy is not counted as luck.
        luck = by_tricks @ (
            double_dummy.chances - case.prospect(case.contract, Cardplay(deals, Play.DD)).chances
        )
        if solved.is_whole and not solved.costly:
            luck = by_tricks[:, solved.tricks] - usual
    else:
        double_dummy = case.prospect(case.contract, Cardplay(real, Play.DD))
        luck = by_tricks @ case.prospect(case.contract, Cardplay(real, Play.TABLE)).chances - usual
    steps = np.array([earned(best.end.scores) @ best.end.chances, usual, usual + luck, made])
    steps[:, 0] = steps[:, 0].round()  # before they are subtracted, so that whole points add up exactly
    points, imps, matchpoints = map(Parts._make, np.diff(steps, axis=0).T.tolist())
    return Verdict(best, reached, double_dummy, score, points, imps, matchpoints, by_tricks)


def layouts(case: Case, count: int, rng: np.random.Generator) -> Bits:
    """Deals with the pair's hands that fit the opponents' calls."""

    def fitting(read: Case) -> Bits:
        table = read.table(case.pair, case.auction)
        return np.concatenate(list(Trial(table, Play.TABLE, count, rng, power=_TRUST).batches()))

    return case.by_books_if_possible(fitting)
