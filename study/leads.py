"""Is the advice on leads any good? It is set beside the real leads, double-dummy and by real scores."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations

import numpy as np

from bridge import Auction, Card, Seat
from bridge.batch.layers import Floats, load
from bridge.cards import DECK
from bridge.contracts import SLAM, STRAINS, imps
from bridge.hand import hand_of
from bridge.odds import Deals
from bridge.play import for_north_south
from bridge.systems.files import EXPERT
from bridge.systems.lead_styles import LeadStyle, leads_from
from bridge.tricks.networks import lead_poll
from bridge.tricks.solved_cards import Position, solve_cards
from bridge.worth import LeadAdvice, leads
from bridge.worth.opening_leads import TRUST
from study.advice import gain_row, keep_slope
from study.auctions import Played
from study.lead_networks import contract_of, from_leader, leader_of, led, poll_examples

_DEALS = 200  # for each problem, to save time; the command takes more
_PROBLEMS, _OF_EACH_KIND = 3000, 400  # at random; and the fewest against each kind of contract


def _table(played: Played) -> Deals:
    """With the leader as South."""
    turn = Seat.SOUTH.value - leader_of(played)
    auction = Auction(played.auction.calls, played.auction.dealer.turned(turn))
    hand, vulnerable = hand_of(from_leader(played)[0]), played.vulnerable.turned(turn)
    return Deals(south=hand, auction=auction, vulnerable=vulnerable, system=EXPERT)


def _advice(played: Played, cards: Sequence[Card | None]) -> LeadAdvice:
    return leads(_table(played), filter(None, cards), n=_DEALS, seed=0)._replace(
        samples=np.empty(0, np.uint64)
    )


def _of_every_lead(played: Played) -> LeadAdvice:
    return _advice(
        played,
        [
            each.card
            for each in leads_from(from_leader(played)[0], contract_of(played).strain.suit, LeadStyle())
        ],
    )


def _row_of_real_lead(played: Played) -> int:
    choices = leads_from(from_leader(played)[0], None, LeadStyle())
    return next(row for row, each in enumerate(choices) if played.lead in each.cards)


def _kind(played: Played) -> str:
    contract = contract_of(played)
    size = (
        "Slams"
        if contract.needs >= SLAM
        else "Games"
        if contract.needs >= contract.strain.game
        else "Part scores"
    )
    return f"{size} in {'a suit' if contract.strain.suit else 'notrump'}"


@cache
def _one_of_each_deal(part: str) -> list[Played]:
    """In a random order."""
    played = led(part)
    return list(
        {played[row].hands: played[row] for row in np.random.default_rng(0).permutation(len(played))}.values()
    )


@cache
def _advised(part: str) -> dict[Played, LeadAdvice]:
    """The first _PROBLEMS, and then more of the rarer kinds of contract."""
    every = _one_of_each_deal(part)
    more = (
        [each for each in every if _kind(each) == kind][:_OF_EACH_KIND]
        for kind in sorted(set(map(_kind, every)))
    )
    some = list(dict.fromkeys(every[:_PROBLEMS] + [each for of_kind in more for each in of_kind]))
    with ProcessPoolExecutor() as pool:
        return dict(zip(some, pool.map(_of_every_lead, some, chunksize=50), strict=True))


def _percent(values: Floats, sign: str = "") -> str:
    return f"{100 * values.mean():{sign}.1f} ({100 * values.std(ddof=1) / len(values) ** 0.5:.1f})"


def safety_rows(part: str = "test") -> list[tuple[str, ...]]:
    """How often the advised lead, and the real one, gives away no double-dummy trick."""
    some = list(_advised(part).items())[:_PROBLEMS]
    tricks = solve_cards(
        [Position(each.hands, STRAINS.index(contract_of(each).strain), leader_of(each)) for each, _ in some]
    )
    cards = [[DECK.index(card) for card in (advice.best, each.lead) if card] for each, advice in some]
    advised, real = (
        np.take_along_axis(tricks, np.array(cards), 1) == tricks.max(axis=1, keepdims=True)
    ).T * 1.0
    return [(f"{len(some):,}", _percent(advised), _percent(real), _percent(advised - real, "+"))]


def poll_rows(part: str = "test") -> list[tuple[str, ...]]:
    inputs, real = poll_examples(led(part))
    shares = np.exp(lead_poll.log_shares(load(lead_poll.WEIGHTS, np.float32), inputs.astype(np.float32)))
    suits = shares.reshape(-1, 4, 13).sum(axis=2)
    right = []
    for played, advice in list(_advised(part).items())[:_PROBLEMS]:
        top = max(advice.rows, key=lambda row: row.poll).card
        assert played.lead
        right.append(
            [
                top == played.lead,
                top == advice.rows[_row_of_real_lead(played)].card,
                top.suit == played.lead.suit,
            ]
        )
    card, row, suit = map(_percent, np.array(right).T)
    return [
        (
            "The network's likeliest card, or suit",
            f"{len(real):,}",
            _percent(shares.argmax(axis=1) == real),
            "",
            _percent(suits.argmax(axis=1) == real // 13),
        ),
        ("The row with the greatest share", f"{len(right):,}", card, row, suit),
    ]


def calibration_rows(part: str = "test") -> list[tuple[str, ...]]:
    """The chance that is given to the real lead, from the leader's hand and the auction, against what happened."""
    by_kind = defaultdict(list)
    for played, advice in _advised(part).items():
        is_beaten = (played.tricks or 0) < contract_of(played).needs
        by_kind[_kind(played)].append((advice.rows[_row_of_real_lead(played)].set, is_beaten))
    found = {kind: np.array(pairs).T for kind, pairs in sorted(by_kind.items())}
    return [
        (kind, f"{len(given):,}", f"{given.mean():.1%}", f"{real.mean():.1%}", _percent(given - real, "+"))
        for kind, (given, real) in found.items()
    ]


def disagreements(part: str) -> list[tuple[Played, Played]]:
    """For each deal that has any: two tables that had one auction, and led different suits."""
    tables, found = defaultdict(list), {}
    for each in led(part):
        tables[each.hands, each.auction, each.vulnerable].append(each)
    for (hands, *_), alike in tables.items():
        for one, other in combinations(alike, 2):
            if one.lead and other.lead and one.lead.suit != other.lead.suit:
                found[hands] = one, other
    return list(found.values())


def _compared(pair: tuple[Played, Played]) -> tuple[float, ...]:
    """The real and the simulated IMPs of the second lead over the first; and 1 if it is advised, or else -1."""
    one, other = pair
    advice = _advice(one, [one.lead, other.lead])
    real = for_north_south(imps(other.score - one.score), Seat(leader_of(one)))
    return real, advice.rows[1].imps, 1 if advice.best == other.lead else -1


@cache
def _gains(part: str) -> Floats:
    with ProcessPoolExecutor() as pool:
        return np.array(list(pool.map(_compared, disagreements(part), chunksize=50))).T


def fit() -> None:
    keep_slope(TRUST.kind, *_gains("test")[:2])


def gain_rows(part: str = "test") -> list[tuple[str, ...]]:
    real, promised, choice = _gains(part)
    return [
        gain_row("The advice", real, promised, choice),
        gain_row("The simulation alone", real, promised, np.sign(promised)),
    ]
