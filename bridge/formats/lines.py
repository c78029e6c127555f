"""Typed hands, one after another."""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from bridge.cards import SHIFTS, WHOLE_SUIT
from bridge.errors import BridgeError
from bridge.formats.typed import is_one_suit, read_hand
from bridge.hand import Hand

Line = tuple[int, str]
_ONE_SUIT = {WHOLE_SUIT << shift for shift in SHIFTS}
_LONGEST_RUN = 400  # of one-suit lines, held to see where their hands begin


def hands_by_line(groups: Iterable[list[str]]) -> Iterator[list[Hand | BridgeError]]:
    """For each group of lines, the hands that it completes; for a bad one, an error that names its lines."""
    run: list[Line] = []  # lines of one suit each, not yet placed in a hand
    numbers = count(1)
    for lines in groups:
        yield [hand for line in lines for hand in _take(run, next(numbers), line)]
    yield list(_untangle(run))


def _take(run: list[Line], number: int, line: str) -> Iterator[Hand | BridgeError]:
    if not line.strip():
        if len(run) >= 4:
            yield from _untangle(run)
        return
    alone = _read([(number, line)])
    if (isinstance(alone, Hand) and alone.bits not in _ONE_SUIT) or not is_one_suit(line):
        yield from _untangle(run)
        yield alone
        return
    run.append((number, line))
    if (len(run) == 4 and _four_lines(run)) or len(run) == _LONGEST_RUN:
        yield from _untangle(run)


def _untangle(run: list[Line]) -> Iterator[Hand | BridgeError]:
    """Empty a run. If it comes in fours, a bad hand is four lines, else one."""
    while run:
        in_fours = len(run) % 4 == 0 and _evenly_spaced(run[:4])
        whole_suit = isinstance(_read(run[:1]), Hand)
        size = 4 if _four_lines(run) or (in_fours and not whole_suit) else 1
        yield _read(run[:size])
        del run[:size]


def _evenly_spaced(lines: list[Line]) -> bool:
    return len({after[0] - before[0] for before, after in pairwise(lines)}) == 1


def _four_lines(run: list[Line]) -> Hand | None:
    hand = _read(run[:4]) if len(run) >= 4 and _evenly_spaced(run[:4]) else None
    return hand if isinstance(hand, Hand) else None


def _read(lines: list[Line]) -> Hand | BridgeError:
    try:
        return read_hand("\n".join(line for _, line in lines))
    except BridgeError as error:
        place = f"line {lines[0][0]}" if len(lines) == 1 else f"lines {lines[0][0]}-{lines[-1][0]}"
        return type(error)(f"{place}: {error}")
