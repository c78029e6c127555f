"""The results of some boards, read once and kept on disk, so that a review can look across them all."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from bridge.board import Board, Named, Result
from bridge.deal import SEATS, Seat
from bridge.errors import BridgeError
from bridge.formats.bbo.lin import ROOMS
from bridge.formats.pbn.games import scoring_of
from bridge.formats.pbn.results import results_of
from bridge.play import for_north_south

SCORINGS = "imps", "matchpoints"
OPEN, CLOSED = ROOMS["o"], ROOMS["c"]
_BY_MATCHPOINTS = "MP", "MATCH", "BAM"  # as a Scoring tag begins
_OCCASION = "Event", "Date"
_PLACE = "Site", "Date", "Section", "Round", "Table"  # tags that tell tables apart, where names do not

# `met` is the number of the last board that had this result, so that each copy is matched with a row of its own.
_TABLES = """
    create table results (deal, outcome, calls, cards, room, teams, score, is_played, pickled, met, is_wanted);
    create index by_deal on results (deal);
    create index by_outcome on results (outcome, met)"""
_INSERT = """
    insert into results
    values (:deal, :outcome, :calls, :cards, :room, :teams, :score, :is_played, :pickled, :number, 0)"""
# A copy may lack the room, or stop earlier in the calls or the cards.
_ORIGINAL = """
    select rowid from results where outcome = :outcome and met < :before and (room = :room or '' in (room, :room))
    and 1 in (instr(calls, :calls), instr(:calls, calls)) and 1 in (instr(cards, :cards), instr(:cards, cards))"""
_MET_AGAIN = "update results set met = :number where rowid = :original"
_KEEP_FULLER = """
    update results set calls = :calls, cards = :cards, room = :room, pickled = :pickled
    where rowid = :original and length(:calls || :cards || :room) > length(calls || cards || room)"""
_SCORES = """
    create table scores as select deal, room, teams, score, count(*) as tables from results where is_played
    group by deal, room, teams, score;
    create index scores_by_deal on scores (deal)"""


class TableResult(NamedTuple):
    """A board at one table. A board that has no result is given an empty one."""

    file: str
    board: Board  # without its text, and with only the _OCCASION among its tags
    result: Result

    @property
    def room(self) -> str:
        return self.result.room.title()

    @property
    def match_room(self) -> str:
        """Open, Closed, or else empty."""
        return self.room if self.room in (OPEN, CLOSED) else ""

    @property
    def teams(self) -> str:
        """What the two rooms of one match have in common, where the file has several matches."""
        return ascii(sorted(self.result.pairs)) if self.match_room else ""

    @property
    def deal_key(self) -> str:
        """What the tables of one board have in common, wherever they stand in the files."""
        hands = [hand and hand.bits for hand in self.board.deal.hands]
        return ascii((hands, self.board.deal.board, None if any(hands) else self.file))

    @property
    def score(self) -> int | None:
        """North-South's, if it was earned at the table. An unstated vulnerability follows the board's number."""
        result, (_, _, vulnerable) = self.result, self.board.deal.numbered()
        if result.adjusted:
            return None
        if result.score is None and result.contract and result.declarer and result.tricks is not None:
            made = result.contract.score(result.tricks, vulnerable.includes(result.declarer))
            return for_north_south(made, result.declarer)
        return result.score

    def names(self, side: Seat) -> list[str]:
        """Those that are known, of the side that this seat is on."""
        return [name for seat in SEATS[side.side :: 2] if (name := self.result.players[seat.value].strip())]


class Session:
    """Every table's result, once; close it after use.

    `only` picks the boards to review, and the rest tell who played.
    """

    def __init__(self, boards: Named, only: Callable[[Named], Named] = iter) -> None:
        self.scorings: dict[str, None] = {}  # those that the files state, in order
        self.has_results = self.has_play = False
        self.copies = 0  # results that were met again, and are left out
        self._rooms: set[str] = set()
        self._latest: list[int] = []  # the rows of the board last read
        self._store = sqlite3.connect("", check_same_thread=False)  # a temporary file
        with _storing():
            self._store.executescript(_TABLES)
            for _ in only(self._kept(boards)):
                self._store.executemany("update results set is_wanted = 1 where rowid = ?", zip(self._latest))
            self._store.executescript(_SCORES)

    def _kept(self, boards: Named) -> Named:
        first_of_file, last_file, last_position = 0, None, 0
        for number, (file, board) in enumerate(boards):
            if file != last_file or board.deal.position <= last_position:  # two files may have one name
                first_of_file = number
            last_file, last_position = file, board.deal.position
            results, tags = results_of(board, name_sections=True), dict(board.tags)
            bare = board._replace(tags=tuple(each for each in board.tags if each[0] in _OCCASION), pbn="")
            self.has_play |= any(each.play for each in results)
            self.has_results |= bool(results)
            if form := scoring_of(board).upper():
                self.scorings[SCORINGS[form.startswith(_BY_MATCHPOINTS)]] = None
            self._latest = [
                self._add(TableResult(file, bare, result), tags, number, first_of_file)
                for result in results or [Result()]
            ]
            yield file, board

    def _add(self, played: TableResult, tags: dict[str, str], number: int, first_of_file: int) -> int:
        """Keep a result of the board with this `number`, unless it is a copy of an earlier one. Gives its row."""
        result = played.result
        self._rooms |= {played.room} & {OPEN, CLOSED}
        names = [name.strip().casefold() for name in result.players]
        has_four_names = len(set(names) - {""}) == len(SEATS)
        place = played.room, result.pairs, [tags.get(name, "").strip(" ?.") for name in _PLACE]
        outcome = result.contract, result.tricks, played.score, result.adjusted
        row = {
            "deal": played.deal_key,
            "outcome": ascii((played.deal_key, names, has_four_names or place, outcome)),
            "calls": " ".join(result.auction.calls) if result.auction else "",
            "cards": " ".join(map(str, result.play or filter(None, [result.lead]))),
            "room": played.match_room,
            "teams": played.teams,
            "score": played.score,
            "is_played": result != Result(),
            "pickled": pickle.dumps(played),
            "number": number,
            # Where nothing says who sat there, two results of one file are two tables.
            "before": number if has_four_names or all(result.pairs) else first_of_file,
        }
        if original := self._store.execute(_ORIGINAL, row).fetchone():
            self.copies += result != Result()
            for change in _MET_AGAIN, _KEEP_FULLER:
                self._store.execute(change, row | {"original": original[0]})
            return int(original[0])
        return self._store.execute(_INSERT, row).lastrowid or 0

    @property
    def is_match(self) -> bool:
        return self._rooms == {OPEN, CLOSED}

    def wanted(self) -> Iterator[TableResult]:
        """In the files' order. An empty one is left out if its deal has a result elsewhere."""
        return self._select("is_wanted and (is_played or deal not in (select deal from scores))")

    def travellers(self) -> Iterator[list[TableResult]]:
        """The results of each deal that has any."""
        for (deal,) in self._rows("select distinct deal from scores"):
            yield list(self._select("deal = ? and is_played", deal))

    def others(self, played: TableResult) -> Counter[tuple[str, int | None]]:
        """How many of the deal's other tables have each `match_room` and North-South score.

        In a match among several, only its own other room counts.
        """
        every = list(
            self._rows("select teams, room, score, tables from scores where deal = ?", played.deal_key)
        )
        of_match = [each for each in every if played.teams and each[0] == played.teams]
        tables = Counter[tuple[str, int | None]]()
        for _, room, score, count in of_match if len(of_match) > 1 else every:
            tables[room, score] += count
        return tables - Counter([(played.match_room, played.score)])

    def _select(self, condition: str, *values: str) -> Iterator[TableResult]:
        rows = self._rows(f"select pickled from results where {condition} order by rowid", *values)
        return (pickle.loads(pickled) for (pickled,) in rows)

    def _rows(self, query: str, *values: str) -> Iterator[Any]:
        with _storing():  # "yield from" would close the cursor, which fails once the store is closed
            for row in self._store.execute(query, values):  # noqa: UP028
                yield row

    def close(self) -> None:
        self._store.close()


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise BridgeError(
            f"the review's temporary file cannot be written ({error}); free some disk space, or review fewer boards"
        ) from None
