"""The laws of play, and a table's result checked against them and its deal."""

from collections.abc import Iterator, Sequence

from bridge.board import Result
from bridge.cards import DECK, RANKS, SMALL_CARDS, WHOLE_SUIT, Card
from bridge.contracts import GRAND, Contract, Strain
from bridge.deal import SEATS, Deal, Seat, clockwise
from bridge.errors import plural

CARD_NAMES = {card: card.suit.letter + RANKS[number % 13] for number, card in enumerate(DECK)}  # such as "ST"
_NUMBERS = {card: number for number, card in enumerate(DECK)}
_SPELLINGS = {
    spelling: card
    for card, name in CARD_NAMES.items()
    for spelling in (name, name[::-1], name[0] + card.value, str(card))
}


def read_card(word: str) -> Card | None:
    """A card as records of play write it, such as "ST", "s10" or "10S"."""
    return _SPELLINGS.get(word.upper())


def opening_leader(declarer: Seat) -> Seat:
    return clockwise(declarer)[1]


def winner(trick: Sequence[Card], leader: Seat, strain: Strain) -> Seat:
    """Who wins these cards, which are in the order played."""
    best, highest = 0, CARD_NAMES[trick[0]]
    for place in range(1, len(trick)):
        name = CARD_NAMES[trick[place]]
        if RANKS.index(name[1]) > RANKS.index(highest[1]) if name[0] == highest[0] else name[0] == strain:
            best, highest = place, name
    return clockwise(leader)[best]


def turns(play: Sequence[Card], leader: Seat, strain: Strain) -> list[Seat]:
    """Who played each card, and then who is next to play."""
    seats: list[Seat] = []
    for start in range(0, len(play) + 1, 4):
        seats += clockwise(leader)
        if len(trick := play[start : start + 4]) == 4:
            leader = winner(trick, leader, strain)
    return seats[: len(play) + 1]


def checked(result: Result, deal: Deal) -> Result:
    """The result with whatever follows from its other parts, and with a fault for each part that disagrees.

    A stated contract, tricks or score stays as stated. The play stops before a card that cannot have been played.
    """
    faults = list(result.faults)
    for check in _contract, _play, _lead, _score:
        result = check(result, deal, faults)
    return result._replace(faults=tuple(dict.fromkeys(faults)))


def _in_words(contract: Contract | None) -> str:
    if not contract:
        return "a pass-out"
    return contract.partition(":")[0] + (f" by {contract.declarer}" if contract.declarer else "")


def _contract(result: Result, deal: Deal, faults: list[str]) -> Result:
    auction, stated = result.auction, result.contract
    if auction and deal.dealer and auction.dealer is not deal.dealer:
        faults.append(f"the auction begins with {auction.dealer}, but {deal.dealer} dealt")
    if not auction or not auction.finished:
        return result
    reached = auction.contract
    if (not stated and not result.passed_out) or stated in (reached, reached and reached.partition(":")[0]):
        return result._replace(contract=reached, passed_out=not reached)
    faults.append(
        f"the contract is given as {_in_words(stated)}, but the auction ends in {_in_words(reached)}"
    )
    return result


def _may_hold(deal: Deal, seat: Seat, card: Card) -> bool:
    """Whether a card is this player's, or could be: as an x, or in an unknown hand."""
    number, hand = _NUMBERS[card], deal.hands[seat.value]
    if hand is not None and hand.bits >> number & 1:
        return True
    if any(each and (each.bits ^ each.small) >> number & 1 for each in deal.hands):
        return False
    rank = number % 13
    return hand is None or bool(SMALL_CARDS >> rank & 1 and hand.small >> number - rank & WHOLE_SUIT)


def _play(result: Result, deal: Deal, faults: list[str]) -> Result:
    play, contract, declarer = result.play, result.contract, result.declarer
    if not play:
        return result
    if result.passed_out:
        faults.append("cards are played, but the board was passed out")
    seats = turns(play, opening_leader(declarer), contract.strain) if contract and declarer else []
    played: set[Card] = set()
    for place, card in enumerate(play):
        if card in played:
            cause = f"{CARD_NAMES[card]} was played already"
        elif seats and not _may_hold(deal, seats[place], card):
            cause = f"{seats[place]} does not hold {CARD_NAMES[card]}"
        else:
            played.add(card)
            continue
        faults.append(f"the play stops at trick {place // 4 + 1}: {cause}")
        play = play[:place]
        break
    if not seats:
        return result._replace(play=play)
    faults += _revokes(play, seats, deal)
    winners = seats[4 : len(play) + 1 : 4]
    won, left = sum(seat in (declarer, clockwise(seats[0])[1]) for seat in winners), GRAND - len(winners)
    if result.tricks is not None and not won <= result.tricks <= won + left:
        so_far = f" with {left} to play" if left else ""
        faults.append(f"declarer is given {plural(result.tricks, 'trick')}, but won {won}{so_far}")
    return result._replace(play=play, tricks=won if result.tricks is None and not left else result.tricks)


def _revokes(play: Sequence[Card], seats: Sequence[Seat], deal: Deal) -> Iterator[str]:
    held = [hand.bits ^ hand.small if hand else 0 for hand in deal.hands]
    numbers = [_NUMBERS[card] for card in play]
    for place, (number, seat) in enumerate(zip(numbers, seats, strict=False)):
        led, player = numbers[place - place % 4] // 13, SEATS.index(seat)
        if number // 13 != led and held[player] >> 13 * led & WHOLE_SUIT:
            yield f"{seat} revokes at trick {place // 4 + 1}, with {CARD_NAMES[play[place]]}"
        held[player] &= ~(1 << number)


def _lead(result: Result, deal: Deal, faults: list[str]) -> Result:
    lead, declarer = result.lead, result.declarer
    if not lead:
        return result._replace(lead=result.play[0]) if result.play else result
    if result.play and lead != result.play[0]:
        faults.append(
            f"the lead is given as {CARD_NAMES[lead]}, but the play begins {CARD_NAMES[result.play[0]]}"
        )
    elif declarer and not _may_hold(deal, leader := opening_leader(declarer), lead):
        faults.append(f"the lead is given as {CARD_NAMES[lead]}, which {leader} does not hold")
    return result


def _score(result: Result, deal: Deal, faults: list[str]) -> Result:
    contract, declarer, tricks = result.contract, result.declarer, result.tricks
    if result.adjusted:
        return result
    if result.passed_out:
        lawful = [0]
    elif contract and declarer and tricks is not None:
        possible = [deal.vulnerable.includes(declarer)] if deal.vulnerable else [False, True]
        lawful = sorted({for_north_south(contract.score(tricks, each), declarer) for each in possible})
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
    return -score if seat.value % 2 else score
