"""What South should lead: try each lead on deals that fit, and weigh the results beside how usual it is."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from bridge.auction import Auction
from bridge.batch.layers import Floats
from bridge.batch.tables import Bits
from bridge.cards import Card, CardSet, card_numbers
from bridge.contracts import GRAND, SLAM, Contract
from bridge.deal import Seat, Vulnerability
from bridge.errors import BridgeError, quote
from bridge.notebooks import as_html
from bridge.odds.answers import seeded_sample
from bridge.odds.deals import Deals, table_of
from bridge.odds.table import Table
from bridge.play import CARD_NAMES, opening_leader, read_card
from bridge.systems.lead_styles import Lead, LeadStyle, leads_from, read_lead_style
from bridge.tricks.leads import expected_hands, lead_shares, real_after_leads, solved_after_leads
from bridge.tricks.table_play import Play, reached
from bridge.worth.comparisons import Comparison
from bridge.worth.scoring import IMPS, Played
from bridge.worth.trials import Trial, trial
from bridge.worth.verdicts import Trust

USUAL = 0.1  # the share of experts from which the model of tricks knows a lead well enough to advise it
TRUST = Trust("leads", doubt=(0.2, 0.02), rarest=USUAL)
_WORTH_A_ROW = 0.03  # of experts
_SURE = 0.9999  # a chance of beating the contract that comes from sure tricks, and not from the model
# The power to which the chances of the calls are raised, for a part score, a game and a slam. Real hands fit their
# calls better than the model expects, so at 1 the higher contracts seem too easy to beat.
_POWERS = 1.3, 1.8, 2.3
_FOR_POLL = 200  # deals, whose means tell the poll what the other hands hold


class LeadRow(NamedTuple):
    """A lead's means, then the 95% margin of sampling in each. `imps` and `matchpoints` are against the first row."""

    card: Card
    poll: float  # the share of experts who would lead it, or a card that stands for it
    set: float  # the chance of beating the contract
    tricks: float  # the defenders'
    score: float
    imps: float
    matchpoints: float
    set_margin: float
    tricks_margin: float
    score_margin: float
    imps_margin: float
    matchpoints_margin: float


class LeadAdvice(NamedTuple):
    """What `leads` found. The fields up to `vulnerable` are public."""

    rows: list[LeadRow]
    best: Card  # at IMPs
    contract: Contract
    deals: int
    solved: bool
    vulnerable: Vulnerability
    comparisons: list[Comparison]  # as `Trust.comparisons` gives them
    unusual: Sequence[Card]  # the leads that too few experts make for them to be advised
    names: Mapping[Card, str]  # such as "fourth best"
    style: LeadStyle
    hand: CardSet
    auction: Auction | None
    expected: Floats  # as `expected_hands` gives it
    samples: Bits  # some of the deals

    @property
    def is_close(self) -> bool:
        """Whether the next best lead is one that a good player would also consider, and is about as good."""
        if not self.comparisons:
            return False
        at_imps = self.comparisons[IMPS]
        return self.rows[at_imps.rival].card not in self.unusual and TRUST.is_negligible(
            at_imps.mean, at_imps.margin, IMPS
        )

    def standing_for(self, card: Card) -> Card:
        """The card that is led from the same touching honours, or from the same small cards."""
        choices = leads_from(self.hand.bits, self.contract.strain.suit, self.style)
        return next(each.card for each in choices if card in each.cards)

    def _repr_html_(self) -> str:
        return as_html(self)


def leads(
    table: Deals,
    cards: Iterable[Card | str] | None = None,
    vulnerable: str | None = None,
    n: int | None = None,
    seed: int | np.random.Generator | None = None,
    solve: bool = False,
    *,
    contract: str | None = None,
    style: str | None = None,
) -> LeadAdvice:
    """Estimates for each of South's opening leads, at a table with South's hand and an auction that East has won.

    By default the `cards` are those worth considering, with the best at IMPs first. A table with no auction needs the
    `contract`. `style` is as "third-fifth, king". The other arguments are those of `worth`.
    """
    known = table_of(table, vulnerable)
    against = contract_at(known, contract)
    named = read_leads([cards] if isinstance(cards, Card | str) else cards or (), known)
    return value_leads(lead_trial(known, n, seed, solve=solve), against, named, read_lead_style(style))


def lead_trial(table: Table, n: int | None, seed: int | np.random.Generator | None, *, solve: bool) -> Trial:
    return trial(table, n, seed, play=None if solve else Play.TABLE, solve=solve)


def is_on_lead(auction: Auction | None) -> bool:
    """Whether it has ended with South to lead."""
    return bool(auction and auction.contract and auction.contract.declarer is Seat.EAST)


def contract_at(table: Table, text: str | None) -> Contract:
    """The contract that South leads against: the auction's, or else the one that is named."""
    if Seat.SOUTH not in table.known:
        raise BridgeError("to choose a lead, give South's hand")
    auction, contract = table.auction, None if text is None else Contract(text)
    if auction:
        if not auction.finished:
            raise BridgeError(f"the auction has not ended: {auction.turn} is to call")
        if not (final := auction.contract):
            raise BridgeError("the board is passed out, so nobody leads")
        if contract not in (None, final, final.name):
            raise BridgeError(f"the contract is given as {contract}, but the auction ends in {final}")
        contract = final
    if not contract:
        raise BridgeError("to choose a lead, give the auction or the contract")
    declarer = contract.declarer or Seat.EAST
    if declarer is not Seat.EAST:
        raise BridgeError(
            f"{opening_leader(declarer)} leads against {declarer}'s {contract.name}, but you are South; "
            "seat the players so that East declares"
        )
    return contract.by(declarer)


def read_leads(texts: Iterable[Card | str], table: Table) -> list[Card]:
    """Cards of South's, each once."""
    held, cards = CardSet(table.known[Seat.SOUTH]), []
    for text in texts:
        if not (card := read_card(str(text))):
            raise BridgeError(f"{quote(text)} is not a card; write one such as SK, H10 or ♦4")
        if card not in held.cards:
            raise BridgeError(f"you cannot lead {CARD_NAMES[card]}, since it is not in {held.dotted}")
        cards.append(card)
    return list(dict.fromkeys(cards))


def value_leads(
    trial: Trial, contract: Contract, named: Sequence[Card], style: LeadStyle, also: Card | None = None
) -> LeadAdvice:
    """Those that are named, in their order; or if none is, those worth a thought with the best first.

    `also`, or the card that stands for it, then has a row in any case.
    """
    trial = trial._replace(power=_POWERS[(contract.needs >= contract.strain.game) + (contract.needs >= SLAM)])
    table, batches, totals = trial.table, trial.batches(), trial.totals()
    hand, first = table.known[Seat.SOUTH], next(batches)
    expected = expected_hands(first if len(first) >= _FOR_POLL else seeded_sample(table, _FOR_POLL))
    choices = leads_from(hand, contract.strain.suit, style)
    cards = list(named or (each.card for each in choices))
    shares, polls = _shares(cards, choices, lead_shares(hand, contract, table.auction, expected))
    for deals in chain([first], batches):
        if trial.play is Play.SOLVED:
            chances = solved_after_leads(deals, contract, card_numbers(cards), trial.advance)
        else:
            chances = real_after_leads(deals, contract, card_numbers(cards))
            trial.advance(len(deals))
        totals.add(deals, [Played(reached([contract] * len(deals)), each) for each in chances])

    every, duels = range(len(cards)), totals.duels()
    sure = [row for row, (_, make, *_) in enumerate(totals.figures(every)) if 1 - make >= _SURE]
    # A lead that must beat the contract needs no expert's word, where the others may fail to.
    usual = [row for row in every if shares[row] >= USUAL or (row in sure and len(sure) < len(cards))]
    best = TRUST.best(duels, usual or every, shares)
    shown = {
        *usual,
        *_worth_a_row(cards, shares),
        *(row for row, each in enumerate(choices) if also in each.cards),
    }
    order = every if named else [row for row in duels[IMPS].ranked(best[IMPS]) if row in shown]
    rows = [
        _row(cards[row], polls[row], *each) for row, each in zip(order, totals.figures(order), strict=True)
    ]
    return LeadAdvice(
        rows=rows,
        best=cards[best[IMPS]],
        contract=contract,
        deals=trial.deals,
        solved=trial.play is Play.SOLVED,
        vulnerable=table.vulnerable,
        comparisons=TRUST.comparisons(duels, best, order, usual),
        unusual=[cards[row] for row in order if row not in usual],
        names={each.card: each.name for each in choices},
        style=style,
        hand=CardSet(hand),
        auction=table.auction,
        expected=expected,
        samples=first,
    )


def _row(card: Card, poll: float, tricks: float, make: float, *figures: float) -> LeadRow:
    """From a row of `Totals.figures`, which has declarer's tricks and chance."""
    *means, tricks_margin, set_margin = figures[:5]
    defenders = round(1 - make, 4), round(GRAND - tricks, 4)
    return LeadRow._make((card, round(poll, 4), *defenders, *means, set_margin, tricks_margin, *figures[5:]))


def _shares(cards: Sequence[Card], choices: Sequence[Lead], by_card: Floats) -> tuple[Floats, list[float]]:
    """For each card, the experts' share of the Lead that it is in; and its own part of that, among these cards."""
    shares, polls = [], []
    for card in cards:
        alike = next(each.cards for each in choices if card in each.cards)
        own, *rivals = by_card[card_numbers([card, *({*cards} & {*alike} - {card})])].tolist()
        shares.append(float(by_card[card_numbers(alike)].sum()))
        polls.append(shares[-1] * own / (own + sum(rivals)))
    return np.array(shares), polls


def _worth_a_row(cards: Sequence[Card], shares: Floats) -> set[int]:
    """The leads that some experts make, and the commonest of each suit."""
    commonest = {cards[row].suit: row for row in np.argsort(shares).tolist()}
    return {*commonest.values(), *np.flatnonzero(shares >= _WORTH_A_ROW).tolist()}
