"""PBN's Auction and Play sections. Each is read as far as it is sound, and its damage is added to `faults`."""

import re
from collections.abc import Container

from bridge.auction import ALL_PASS, Auction, Call
from bridge.cards import Card
from bridge.contracts import Strain
from bridge.deal import SEAT_NAMES, Seat
from bridge.errors import BridgeError, quote
from bridge.formats.pbn.sections import Game, Section
from bridge.play import read_card, winning_place

_WORD = re.compile(r"=\d+=|\$\d+|\^[A-Za-z]|[!?]+|[*+]|(?i:all\s+pass)|[^\s=$!?*+]+|\S")
_MARKS = "$^!?"  # begin annotations and irregularities, which are no part of a call or card
_OUT_OF_TURN = "^L"  # stands before a lead
_SKIPPED, _END, TO_COME = "-", "*", "+"


def words_of(section: Section) -> list[str]:
    """Its calls or cards, and references to notes, without the signs that end it."""
    text = " ".join([each.text for each in section.words])
    if text.replace(" ", "").isalnum() and "all" not in text.lower():
        return text.split()
    marked = _WORD.findall(re.sub(r"(?i)\^S", " Pass ", text))  # a turn that was skipped
    words = [word for word in marked if word[0] not in _MARKS or word.upper() == _OUT_OF_TURN]
    while words and words[-1] in (_SKIPPED, _END, TO_COME):
        words.pop()
    return words


def first_caller(section: Section) -> Seat | None:
    """The dealer by an Auction tag, whose section has a - for each seat before the dealer."""
    seat, words = SEAT_NAMES.get(section.value.strip().upper()), words_of(section)
    skipped = next((place for place, word in enumerate(words) if word != _SKIPPED), 0)
    return seat and seat.turned(skipped)


def read_auction(
    game: Game, dealer: Seat | None, unalerted: Container[str], faults: list[str]
) -> Auction | None:
    """A call with a note is alerted, unless the note's number is among the `unalerted`."""
    section = game["Auction"]
    words = words_of(section)
    if not words:
        return None
    if not (dealer := first_caller(section) or dealer):
        faults.append(
            f"the auction is left out: {quote(section.value)} is not a seat, and no dealer is given"
        )
        return None
    notes = (game["Play"].notes if "Play" in game else {}) | section.notes  # some programs put all notes last
    calls: list[Call | str] = []
    try:
        for word in words:
            if word[0] != "=" or word == "=" or not calls:
                calls += [word] if calls or word != _SKIPPED else []
            elif not re.fullmatch(ALL_PASS, calls[-1]):
                call, number = Call(calls[-1]), word.strip("=")
                explanation = "; ".join(filter(None, [call.explanation, notes.get(number)]))
                calls[-1] = Call(call, number not in unalerted, explanation)
        return Auction(calls, dealer)
    except BridgeError:
        return _sound_part(calls, dealer, faults)


def _sound_part(calls: list[Call | str], dealer: Seat, faults: list[str]) -> Auction | None:
    auction = Auction((), dealer)
    try:
        for call in calls:
            auction = Auction([*auction.calls, call], dealer)
    except BridgeError as cause:
        faults.append(f"the auction is damaged: {cause}")
    return auction if auction.calls else None


def read_play(
    section: Section, leader: Seat | None, strain: Strain | None, faults: list[str]
) -> tuple[Card, ...]:
    """The cards in the order played. The section has them by seat, so the order rests on each trick's winner."""
    words = [word for word in words_of(section) if word[0] != "="]
    given = len(words) - words.count(_SKIPPED) - words.count(TO_COME)
    if not given:
        return ()
    if not (first := SEAT_NAMES.get(section.value.strip().upper(), leader)):
        faults.append(f"the play is left out: {quote(section.value)} is not a seat")
        return ()
    if leader and leader is not first:
        faults.append(f"the Play tag has {first} on lead, but {leader} is on declarer's left")
    turn = ((leader or first).value - first.value) % 4  # the column of the player on lead
    play, cause = list[Card](), ""
    if _OUT_OF_TURN in (capitals := [word.upper() for word in words]):
        words = words[: capitals.index(_OUT_OF_TURN) // 4 * 4] + [_OUT_OF_TURN] * 4
    words += [_SKIPPED] * 4
    while not cause:
        start = len(play)
        for word in words[start + turn : start + 4] + words[start : start + turn]:
            if not (card := read_card(word)):
                cause = "a card is missing" if word in (_SKIPPED, TO_COME) else f"{quote(word)} is not a card"
                cause = "it has a lead out of turn" if word == _OUT_OF_TURN else cause
                break
            play.append(card)
        else:
            if strain:
                turn = (turn + winning_place(play[start:], strain)) % 4
            else:
                cause = "with no contract, the order of the cards is unknown"
    if len(play) < given:
        faults.append(f"the play stops at trick {len(play) // 4 + 1}: {cause}")
    return tuple(play)
