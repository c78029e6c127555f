"""Was a costly card an error or a guess? It is judged over the layouts that fit what its player could see.

Later play is taken as perfect, so a card that only puts off a guess seems to lose nothing. That is why another card
must do better on far more than half of the layouts, unless it is the other way to play to the same trick, or the
tricks that were needed lay in sight.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from bridge.batch import evaluate
from bridge.batch.layers import Floats
from bridge.batch.tables import LENGTHS, Bits, Ints
from bridge.cards import DECK, SHIFTS, WHOLE_SUIT, Card, CardSet, numbers_of
from bridge.contracts import GRAND, STRAINS
from bridge.deal import SEATS, Seat
from bridge.odds.tempering import resampled
from bridge.systems.lead_styles import LeadStyle, leads_from
from bridge.tricks.networks.shared import holdings
from bridge.tricks.solved_cards import UNPLAYABLE, PlayedDeal, declarers_tricks
from bridge.worth.opening_leads import LeadAdvice, lead_trial, value_leads
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.costly_cards import CostlyCard, played_deal
from bridge.worth.reviews.sessions import SCORINGS
from bridge.worth.scoring import TIE, earnings

_DRAWN = 3000  # layouts that fit the cards, which are then weighed by the calls
_EARLY, _SOLVED_EARLY, _SOLVED_LATE = (
    16,
    40,
    160,
)  # cards, before which solving is slow; and the layouts to solve
# The least share of layouts on which another card must do better: in following suit, and in leading or discarding.
_BETTER_FOLLOWING, _BETTER_OTHERWISE = 0.4, 0.7
_ODDS = 4  # how many times as often it must do better as worse
# With the tricks in sight: on what share of layouts taking them must work, and how far the card played falls short.
_NEARLY_SURE, _NEEDLESS_RISK = 0.85, 0.1
_SURE_CLAIM = 0.9  # the share of layouts on which a claim gave up a trick
_POINTS_KNOWN = (
    2  # with no auction recorded, how nearly a defender is taken to have known declarer's side's HCP
)
_LEAD_DEALS = 400
_CLEAR_LEAD = 0.5, 0.06  # what a better lead must surely gain: in IMPs, and in share of matchpoints


class Kind(StrEnum):
    ERROR = "error"
    GUESS = "guess"
    GIFT = "gift"


class Rival(NamedTuple):
    """A card that would have kept the tricks, against the card played. Each figure is a share of the layouts."""

    card: Card | None  # None for playing on, in place of a claim
    better: float
    worse: float
    succeeds: float  # in making the contract, or for a defender in beating it
    played_succeeds: float
    gain: float  # in the review's scoring, above a tie


class Judged(NamedTuple):
    costly: CostlyCard
    better: tuple[Card, ...]  # the cards that would have kept the tricks, from the ace of spades down
    kind: Kind
    rival: Rival | None = (
        None  # the strongest of those; none for a gift, or if they are all leads that few would make
    )
    held: CardSet = CardSet()  # the cards that could have been played


def judge(case: Case, costly: CostlyCard, scoring: str, rng: np.random.Generator) -> Judged:
    deal = played_deal(case).up_to(costly.place)
    (real,) = declarers_tricks([deal])
    better = tuple(DECK[card] for card in range(51, -1, -1) if costly.card and real[card] == costly.before)
    held = CardSet(sum(1 << card for card in np.flatnonzero(real != UNPLAYABLE).tolist()))
    if costly.seat not in case.pair:
        return Judged(costly, better, Kind.GIFT, None, held)
    if costly.place:
        rival, is_error = _by_layouts(case, costly, better, SCORINGS.index(scoring), rng)
    else:
        rival, is_error = _by_lead(case.with_south(costly.seat), costly, better, SCORINGS.index(scoring), rng)
    return Judged(costly, better, Kind.ERROR if is_error else Kind.GUESS, rival, held)


def _by_lead(
    case: Case, costly: CostlyCard, better: tuple[Card, ...], scoring: int, rng: np.random.Generator
) -> tuple[Rival | None, bool]:
    """The usual lead that does best by `lead`, of those that would have kept the tricks. South is the leader."""
    contract, style = case.contract, LeadStyle()
    assert contract and costly.card
    choices = leads_from(case.hands[Seat.SOUTH.value], contract.strain.suit, style)
    # One that differs from the real lead only in the spot card is a matter of agreement.
    cards = [
        costly.card,
        *(each.card for each in choices if each.card in better and costly.card not in each.cards),
    ]

    def advice(read: Case) -> LeadAdvice:
        table = read.table([Seat.SOUTH], case.auction, () if case.auction else _in_place_of_calls(case))
        return value_leads(lead_trial(table, _LEAD_DEALS, rng, solve=False), contract, cards, style)

    found = case.by_books_if_possible(advice) if cards[1:] else None
    rows = [row for row in found.rows[1:] if row.card not in found.unusual] if found else []
    if not (found and rows):
        return None, False
    top = max(rows, key=lambda row: getattr(row, SCORINGS[scoring]))
    gain = float(getattr(top, SCORINGS[scoring]) - TIE[scoring])
    needed = _CLEAR_LEAD[scoring] * (1 if case.auction else 2) + getattr(top, f"{SCORINGS[scoring]}_margin")
    return Rival(top.card, 0, 0, top.set, found.rows[0].set, gain), gain > needed


def _in_place_of_calls(case: Case) -> list[str]:
    """What any auction would have told South of East-West: roughly their points, and their trumps."""
    assert case.contract
    theirs, trumps = np.array(case.hands[1::2], np.uint64), case.contract.strain.suit
    points = int(evaluate("hcp", theirs).sum())
    fit = [f"ew {trumps.plural} {min(CardSet(int(theirs.sum())).shape.length(trumps), 8)}+"] if trumps else []
    return [f"ew hcp {max(points - _POINTS_KNOWN, 0)}-{min(points + _POINTS_KNOWN, 40)}", *fit]


def _by_layouts(
    case: Case, costly: CostlyCard, better: tuple[Card, ...], scoring: int, rng: np.random.Generator
) -> tuple[Rival | None, bool]:
    deal, sign = played_deal(case).up_to(costly.place), 1 if case.declares else -1
    player = deal.declarer if case.declares else costly.seat
    deals, shares = _fitting(case, deal, player, rng)
    tricks = declarers_tricks([deal._replace(hands=hands) for hands in deals.tolist()])
    played = tricks[:, DECK.index(costly.card)] if costly.card else np.full(len(deals), costly.after)
    scores = case.scores(deal.contract)

    def rival(card: Card | None, own: Ints) -> Rival:
        succeeds = ((each >= deal.contract.needs) == case.declares for each in (own, played))
        gain = earnings(scores[own] - scores[played])[scoring] - TIE[scoring]
        figures = sign * own > sign * played, sign * own < sign * played, *succeeds, gain
        return Rival(card, *(round(float(shares @ each), 6) for each in figures))

    if not costly.card:
        is_declarers_turn = deal.seats()[-1].side == deal.declarer.side
        by_best_play = (
            tricks.max(axis=1) if is_declarers_turn else np.where(tricks < 0, GRAND, tricks).min(axis=1)
        )
        found = rival(None, by_best_play)
        return found, found.better >= _SURE_CLAIM
    follows = bool(costly.place % 4) and costly.card.suit is DECK[case.play[costly.place // 4 * 4]].suit
    least, in_sight = (
        _BETTER_FOLLOWING if follows else _BETTER_OTHERWISE,
        _has_top_tricks(deal, player, deals),
    )

    decided = (costly.before >= deal.contract.needs) != (costly.after >= deal.contract.needs)

    def is_clear(each: Rival) -> bool:
        is_safer = each.succeeds == 1 or each.succeeds >= max(
            _NEARLY_SURE, each.played_succeeds + _NEEDLESS_RISK
        )
        if in_sight and decided and is_safer and each.gain >= 0:
            return True
        return each.gain > 0 and each.better >= max(least, _ODDS * each.worse)

    rivals = [rival(card, tricks[:, DECK.index(card)]) for card in reversed(better)]
    strongest = max(rivals, key=lambda each: (is_clear(each), each.gain))
    return strongest, is_clear(strongest)


def _fitting(case: Case, deal: PlayedDeal, player: Seat, rng: np.random.Generator) -> tuple[Bits, Floats]:
    """Whole deals that fit this player's hand, dummy, the cards so far and the calls; each once, with its share."""
    hidden = [seat for seat in SEATS if seat not in (player, deal.declarer.partner)]
    one, other = (seat.value for seat in hidden)
    left, lacking = deal.position().hands, deal.shown_out()
    free = numbers_of((left[one] | left[other]) & ~lacking[one] & ~lacking[other])
    fixed = deal.hands[one] & ~left[one] | left[one] & lacking[other]
    shuffled = rng.permuted(np.tile(1 << np.array(free, np.uint64), (_DRAWN, 1)), axis=1)
    firsts = np.unique(shuffled[:, : GRAND - fixed.bit_count()].sum(axis=1) | np.uint64(fixed))
    deals = np.tile(np.array(deal.hands, np.uint64), (len(firsts), 1))
    deals[:, one], deals[:, other] = firsts, firsts ^ np.uint64(deal.hands[one] | deal.hands[other])

    logs = np.zeros(len(deals))
    if interpreted := case.table([], case.auction).interpreted:
        logs += sum(interpreted.evidence(seat).log_weights(deals[:, seat.value]) for seat in hidden)
    elif not case.declares:
        points = evaluate(
            "hcp", np.append(deals[:, deal.declarer.value], np.uint64(deal.hands[deal.declarer.value]))
        )
        logs -= ((points[:-1].astype(float) - points[-1]) / _POINTS_KNOWN) ** 2 / 2
    count, weights = _SOLVED_EARLY if len(deal.play) < _EARLY else _SOLVED_LATE, np.exp(logs - logs.max())
    while weights.sum() ** 2 < min(count, len(deals) / 4) * (weights**2).sum():
        weights **= 0.8  # a few layouts must not decide it, so the calls are believed less
    rows, copies = np.unique(resampled(weights, count, rng), return_counts=True)
    return deals[rows], copies / count


def _has_top_tricks(deal: PlayedDeal, player: Seat, layouts: Bits) -> bool:
    """Whether the winners that this player can see, with the tricks already won, would make or beat the contract."""
    start = deal.up_to(len(deal.play) // 4 * 4)
    left, declares, trumps = (
        start.position().hands,
        player is deal.declarer,
        STRAINS.index(deal.contract.strain) - 1,
    )
    own = [player.value, *([player.partner.value] if declares else [])]
    unplayed = np.uint64(sum(left))
    lengths = LENGTHS[holdings(layouts & unplayed)]  # by layout, seat and suit
    theirs, rest = lengths[:, 1 - player.side :: 2], np.delete(lengths, own, axis=1)
    winners = start.won() if declares else len(start.play) // 4 - start.won()
    for suit, shift in enumerate(SHIFTS):
        ours, others = (
            sum(left[seat] for seat in range(4) if (seat in own) == mine) >> shift & WHOLE_SUIT
            for mine in (True, False)
        )
        run, longest = (ours >> others.bit_length()).bit_count(), int(lengths[0, own, suit].max())
        count = longest if run >= rest[..., suit].max() else min(run, longest)
        if trumps >= 0 and suit != trumps and not declares:  # only until it can be ruffed
            rounds = np.where(theirs[..., trumps] > 0, theirs[..., suit], GRAND).min(axis=1)
            count = min(count, int(np.quantile(rounds, 1 - _NEARLY_SURE)))
        winners += count
    return winners >= (deal.contract.needs if declares else GRAND + 1 - deal.contract.needs)
