"""Hands to bits and back. A row that is not a hand raises, with its index."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Set, Sized
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from numbers import Real
from typing import Protocol, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bridge.batch.tables import CHUNK, Bits, chunks
from bridge.board import Board
from bridge.cards import RANKS, SHIFTS, WHOLE_DECK, CardSet, bits_of, wrong_count
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError, CardFormatError, DuplicateCardError, quote
from bridge.formats.hands.typed import read_hand
from bridge.hand import Hand, hand_of


class Rows(Protocol):
    """A list, an array or a DataFrame's column, whose rows are not yet checked."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[object]: ...
    @overload
    def __getitem__(self, place: int, /) -> object: ...
    @overload
    def __getitem__(self, place: slice, /) -> "Rows": ...


ManyDeals: TypeAlias = Bits | Iterable[Deal | Board | Rows]  # what `pack_deals` takes

# For each library's card numbers from 0 to 51, our bit numbers.
_ORDERS = {
    "openspiel": [13 * suit + rank for rank in range(13) for suit in range(4)],
    "pgx": [shift + RANKS.index(rank) for shift in SHIFTS for rank in "A23456789TJQK"],
    "ben": list(range(51, -1, -1)),
}
_NAME_THE_ORDER = 'card numbers need order="openspiel", "pgx" or "ben"'
_DOTTED_SIZE = 16
_RANK_BITS = np.zeros(256, np.uint64)
_RANK_BITS[list((RANKS + RANKS.lower()).encode())] = [1 << rank for rank in range(13)] * 2


def pack(hands: Iterable[object], order: str | None = None) -> Bits:
    """Bits from Hands, from typed hands, or from rows of 13 card numbers or 52 flags in a library's `order`."""
    if isinstance(hands, str | bytes | CardSet) or not isinstance(hands, Iterable):
        raise BridgeError("pack takes many hands; put a single one in a list")
    numbers = None if order is None else _order(order)
    packed = array("Q")
    for rows in _in_chunks(hands):
        if numbers is None:
            bits, slow = _from_text(rows), _one_hand
        else:
            bits, slow = _from_numbers(rows, numbers), partial(_one_row, numbers=numbers)
        for index in np.flatnonzero(np.bitwise_count(bits) != 13).tolist():
            bits[index] = _at_row(len(packed) + index, slow, rows[index])
        packed.frombytes(bits.tobytes())
    return np.frombuffer(packed, np.uint64)


@overload
def unpack(bits: Rows, order: None = None) -> list[Hand]: ...
@overload
def unpack(bits: Rows, order: str, *, flags: bool = False) -> NDArray[np.int8]: ...
def unpack(bits: Rows, order: str | None = None, *, flags: bool = False) -> list[Hand] | NDArray[np.int8]:
    """An array's Hands; or with `order`, rows of 13 ascending card numbers, or with `flags` of 52 zeros and ones."""
    if order is None and not flags:
        return [hand_of(each) for _, chunk in valid_chunks(bits) for each in chunk.tolist()]
    numbers = _order(order)
    rows = np.empty((len(as_rows(bits)), 52 if flags else 13), np.int8)
    for place, chunk in valid_chunks(bits):
        held = card_flags(chunk)[:, numbers]
        rows[place] = held if flags else held.nonzero()[1].reshape(-1, 13)
    return rows


def dotted(bits: Rows) -> list[str]:
    """A list of the hands of an array, each as `Hand.dotted` gives it."""
    signs = np.frombuffer(".".join([RANKS[::-1]] * 4).encode() + b"\n", np.uint8)
    texts = []
    for _, chunk in valid_chunks(bits):
        shown = np.ones((len(chunk), 4, 14), bool)
        shown[:, :, :13] = card_flags(chunk)[:, ::-1].reshape(-1, 4, 13)
        texts += (shown.reshape(-1, 56) * signs).tobytes().translate(None, b"\0").decode().split()
    return texts


def card_flags(bits: Bits) -> NDArray[np.uint8]:
    """A 0 or 1 for each of our 52 bit numbers."""
    return np.unpackbits(
        bits.astype("<u8").view(np.uint8).reshape(-1, 8), axis=1, count=52, bitorder="little"
    )


def as_rows(bits: Rows | ArrayLike) -> Rows:
    """The argument, once it is known to be an array or a list of one dimension."""
    if isinstance(bits, str | bytes | CardSet | Set | Mapping) or not isinstance(bits, Sized):
        raise BridgeError(f"expected an array of hands, as pack([hand]) gives, not one {type(bits).__name__}")
    if getattr(bits, "ndim", 1) != 1:
        raise BridgeError("bits must have one dimension, as pack gives them")
    return cast(Rows, bits)


def valid_chunks(bits: Rows | ArrayLike) -> Iterator[tuple[slice, Bits]]:
    """Each chunk of an array of bits with its place, once every row in it is known to be a hand."""
    bits = as_rows(bits)
    for place in chunks(len(bits)):
        rows = getattr(bits, "iloc", bits)[place]
        chunk = np.asarray(rows) if hasattr(rows, "dtype") and not np.ma.is_masked(rows) else None
        if chunk is not None and chunk.dtype.kind in "iu":
            chunk = chunk.astype(np.uint64, copy=False)
            if chunk.max() <= WHOLE_DECK and (np.bitwise_count(chunk) == 13).all():
                yield place, chunk
                continue
        numbers = [_at_row(index, _one_number, row) for index, row in enumerate(rows, place.start)]
        yield place, np.array(numbers, np.uint64)


def pack_deals(deals: ManyDeals) -> Bits:
    """A row of N, E, S and W for each whole deal, from such rows of bits, or from Deals or Boards."""
    if isinstance(deals, str | Deal | Board) or not isinstance(deals, Iterable):
        raise BridgeError("expected many deals; put a single one in a list")
    if isinstance(deals, np.ndarray):
        hands = deals.ravel() if deals.shape[1:] == (4,) else None
    else:
        rows = [getattr(getattr(row, "deal", row), "hands", row) for row in deals]
        is_four = all(isinstance(row, Sized) and len(row) == 4 for row in rows)
        hands = np.fromiter(chain.from_iterable(rows), object) if is_four else None
    if hands is None:
        raise BridgeError("a deal is a row of four hands: North, East, South and West")
    try:
        packed = np.concatenate(
            [np.empty(0, np.uint64), *(chunk for _, chunk in valid_chunks(hands))]
        ).reshape(-1, 4)
    except BridgeError as error:
        raise type(error)(
            re.sub(r"\d+", lambda row: f"{int(row[0]) // 4}, {SEATS[int(row[0]) % 4]}", str(error), count=1)
        ) from None
    for row in np.flatnonzero(np.bitwise_or.reduce(packed, axis=1) != WHOLE_DECK)[:1]:
        raise DuplicateCardError(f"row {row}: two hands share a card")
    return packed


def _order(name: str | None) -> list[int]:
    if name not in _ORDERS:
        raise BridgeError(f"{_NAME_THE_ORDER}, not {quote(name)}")
    return _ORDERS[name]


def _in_chunks(hands: Iterable[object]) -> Iterator[Rows]:
    shape: tuple[int, ...] = getattr(hands, "shape", ())
    if len(shape) >= 2:  # iterating over a DataFrame would give its columns
        table = cast(Rows, getattr(hands, "iloc", hands))
        return (np.asanyarray(table[place]) for place in chunks(shape[0]))
    rows = iter(hands)
    return iter(lambda: list(islice(rows, CHUNK)), [])


def _from_text(rows: Rows) -> Bits:
    """The bits of the plainly dotted rows. Any other row comes out with other than 13 bits."""
    blank = " " * _DOTTED_SIZE
    text = "".join([row if isinstance(row, str) and len(row) == _DOTTED_SIZE else blank for row in rows])
    columns = np.frombuffer(text.encode("ascii", "replace"), np.uint8).reshape(-1, _DOTTED_SIZE).T.copy()
    bits, shift = np.zeros(len(rows), np.uint64), np.full(len(rows), SHIFTS[0], np.uint8)
    for column in columns:
        bits |= _RANK_BITS.take(column) << shift
        shift -= (column == ord(".")) * np.uint8(13)
    bits[shift != 0] = 0
    return bits


def _from_numbers(rows: Rows, numbers: list[int]) -> Bits:
    """The bits of the good rows, and for the rest other than 13 bits."""
    with suppress(ValueError):  # rows of unequal length
        table = np.asarray(rows)
        if table.dtype.kind in "biuf" and table.shape[1:] in ((13,), (52,)) and not np.ma.is_masked(rows):
            values = np.array([1 << number for number in numbers], np.uint64)
            if table.shape[1] == 52:
                return np.where(
                    ((table == 0) | (table == 1)).all(axis=1), (table == 1) @ values, np.uint64(0)
                )
            good = (table >= 0) & (table < 52)
            cards = np.where(good, table, 0).astype(np.intp)
            bits: Bits = np.bitwise_or.reduce(values[cards] * (good & (cards == table)), axis=1)
            return bits
    return np.zeros(len(rows), np.uint64)


def _at_row(index: int, read: Callable[[object], int], row: object) -> int:
    try:
        bits = read(row)
        if bits.bit_count() != 13:
            raise wrong_count(bits.bit_count())
    except BridgeError as error:
        raise type(error)(f"row {index}: {error}") from None
    return bits


def _one_hand(row: object) -> int:
    if isinstance(row, CardSet):
        return row.bits
    if isinstance(row, str | bytes):
        return read_hand(row.decode(errors="replace") if isinstance(row, bytes) else row).bits
    if isinstance(row, Iterable) and row is not np.ma.masked:
        raise BridgeError(_NAME_THE_ORDER)
    raise _unusable(row, "a Hand or text")


def _one_row(row: object, numbers: list[int]) -> int:
    if isinstance(row, str | bytes | CardSet) or not isinstance(row, Iterable):
        raise _unusable(row, "a row of numbers, which order= is for")
    values = list(row)
    if len(values) == 52:
        return bits_of(
            number for number, flag in zip(numbers, values, strict=True) if _whole(flag, 1, "0 or 1")
        )
    if len(values) != 13:
        raise wrong_count(len(values))
    return bits_of(numbers[_whole(value, 51, "a card number from 0 to 51")] for value in values)


def _one_number(row: object) -> int:
    if isinstance(row, CardSet):
        return row.bits
    return _whole(row, WHOLE_DECK, "the bits of a hand, as pack gives them")


def _whole(value: object, most: int, expected: str) -> int:
    if isinstance(value, Real | np.bool_) and 0 <= cast(float, value) <= most and float(value).is_integer():
        return int(float(value))
    raise _unusable(value, expected)


def _unusable(value: object, expected: str) -> CardFormatError:
    missing = not isinstance(value, str | int) and str(value) in ("None", "nan", "<NA>", "--")
    return CardFormatError("a value is missing" if missing else f"{quote(value)} is not {expected}")
