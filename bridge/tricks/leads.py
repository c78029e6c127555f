"""Declarer's tricks after each opening lead, and how many experts would make it."""

from collections.abc import Callable, Sequence

import numpy as np

from bridge.auction import Auction
from bridge.batch import evaluate, suit_lengths
from bridge.batch.layers import Floats, load
from bridge.batch.tables import Bits
from bridge.contracts import GRAND, STRAINS, Contract
from bridge.deal import Seat
from bridge.play import opening_leader
from bridge.tricks.networks import after_lead, lead_poll
from bridge.tricks.networks.real_play import contract_features, real_chances
from bridge.tricks.solved_cards import Position, solve_cards
from bridge.tricks.sure import bounded, most_after_leads, sure_tricks
from bridge.tricks.table_play import readings


def _declarer(contract: Contract) -> Seat:
    assert contract.declarer
    return contract.declarer


def real_after_leads(deals: Bits, contract: Contract, leads: Sequence[int]) -> Floats:
    """By lead and deal: a model's chances that a real declarer takes 0 to 13 tricks. Leads are cards' numbers."""
    weights, strain = load(after_lead.WEIGHTS, np.float32), STRAINS.index(contract.strain)
    deals = np.roll(deals, -_declarer(contract).value, axis=1)
    facts = np.full((len(deals), 3), (strain, contract.needs, contract.doubled)).T
    least, most = sure_tricks(deals)[:, 0, strain], most_after_leads(deals, strain, leads)
    found = np.empty((len(leads), len(deals), GRAND + 1), np.float32)
    for rows, reading in readings(deals, np.zeros_like(least), facts[0]):
        contracts = contract_features(*facts[:, rows])
        for place, lead in enumerate(leads):
            features = after_lead.lead_features(
                deals[rows], reading, facts[0, rows], np.full(len(rows), lead)
            )
            traits = after_lead.traits(weights, reading.whole, features)
            found[place, rows] = real_chances(weights, contracts, traits, reading.double_dummy)
    return bounded(found, least, most)


def solved_after_leads(
    deals: Bits, contract: Contract, leads: Sequence[int], advance: Callable[[int], object]
) -> Floats:
    """The same, double-dummy and by DDS."""
    setting = STRAINS.index(contract.strain), opening_leader(_declarer(contract)).value
    defenders = solve_cards([Position(hands, *setting) for hands in deals.tolist()], advance)
    return np.eye(GRAND + 1)[GRAND - defenders[:, leads].T]


def expected_hands(deals: Bits) -> Floats:
    """By seat: the mean of each suit's length, and then of the HCP."""
    figures = np.column_stack([suit_lengths(deals.ravel()), evaluate("hcp", deals.ravel())])
    return np.asarray(figures.reshape(len(deals), 4, -1).mean(axis=0))


def lead_shares(hand: int, contract: Contract, auction: Auction | None, expected: Floats) -> Floats:
    """By card's number: the share of experts who would lead it, by a model. `expected` is from `expected_hands`."""
    others = np.roll(expected, -opening_leader(_declarer(contract)).value, axis=0)
    called = lead_poll.roles(auction)
    inputs = lead_poll.features(np.array([hand], np.uint64), [contract], called[None], others[None])
    return np.exp(lead_poll.log_shares(load(lead_poll.WEIGHTS, np.float32), inputs)[0, ::-1])
