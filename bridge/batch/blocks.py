"""The stream's plainly written hands, a block at a time. What is not plain is left to the caller."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import tables_of
from bridge.rules import Method

_FEED, _DOT = b"\n."
_DOT_LINE = _FEED + (_DOT << 8)
_GAP = "\1"


def card_table(spellings: dict[str, int]) -> NDArray[np.uint64]:
    """Each card's bit, by the last two bytes of its name."""
    table = np.zeros(1 << 16, np.uint64)
    for name, number in spellings.items():
        if name.isascii():
            table[int.from_bytes(name[-2:].encode(), "little")] = 1 << number
    return table


class Block:
    """Text that starts a hand and ends with a dot line, cut into parts at each line that is exactly a dot."""

    def __init__(self, text: str, cards: NDArray[np.uint64]) -> None:
        self._data = ("\n\n\n" + text).encode()
        data = np.frombuffer(self._data, np.uint8)
        self._feeds = feeds = data == _FEED
        gap = feeds | (data == ord(" ")) | (data == ord(",")) | (data == ord("\t"))
        # Byte-wide operations cost next to nothing, so the form of each word is checked before any is picked out.
        last, face = data[3:-1], data[2:-2]
        zero, dot = face == ord("0"), last == _DOT
        whole = zero & (data[1:-3] == ord("1")) & gap[:-4]
        whole |= gap[1:-3] > (zero | dot)
        whole |= dot & feeds[2:-2] & feeds[4:]
        pairs = (last * whole.view(np.uint8)).astype(np.uint16)
        pairs <<= 8
        pairs |= face
        ends = np.flatnonzero(gap[4:] > gap[3:-1])
        words = pairs.take(ends, mode="wrap")
        dots = np.flatnonzero(words == _DOT_LINE)
        firsts = np.concatenate(([0], dots[:-1] + 1))
        self._bits = np.bitwise_or.reduceat(cards.take(words, mode="wrap"), firsts)
        self._plain = (dots - firsts == 13) & (np.bitwise_count(self._bits) == 13)
        self._edges = np.concatenate(([3], ends[dots] + 5))
        self.size, self.lines = len(dots), int(np.count_nonzero(feeds)) - 3

    def others(self) -> Iterator[tuple[int, int, str]]:
        """Each part that is not one plain hand: its index, the number of lines before it, and its text."""
        lines = start = 0
        for index in np.flatnonzero(~self._plain).tolist():
            begin, end = self._edges[index : index + 2].tolist()
            lines += int(np.count_nonzero(self._feeds[start:begin]))
            start = begin
            yield index, lines - 3, self._data[begin:end].decode()

    def answers(self, method: Method, form: str, first: int, others: dict[int, str]) -> str:
        """`form` filled in for each plain hand, numbered from `first`, with the `others`' answers in their places."""
        hands = np.ones(self.size, np.int64)
        hands[list(others)] = [answers.count("\n") for answers in others.values()]
        numbers = hands.cumsum() + (first - 1)
        before, between, after = form.split("{}")
        values, places = np.unique(tables_of(method).units(self._bits * self._plain), return_inverse=True)
        tails = np.array([f"{between}{method._points(value)}{after}" for value in values.tolist()], "S")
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
