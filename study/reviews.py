"""Is the review fair? Over many real results, luck and play should each come to nothing, for either side."""

import json
from collections import Counter
from collections.abc import Iterator

import numpy as np

from bridge import Deal, Result
from bridge.bidding.bidders import Bidders
from bridge.cards import card_numbers
from bridge.deal import SEATS
from bridge.hand import hand_of
from bridge.play import checked, for_north_south, lawful_play
from bridge.systems.book import Book
from bridge.worth.reviews.card_verdicts import Kind, judge
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.costly_cards import solved_play
from bridge.worth.reviews.splitting import CHAMPIONS, LAYOUTS, Verdict, split
from study.auctions import Played, results

_LAYOUTS = 100  # for each luck: its own error of sampling is slight beside its spread
_FOR_BIDDING, _FOR_FAIRNESS, _FOR_CARDS = 300, 1000, 300  # deals


def _tables(part: str) -> list[Played]:
    """One of each deal, at random."""
    played = results(part)
    order = np.random.default_rng(0).permutation(len(played))
    return list({played[place].hands: played[place] for place in order}.values())


def _cases(played: Played) -> Iterator[Case]:
    """As the declaring side sees it, and then the defenders."""
    contract, bidders = played.auction.contract, Bidders((Book(), Book()), played.vulnerable)
    first = contract.declarer.side if contract and contract.declarer else 0
    result = Result(played.auction, contract, played.tricks, lead=played.lead, play=played.play)
    play = card_numbers(lawful_play(checked(result, Deal(tuple(map(hand_of, played.hands))))))
    for side in first, 1 - first:
        yield Case(
            played.hands,
            (SEATS[side], SEATS[side + 2]),
            played.auction,
            contract,
            bidders,
            played.tricks,
            play,
        )


def _verdicts(played: Played, count: int = LAYOUTS) -> list[Verdict]:
    """For both of the `_cases`."""
    cases, rng = list(_cases(played)), np.random.default_rng(played.hands)
    solved = solved_play(cases[0]) if cases[0].contract else None
    return [split(each, for_north_south(played.score, each.pair[0]), solved, rng, count) for each in cases]


def _luck_and_play(played: Played) -> list[tuple[float, ...]]:
    return [each.points[1:] for each in _verdicts(played, _LAYOUTS)]


def fit() -> None:
    """What champions lose a board in the bidding, on deals that no model learnt from."""
    verdicts = [each for played in _tables("held-out")[:_FOR_BIDDING] for each in _verdicts(played)]
    means = {
        name: round(float(np.mean([getattr(each, name).bidding for each in verdicts])), digits)
        for name, digits in (("imps", 1), ("matchpoints", 2))
    }
    CHAMPIONS.write_text(json.dumps(means) + "\n")


def rows(part: str = "test") -> list[tuple[str, ...]]:
    found = np.array(
        [_luck_and_play(each) for each in _tables(part)[:_FOR_FAIRNESS] if each.auction.contract]
    )
    means, errors = found.mean(axis=0), found.std(axis=0, ddof=1) / len(found) ** 0.5
    return [
        (name, f"{len(found):,}", *map("{:+.1f} ({:.1f})".format, means[side], errors[side]))
        for side, name in enumerate(("Declarers", "Defenders"))
    ]


def card_rows(part: str = "test") -> list[tuple[str, ...]]:
    """How many of the cards that cost a trick are called errors."""
    costly, errors, rng = Counter[str](), Counter[str](), np.random.default_rng(0)
    for played in [each for each in _tables(part) if each.play[1:]][:_FOR_CARDS]:
        cases = list(_cases(played))
        for card in solved_play(cases[0]).costly:
            case = next(each for each in cases if card.seat in each.pair)
            kind = (
                "Claims"
                if not card.card
                else "Declarers' cards"
                if case.declares
                else "Defenders' later cards"
                if card.place
                else "Opening leads"
            )
            costly.update([kind, "In all"])
            errors.update([kind, "In all"] * (judge(case, card, "imps", rng).kind is Kind.ERROR))
    return [(kind, f"{count:,}", f"{errors[kind] / count:.0%}") for kind, count in costly.most_common()]
