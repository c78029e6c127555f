"""The results of some boards, read once and kept on disk, so that a review can look across them all."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bridge.board import Board, Result
from bridge.deal import SEATS, Seat
from bridge.formats.bbo.lin import ROOMS
from bridge.formats.found import as_numbered
from bridge.play import for_north_south

Named = Iterable[tuple[str, Board]]  # each with the name of its file
SCORINGS = "imps", "matchpoints"
OPEN, CLOSED = ROOMS["o"], ROOMS["c"]
_BY_MATCHPOINTS = "MP", "MATCH", "BAM"  # as a Scoring tag begins


class Sitting(NamedTuple):
    """A board at one table. A board that has no result is given an empty one."""

    file: str
    board: Board  # without its text
    result: Result

    @property
    def room(self) -> str:
        return self.result.room.title()

    @property
    def score(self) -> int | None:
        """North-South's, if it was earned at the table. An unstated vulnerability follows the board's number."""
        result, (_, _, vulnerable) = self.result, as_numbered(self.board.deal)
        if result.adjusted:
            return None
        if result.score is None and result.contract and result.declarer and result.tricks is not None:
            made = result.contract.score(result.tricks, vulnerable.includes(result.declarer))
            return for_north_south(made, result.declarer)
        return result.score

    def names(self, side: Seat) -> list[str]:
        """Those that are known, of the side that this seat is on."""
        return [
            name for seat in SEATS[side.value % 2 :: 2] if (name := self.result.players[seat.value].strip())
        ]


class Session:
    """Every table's result; close it after use. `only` picks the boards to review, and the rest tell who played."""

    def __init__(self, boards: Named, only: Callable[[Named], Named] = iter) -> None:
        self.scorings: dict[str, None] = {}  # those that the files state, in order
        self.has_results = False
        self._rooms: set[str] = set()
        self._last = 0  # the number of the board last read
        self._store = sqlite3.connect("", check_same_thread=False)  # a temporary file
        self._store.executescript(
            "create table sittings (number, deal, is_played, sitting); create table wanted (number primary key);"
            "create index by_deal on sittings (deal); create index by_number on sittings (number)"
        )
        for _ in only(self._kept(boards)):
            self._store.execute("insert into wanted values (?)", [self._last])

    def _kept(self, boards: Named) -> Named:
        for self._last, (file, board) in enumerate(boards, 1):
            results, bare = board.results, board._replace(tags=(), pbn="")
            self.has_results |= bool(results)
            if form := dict(board.tags).get("Scoring", "").strip(" ?").upper():
                self.scorings[SCORINGS[form.startswith(_BY_MATCHPOINTS)]] = None
            for result in results or [Result()]:
                sitting = Sitting(file, bare, result._replace(play=()))
                self._rooms |= {sitting.room} & {OPEN, CLOSED}
                row = self._last, _key(sitting), bool(results), pickle.dumps(sitting)
                self._store.execute("insert into sittings values (?, ?, ?, ?)", row)
            yield file, board

    @property
    def is_match(self) -> bool:
        return self._rooms == {OPEN, CLOSED}

    def wanted(self) -> Iterator[Sitting]:
        """In the files' order. An empty one is left out if its deal has a result elsewhere."""
        return self._select(
            "number in wanted and (is_played or not exists "
            "(select 1 from sittings other where other.deal = sittings.deal and other.is_played))"
        )

    def travellers(self) -> Iterator[list[Sitting]]:
        """The results of each deal that has any."""
        for (deal,) in self._store.execute("select distinct deal from sittings where is_played"):
            yield list(self._select("deal = ? and is_played", deal))

    def traveller(self, sitting: Sitting) -> list[Sitting]:
        return list(self._select("deal = ? and is_played", _key(sitting)))

    def others(self, sitting: Sitting) -> list[Sitting]:
        """The same deal at the other tables. Another file's copy of this very result is not one of them."""
        found = self.traveller(sitting)
        if sitting in found:
            found.remove(sitting)
        return [each for each in found if each.file == sitting.file or each.result != sitting.result]

    def _select(self, condition: str, *values: str) -> Iterator[Sitting]:
        rows = self._store.execute(f"select sitting from sittings where {condition} order by rowid", values)
        return (pickle.loads(sitting) for (sitting,) in rows)

    def close(self) -> None:
        self._store.close()


def _key(sitting: Sitting) -> str:
    """What the tables of one board have in common, wherever they stand in the files."""
    deal = sitting.board.deal
    hands = [hand and hand.bits for hand in deal.hands]
    return ascii((hands, deal.board, None if any(hands) else sitting.file))
