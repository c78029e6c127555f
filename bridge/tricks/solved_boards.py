"""Boards with their double-dummy tables and par."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from bridge.board import Board, Result
from bridge.cards import DECK, Card, numbers_of
from bridge.contracts import GRAND, STRAINS, Strain
from bridge.deal import Seat
from bridge.errors import printable
from bridge.formats.records import OnNote
from bridge.hand import Hand
from bridge.play import opening_leader
from bridge.tricks.solved_cards import Position, solve_cards
from bridge.tricks.solver import par, solve_some


def is_solvable(board: Board) -> bool:
    return all(isinstance(hand, Hand) and not hand.small for hand in board.deal.hands)


def bits_of(boards: Sequence[Board]) -> list[list[int]]:
    """The bits of the four hands, for each board that can be solved."""
    return [[hand.bits for hand in board.deal.hands if hand] for board in boards if is_solvable(board)]


def solved(boards: Sequence[Board], on_note: OnNote, advance: Callable[[int], object]) -> Iterator[Board]:
    """The boards with their tables and par. All the solving is done before this returns."""
    tables = solve_some(np.array(bits_of(boards), np.uint64).reshape(-1, 4), advance=advance)
    return with_tables(boards, iter(tables.tolist()), on_note)


def after_leads(board: Board, results: Iterable[Result]) -> dict[tuple[Seat, Strain], dict[Card, int]]:
    """For each declarer and strain that was played: declarer's tricks after each opening lead, from the top down."""
    if not is_solvable(board):
        return {}
    played = {
        (each.declarer, each.contract.strain): None for each in results if each.contract and each.declarer
    }
    (hands,) = bits_of([board])
    tricks = solve_cards(
        [Position(hands, STRAINS.index(strain), opening_leader(seat).value) for seat, strain in played]
    )
    return {
        (seat, strain): {
            DECK[card]: GRAND - own[card] for card in numbers_of(hands[opening_leader(seat).value])
        }
        for (seat, strain), own in zip(played, tricks.tolist(), strict=True)
    }


def with_tables(
    boards: Sequence[Board], tables: Iterator[list[list[int]]], on_note: OnNote
) -> Iterator[Board]:
    """The boards with these tables and their par. `tables` has one for each board that can be solved."""
    for board in boards:
        deal = board.deal
        name = f"deal {deal.position}" if deal.board is None else printable(f"board {deal.board}")
        if not is_solvable(board):
            on_note(f"{name} is not solved, since not all its 52 cards are known")
            yield board._replace(tricks=None, par=None)
            continue
        tricks, (_, dealer, vulnerable) = next(tables), deal.numbered()
        found = par(tricks, dealer, vulnerable)
        if not (deal.dealer and deal.vulnerable):
            on_note(f"{name}: par assumes that {dealer} deals, with {vulnerable.words} vulnerable")
        pairs = (
            pair for rows in zip(board.tricks or (), tricks, strict=False) for pair in zip(*rows, strict=True)
        )
        if wrong := sum(theirs not in (None, ours) for theirs, ours in pairs):
            on_note(f"{name}: the file disagrees with the solver on {wrong} of the 20 results")
        elif board.par and board.par.score != found.score:
            on_note(
                f"{name}: the file disagrees on par, with {board.par.score:+} where the solver has {found.score:+}"
            )
        yield board._replace(tricks=tuple(map(tuple, tricks)), par=found)
