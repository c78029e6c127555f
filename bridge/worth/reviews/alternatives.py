"""The best contract that a pair could have chosen, once the opponents have made their best answer to it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bridge.auction import PASS, Auction, contracts_above, first_to_name, standing
from bridge.batch.tables import LENGTHS, Bits
from bridge.contracts import GRAND, SLAM, STRAINS, Contract, Strain
from bridge.deal import Seat
from bridge.tricks.networks.shared import holdings
from bridge.tricks.table_play import Cardplay, Play
from bridge.worth.doubling import as_defended
from bridge.worth.reviews.cases import Case, Prospect

_SCREENED, _FINALISTS = (
    50,
    4,
)  # layouts on which every contract is tried, and contracts that are then tried on all
_FIT = 7.7  # the opponents' mean length in a suit of theirs, from which they would bid it again


class Choice(NamedTuple):
    """A contract that the pair could choose, and where it would end."""

    chosen: Contract | None  # doubled, if the opponents would double it
    end: Prospect  # of that contract, or of the one that the opponents would go on to

    @property
    def is_outbid(self) -> bool:
        return self.chosen != self.end.contract


def best_choice(case: Case, reached: Prospect, cards: Cardplay) -> Choice:
    """The contract reached is taken as it was played, and wins a tie."""
    theirs, is_playable = _their_last_bid(case, cards.deals)
    candidates: list[Contract | None] = list(_ours_above(theirs, case))
    if theirs and is_playable:
        is_redoubled = case.contract == theirs.with_doubles(2)
        candidates += [theirs] if is_redoubled else [theirs, theirs.with_doubles(1)]
    elif case.auction and not theirs:
        candidates.append(None)
    doubles = bool(theirs or (case.contract and case.contract.doubled))
    strains = list(_their_strains(case, theirs, cards.deals))
    few = Cardplay(cards.deals[:: max(len(cards.deals) // _SCREENED, 1)], Play.TABLE)
    roughly, fully = (_answering(case, each, strains, doubles=doubles) for each in (few, cards))
    finalists = sorted(candidates, key=lambda each: -roughly(each).end.score)[:_FINALISTS]
    return max([Choice(case.contract, reached), *map(fully, finalists)], key=lambda each: each.end.score)


def _answering(
    case: Case, cards: Cardplay, strains: Sequence[tuple[Strain, Seat]], *, doubles: bool
) -> Callable[[Contract | None], Choice]:
    """Gives each contract after the opponents' best answer: to pass, to double, or to bid one of their strains again.

    They make the same answer on every layout, so they are not given sight of how their own cards lie.
    """

    @cache
    def defended(contract: Contract) -> Prospect:
        plain = case.prospect(contract, cards)
        if not doubles:
            return plain
        played, chances = as_defended(contract, plain.chances, cards, case.bidders.vulnerable)
        return Prospect(played, chances, case.scores(played))

    def answered(contract: Contract | None) -> Choice:
        if not contract or contract.declarer not in case.pair:
            return Choice(contract, case.prospect(contract, cards))
        higher = (bid for strain, seat in strains for bid in contracts_above(strain, contract, seat)[:1])
        end = min(map(defended, [contract, *higher]), key=lambda each: each.score)
        return Choice(end.contract if end is defended(contract) else contract, end)

    return answered


def _their_strains(case: Case, last: Contract | None, deals: Bits) -> Iterator[tuple[Strain, Seat]]:
    """Each with its declarer: the opponents' fits that they have bid, and notrump if that was their last bid."""
    opponent = case.pair[0].turned(1)
    fits = LENGTHS[holdings(deals[:, opponent.side :: 2])].sum(axis=1).mean(axis=0)
    for place, strain in enumerate(STRAINS):
        declarer = last.declarer if last and last.strain is strain else None
        if strain.suit and case.auction:
            declarer = first_to_name(case.auction, strain, opponent)
        if declarer and (not strain.suit or fits[place - 1] >= _FIT):
            yield strain, declarer


def _their_last_bid(case: Case, deals: Bits) -> tuple[Contract | None, bool]:
    """The opponents' last bid, undoubled, and whether they could have played there: not in a transfer or cue bid."""
    contract, auction = case.contract, case.auction
    if contract and contract.declarer not in case.pair:
        return contract.with_doubles(0), True
    if not auction:
        return None, False
    calls = auction.calls
    places = [
        place for place, call in enumerate(calls) if call.level and auction.seat(place) not in case.pair
    ]
    if not places:
        return None, False
    left_alone = Auction([*calls[: places[-1] + 1], PASS], auction.dealer)
    partners = deals[:, auction.seat(places[-1] + 2).value]
    chances = case.bidders.chances([left_alone], np.zeros(len(deals), np.int64), partners)
    return standing(left_alone), bool(chances[:, PASS.number].mean() > 0.5)


def _ours_above(theirs: Contract | None, case: Case) -> Iterator[Contract]:
    """In each strain the cheapest bid, game and the slams; by the declarer that the laws give, or else by either."""
    for strain in STRAINS:
        named = case.auction and first_to_name(case.auction, strain, case.pair[0])
        bids = contracts_above(strain, theirs, case.pair[0])
        for bid in bids:
            if bid == bids[0] or bid.needs in (strain.game, SLAM, GRAND):
                yield from map(bid.by, [named] if named else case.pair)
