"""The stream's plainly written hands, a block at a time. What is not plain is left to the caller."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from bridge.batch.tables import Bits, tables_of
from bridge.rules import Method
from bridge.stream.spellings import spellings
from bridge.units import as_points

_FEED, _DOT = b"\n."
_DOT_LINE = _FEED + (_DOT << 8)
_GAP = "\1"  # stands among the answers for a part that is not plain
_PADDING = 3  # line feeds put before the text, so that every word has three bytes before its last
# Views of the text that line up, for each byte that may end a word, the bytes around it.
_THIRD_BEFORE, _SECOND_BEFORE, _BEFORE, _LAST, _AFTER = (slice(n, n - 4 or None) for n in range(5))

# Once glibc has freed a block this large it keeps smaller ones for reuse, where it would hand every temporary back to
# the system and fault it in again (M_MMAP_THRESHOLD in mallopt(3)). That nearly halves a large stream's time.
np.empty(1 << 23, np.uint8)


@cache
def _card_table(lenient: bool) -> Bits:
    """Each card's bit, by the last two bytes of its name."""
    table = np.zeros(1 << 16, np.uint64)
    for name, number in spellings(lenient).items():
        if name.isascii():
            table[int.from_bytes(name[-2:].encode(), "little")] = 1 << number
    return table


class Block:
    """Text that starts a hand and ends with a dot line, cut into parts at each line that is exactly a dot."""

    def __init__(self, text: str, lenient: bool) -> None:
        self._data = ("\n" * _PADDING + text).encode()
        data = np.frombuffer(self._data, np.uint8)
        self._feeds = feeds = data == _FEED
        gap = feeds | (data == ord(" ")) | (data == ord(",")) | (data == ord("\t"))
        # Byte-wide operations cost next to nothing, so the form of each word is checked before any is picked out.
        last, face = data[_LAST], data[_BEFORE]
        zero, dot = face == ord("0"), last == _DOT
        whole = zero & (data[_SECOND_BEFORE] == ord("1")) & gap[_THIRD_BEFORE]  # a ten
        whole |= gap[_SECOND_BEFORE] & ~(zero | dot)  # any other card
        whole |= dot & feeds[_BEFORE] & feeds[_AFTER]  # a dot line
        pairs = (last * whole.view(np.uint8)).astype(np.uint16)
        pairs <<= 8
        pairs |= face  # each word's last two bytes: "KS", or "0S" for "10S"; no card's if it is not whole
        ends = np.flatnonzero(gap[_AFTER] > gap[_LAST])  # a gap after what is not one
        words = pairs.take(ends, mode="wrap")
        dots = np.flatnonzero(words == _DOT_LINE)
        firsts = np.concatenate(([0], dots[:-1] + 1))
        self._bits = np.bitwise_or.reduceat(_card_table(lenient).take(words, mode="wrap"), firsts)
        self._plain = (dots - firsts == 13) & (np.bitwise_count(self._bits) == 13)
        self._edges = np.concatenate(([0], ends[dots] + len(".\n"))) + _PADDING
        self.size, self.lines = len(dots), int(np.count_nonzero(feeds)) - _PADDING

    def others(self) -> Iterator[tuple[int, int, str]]:
        """Each part that is not one plain hand: its index, the number of lines before it, and its text."""
        lines = start = 0
        for index in np.flatnonzero(~self._plain).tolist():
            begin, end = self._edges[index : index + 2].tolist()
            lines += int(np.count_nonzero(self._feeds[start:begin]))
            start = begin
            yield index, lines - _PADDING, self._data[begin:end].decode()

    def answers(self, method: Method, form: str, first: int, others: dict[int, str]) -> str:
        """`form` filled in for each plain hand, numbered from `first`, with the `others`' answers in their places."""
        hands = np.ones(self.size, np.int64)
        hands[list(others)] = [answers.count("\n") for answers in others.values()]
        numbers = hands.cumsum() + (first - 1)
        before, between, after = form.split("{}")
        tables = tables_of(method)
        values, places = np.unique(tables.units(self._bits * self._plain), return_inverse=True)
        tails = np.array(
            [f"{between}{as_points(value, tables.scale)}{after}" for value in values.tolist()], "S"
        )
        digits = len(str(numbers[-1]))
        rows = np.empty((self.size, len(before) + digits + tails.itemsize), np.uint8)  # padded with NULs
        rows[:, : len(before)] = list(before.encode())
        for column in range(len(before) + digits - 1, len(before) - 1, -1):
            higher = numbers // 10
            rows[:, column] = (numbers - higher * 10 + ord("0")) * (numbers > 0)
            numbers = higher
        rows[:, -tails.itemsize :] = tails.take(places).view(np.uint8).reshape(self.size, -1)
        rows[~self._plain] = [ord(_GAP)] + [0] * (rows.shape[1] - 1)
        runs = rows.tobytes().replace(b"\0", b"").decode().split(_GAP)
        return "".join([text for pair in zip(runs, [*others.values(), ""], strict=True) for text in pair])
