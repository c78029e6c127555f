"""The laws of play, and a table's result checked against them and its deal."""

import re
from collections.abc import Sequence

from bridge.board import Result
from bridge.cards import (
    AS_LETTERS,
    DECK,
    RANKS,
    SHIFTS,
    SMALL_CARDS,
    WHOLE_DECK,
    WHOLE_SUIT,
    Card,
    card_numbers,
)
from bridge.contracts import GRAND, Contract, Strain
from bridge.deal import SEATS, Deal, Seat
from bridge.errors import plural

CARD_NAMES = {card: card.suit.letter + RANKS[number % 13] for number, card in enumerate(DECK)}  # such as "ST"
_TRUMPS = {strain: strain.suit.value if strain.suit else None for strain in Strain}
_SPELLINGS = {
    spelling: card
    for card, name in CARD_NAMES.items()
    for spelling in (name, name[::-1], name[0] + card.value, str(card))
}


def read_card(word: str) -> Card | None:
    """A card as records of play write it, such as "ST", "s10", "10S" or "♠T"."""
    return _SPELLINGS.get(word) or _SPELLINGS.get(word.translate(AS_LETTERS).upper())


def opening_leader(declarer: Seat) -> Seat:
    return declarer.turned(1)


def _winning_place(trick: Sequence[int], trumps: int | None) -> int:
    best = trick[0]
    for number in trick:
        if number > best if number // 13 == best // 13 else number // 13 == trumps:
            best = number
    return trick.index(best)


def _turns(play: Sequence[int], leader: int, strain: Strain) -> list[int]:
    seats, trumps = [leader], _TRUMPS[strain]
    for start in range(0, len(play), 4):
        next_leader = (leader + _winning_place(play[start : start + 4], trumps)) % 4
        seats += (leader + 1) % 4, (leader + 2) % 4, (leader + 3) % 4, next_leader
        leader = next_leader
    return seats[: len(play) + 1]


def winning_place(trick: Sequence[Card], strain: Strain) -> int:
    """Which of these cards wins, counted from the one led."""
    return _winning_place(card_numbers(trick), _TRUMPS[strain])


def turns(play: Sequence[Card], leader: Seat, strain: Strain) -> list[Seat]:
    """Who played each card, and then who is next to play."""
    return [SEATS[seat] for seat in _turns(card_numbers(play), leader.value, strain)]


def checked(result: Result, deal: Deal) -> Result:
    """The result with whatever follows from its other parts, and with a fault for each part that disagrees.

    A stated contract, tricks or score stays as stated. The play stops before a card that cannot have been played.
    """
    faults = list(result.faults)
    for check in _contract, _play, _lead, _score:
        result = check(result, deal, faults)
    return result._replace(faults=tuple(dict.fromkeys(faults))) if faults else result


def lawful_play(result: Result) -> tuple[Card, ...]:
    """A checked result's play, or else its lead; or nothing, if one of its faults casts doubt on the cards."""
    if any(re.search(r"\b(?:play|revokes|lead|won)\b", fault, re.IGNORECASE) for fault in result.faults):
        return ()
    return result.play or ((result.lead,) if result.lead else ())


def _in_words(contract: Contract | None) -> str:
    if not contract:
        return "a pass-out"
    return contract.name + (f" by {contract.declarer}" if contract.declarer else "")


def _contract(result: Result, deal: Deal, faults: list[str]) -> Result:
    auction, stated = result.auction, result.contract
    if auction and deal.dealer and auction.dealer is not deal.dealer:
        faults.append(f"the auction begins with {auction.dealer}, but {deal.dealer} dealt")
    if not auction or not auction.finished:
        return result
    reached = auction.contract
    if (not stated and not result.passed_out) or stated in (reached, reached and reached.name):
        return result._replace(contract=reached, passed_out=not reached)
    faults.append(
        f"the contract is given as {_in_words(stated)}, but the auction ends in {_in_words(reached)}"
    )
    return result


def _holdings(deal: Deal) -> tuple[list[int], list[int]]:
    """The bits that each player surely holds; and those that each may, as an x or in an unknown hand."""
    sure = [0 if hand is None else hand.bits ^ hand.small for hand in deal.hands]
    free, possible = WHOLE_DECK & ~sum(sure), sure.copy()
    for seat, hand in enumerate(deal.hands):
        if hand is None:
            possible[seat] = free
        elif hand.small:
            possible[seat] |= free & sum(
                SMALL_CARDS << shift for shift in SHIFTS if hand.small >> shift & WHOLE_SUIT
            )
    return sure, possible


def _play(result: Result, deal: Deal, faults: list[str]) -> Result:
    play, contract = result.play, result.contract
    if not play:
        return result
    if result.passed_out:
        faults.append("cards are played, but the board was passed out")
    if not contract or not (declarer := contract.declarer):
        return result  # whose cards they are is unknown
    numbers, (sure, possible), unplayed = card_numbers(play), _holdings(deal), WHOLE_DECK
    seats = _turns(numbers, opening_leader(declarer).value, contract.strain)
    for place, number in enumerate(numbers):
        seat, bit = seats[place], 1 << number
        if not possible[seat] & unplayed & bit:
            name = CARD_NAMES[play[place]]
            cause = f"{SEATS[seat]} does not hold {name}" if unplayed & bit else f"{name} was played already"
            faults.append(f"the play stops at trick {place // 4 + 1}: {cause}")
            is_the_lead = place == 0 and result.lead == play[0]
            result = result._replace(play=play[:place], lead=None if is_the_lead else result.lead)
            break
        if place % 4 == 0:
            suit_led = WHOLE_SUIT << number - number % 13
        elif not bit & suit_led and sure[seat] & unplayed & suit_led:
            faults.append(f"{SEATS[seat]} revokes at trick {place // 4 + 1}, with {CARD_NAMES[play[place]]}")
        unplayed ^= bit
    winners = seats[4 : len(result.play) + 1 : 4]
    won, left = winners.count(declarer.value) + winners.count(declarer.partner.value), GRAND - len(winners)
    if result.tricks is None:
        return result if left else result._replace(tricks=won)
    if not won <= result.tricks <= won + left:
        so_far = f" with {left} to play" if left else ""
        faults.append(f"declarer is given {plural(result.tricks, 'trick')}, but won {won}{so_far}")
    return result


def _lead(result: Result, deal: Deal, faults: list[str]) -> Result:
    lead = result.lead
    if not lead:
        return result._replace(lead=result.play[0]) if result.play else result
    if result.play and lead != result.play[0]:
        faults.append(
            f"the lead is given as {CARD_NAMES[lead]}, but the play begins {CARD_NAMES[result.play[0]]}"
        )
    return result


def is_lead_held(result: Result, deal: Deal) -> bool:
    """Whether the leader may have held the lead that is recorded. Players key it in at the table, often wrongly."""
    if not (result.lead and result.declarer):
        return True
    return bool(_holdings(deal)[1][opening_leader(result.declarer).value] >> DECK.index(result.lead) & 1)


def _score(result: Result, deal: Deal, faults: list[str]) -> Result:
    contract, declarer, tricks = result.contract, result.declarer, result.tricks
    if result.adjusted:
        return result
    if result.passed_out:
        lawful = [0]
    elif contract and declarer and (tricks is not None or result.score):
        possible = [deal.vulnerable.includes(declarer)] if deal.vulnerable else [False, True]
        by_tricks = {
            taken: {for_north_south(contract.score(taken, each), declarer) for each in possible}
            for taken in (range(GRAND + 1) if tricks is None else [tricks])
        }
        if tricks is None:
            fitting = [taken for taken, own in by_tricks.items() if result.score in own]
            return result._replace(tricks=fitting[0]) if len(fitting) == 1 else result
        lawful = sorted(by_tricks[tricks])
    else:
        return result
    if result.score is None:
        return result._replace(score=lawful[0] if len(lawful) == 1 else None)
    if result.score not in lawful:
        outcome = _in_words(contract) + (f" with {plural(tricks or 0, 'trick')}" if contract else "")
        scores = " or ".join(map(str, lawful))
        faults.append(f"North-South's score is given as {result.score}, but {outcome} gives them {scores}")
    return result


def for_north_south(score: int, seat: Seat) -> int:
    """North-South's score, from that of this seat's side."""
    return -score if seat.side else score
