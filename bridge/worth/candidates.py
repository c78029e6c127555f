"""The calls that are weighed when none is named."""

from collections.abc import Sequence

import numpy as np

from bridge.auction import DOUBLE, PASS, Auction, Call, contracts_above, standing
from bridge.batch.tables import Bits
from bridge.bidding.bidders import View
from bridge.contracts import BOOK, GRAND, SLAM, STRAINS, Contract
from bridge.deal import Seat, Vulnerability
from bridge.tricks.table_play import Cardplay, Play, Reached, reached
from bridge.worth.choices import OURS, settled_by
from bridge.worth.doubling import as_defended, mean_chances, usually_fails
from bridge.worth.scoring import IMPS, Played, duels, outcomes, play_out

_POPULAR = 0.03  # the share that earns a call a row
_THINKABLE = 0.005  # the share of experts from which an allowed call is shown beside one that stands alone
_SCREENED = 100  # deals, on which a better contract is looked for
_CLEAR = 1  # the IMPs a board that it must gain against every call


def usual_calls(auction: Auction, view: View) -> list[Call]:
    """Of the calls that are allowed: those that are often made, those that a table of the book offers the hand, and
    Pass. The double of a game or slam is always weighed.

    A call that would stand alone is joined by the next choice, which may be one that is not allowed.
    """
    shares = {call: max(share, view.experts[call]) for call, share in view.allowed.items()}
    popular = (call for call in shares if shares[call] >= _POPULAR)
    offered = (call for call, rule in view.rules.items() if rule in view.agreements.listed)
    doubles = [DOUBLE] if DOUBLE in auction.legal and _have_bid_game(auction) else []
    calls = list(
        dict.fromkeys([*(call for call in (*popular, *offered, PASS) if call in view.allowed), *doubles])
    )
    spare = [
        *(call for call in shares if view.experts[call] >= _THINKABLE),
        *(call for call in view.experts if not (call == PASS and view.agreements.position.force)),
    ]
    return calls if calls[1:] else list(dict.fromkeys([*calls, *spare]))[:2]


def can_wait(call: Call, rivals: Sequence[Call], view: View) -> bool:
    """Whether a call leaps to a slam that could still be bid after a rival, which is forcing and more usual.

    Such a leap may score better only because the model would go astray later, and a player need not.
    """
    lower = (each for each in rivals if each.level and not _means_slam(each) and view.meaning(each).force)
    return _means_slam(call) and any(view.usual.get(each, 0) > view.usual.get(call, 0) for each in lower)


def _means_slam(call: Call) -> bool:
    """Nobody stops in 5NT."""
    return call == "5NT" or (call.level or 0) + BOOK >= SLAM


def _have_bid_game(auction: Auction) -> bool:
    """Whether the last bid is the opponents' game or slam."""
    last = standing(auction)
    return bool(last and last.declarer not in OURS and Call(last.bid).is_game)


def better_bid(
    auction: Auction, rows: Sequence[Played], deals: Bits, play: Play, vulnerable: Vulnerability
) -> Call | None:
    """The bid of the game or slam that scores most on these deals, if it clearly beats where each row ends.

    One that usually fails counts only as a sacrifice against the opponents' game or slam.
    """
    some = slice(None, None, max(len(deals) // _SCREENED, 1))
    cards = Cardplay(deals[some], Play.DD if play is Play.SOLVED else play)
    contracts, scores = _games_and_slams(auction), {}
    for bid in zip(contracts, mean_chances(contracts, cards), strict=True):
        if _have_bid_game(auction) or not usually_fails(*bid):
            contract, chances = as_defended(*bid, cards, vulnerable)
            scores[contract] = outcomes(contract, vulnerable)[-1] @ chances
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    (own,) = play_out([reached([best] * len(cards.deals))], cards)
    rivals = (Played(Reached(ends.contracts, ends.which[some]), chances[some]) for ends, chances in rows)
    gain = min(np.mean(duels([own, rival], vulnerable)[0, 1, IMPS]) for rival in rivals)
    return Call(best.bid) if gain >= _CLEAR else None


def _games_and_slams(auction: Auction) -> list[Contract]:
    """In each strain, the cheapest game and the slams that South could bid now, each with its declarer."""
    named, found = settled_by(auction).named, []
    for strain in STRAINS:
        bids = contracts_above(strain, standing(auction), named.get(strain, Seat.SOUTH))
        games = [each for each in bids if each.needs >= strain.game]
        found += [each for each in games if each == games[0] or each.needs in (SLAM, GRAND)]
    return found
