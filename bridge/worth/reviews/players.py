"""Who is reviewed: a player, a numbered pair, or a side."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple
from unicodedata import normalize

from bridge.deal import Seat
from bridge.errors import BridgeError, listing, plural, printable, quote
from bridge.worth.reviews.sessions import CLOSED, Session, TableResult

_SIDES = {"NS": Seat.NORTH, "EW": Seat.EAST}  # each by its first seat
_ROBOT = re.compile(r"~~.*|(?:gib|robot)(?:[ _]?(?:[nesw]|\d+|\(.*\)))?")  # as BBO names them
_MOST_LISTED = 40


class Reviewee(NamedTuple):
    """One choice. `kind` and `name` are the flag and the value that ask for it."""

    kind: Literal["player", "pair", "side"]
    name: str
    is_team: bool = False  # a side of a two-room match, which sits the other way in the closed room
    names: str = ""  # of a pair's players

    @property
    def label(self) -> str:
        return f"{self.name} ({self.names})" if self.names else self.name

    @property
    def title(self) -> str:
        if self.kind == "side":
            side = "-".join(self.name)
            return f"the team that sat {side} in the open room" if self.is_team else side
        return printable(self.name if self.kind == "player" else f"pair {self.label}")

    def sides(self, played: TableResult) -> list[Seat]:
        """The first seat of each side that they are on at this table: one or none, unless a name is shared."""
        if self.kind == "side":
            has_changed_seats = self.is_team and played.room == CLOSED
            return [(Seat.EAST if (self.name == "EW") != has_changed_seats else Seat.NORTH)]
        if self.kind == "player":
            return [seat for seat in _SIDES.values() if _plain(self.name) in map(_plain, played.names(seat))]
        numbers = zip(_SIDES.items(), map(_number, played.result.pairs), strict=True)
        return [seat for (side, seat), number in numbers if number and self.name in (number, number + side)]


class Roster:
    """Who played in a session."""

    def __init__(self, session: Session) -> None:
        self._is_match, self._boards = session.is_match, 0
        self._played = Counter[str]()  # boards, by plain name
        self._spellings: dict[str, str] = {}
        self._pairs = defaultdict[str, dict[str, set[str]]](dict)  # plain names, by number and side
        self._by_direction = False  # whether each direction is numbered apart, as in a Mitchell movement
        self._shared: set[str] = set()  # numbers that sat one way at two tables of a board
        for traveller in session.travellers():
            self._add(traveller)

    def _add(self, traveller: list[TableResult]) -> None:
        names, seated = dict[str, str](), {side: set[str]() for side in _SIDES}
        for played in traveller:
            for (side, seat), number in zip(_SIDES.items(), map(_number, played.result.pairs), strict=True):
                own = {_plain(name): name for name in played.names(seat)}
                names |= own
                if number:
                    if number in seated[side] and not played.match_room:
                        self._shared.add(number)
                    seated[side].add(number)
                    self._pairs[number].setdefault(side, set()).update(own)
        self._boards += 1
        self._played.update(names.keys())
        self._spellings |= names
        if not any(each.match_room for each in traveller):  # where a team's number sits both ways
            self._by_direction |= bool(seated["NS"] & seated["EW"])

    def _is_two_pairs(self, number: str) -> bool:
        if len(self._pairs[number]) < len(_SIDES):
            return False
        one, other = self._pairs[number].values()
        return self._by_direction or bool(one and other and one.isdisjoint(other))

    @property
    def choices(self) -> list[Reviewee]:
        """The players, from those on most boards and without robots; then the pairs; then the sides."""
        people = (name for name in sorted(self._played) if not _ROBOT.fullmatch(name))
        return [
            *(
                Reviewee("player", self._spellings[name])
                for name in sorted(people, key=lambda name: -self._played[name])
            ),
            *(
                self._named(number + side)
                for number in sorted(self._pairs, key=lambda number: (_section(number), len(number), number))
                for side in (_SIDES if self._is_two_pairs(number) else [""])
            ),
            *(Reviewee("side", side, self._is_match) for side in _SIDES),
        ]

    def choose(self, player: str | None = None, pair: str | None = None, side: str | None = None) -> Reviewee:
        """Whoever is named; or else the one player who is on every board."""
        if sum(each is not None for each in (player, pair, side)) > 1:
            raise BridgeError("review a player, a pair or a side, but only one of them")
        if player is not None:
            if _plain(player) not in self._played:
                raise self._refusal(f"no player is called {quote(player)}")
            return Reviewee("player", self._spellings[_plain(player)])
        if pair is not None:
            return self._pair(pair)
        if side is not None:
            return Reviewee("side", read_side(side), self._is_match)
        if not (reviewee := self.obvious):
            always = plural(len(self._always_there()), "player")
            raise self._refusal(f"{always} sat at every board, so say whom to review")
        return reviewee

    @property
    def obvious(self) -> Reviewee | None:
        """The one player who is on every board, if there is just one."""
        always = self._always_there()
        return always[0] if len(always) == 1 else None

    def _always_there(self) -> list[Reviewee]:
        players = (each for each in self.choices if each.kind == "player")
        return [each for each in players if self._played[_plain(each.name)] == self._boards]

    def _named(self, name: str) -> Reviewee:
        """The pair of this number, with any direction."""
        seated = (
            (number, side, names) for number, sides in self._pairs.items() for side, names in sides.items()
        )
        own = sorted(
            {each for number, side, names in seated if name in (number, number + side) for each in names}
        )
        return Reviewee(
            "pair", name, names=" & ".join(map(self._spellings.__getitem__, own)) if len(own) <= 2 else ""
        )

    def _called(self, name: str) -> list[str]:
        """The pairs that a number, with any direction, could mean."""
        if name in self._pairs:
            return [name + side for side in _SIDES] if self._is_two_pairs(name) else [name]
        if name[-2:] in self._pairs.get(name[:-2], ()):
            return [name]
        return [name + side for side in _SIDES if name + side in self._pairs]

    def _pair(self, text: str) -> Reviewee:
        name, sections = _number(text), sorted(set(map(_section, self._pairs)) - {""})
        found = self._called(name) or [each for section in sections for each in self._called(section + name)]
        if not found:
            raise self._refusal(f"there is no pair {quote(text)}")
        if len(found) > 1:
            choices = printable(listing((self._named(each).label for each in found), "or"))
            whose = "sections" if len(set(map(_section, found))) > 1 else "directions"
            raise BridgeError(f"different {whose} each have a pair {printable(name)}; write {choices}")
        if {found[0], found[0][:-2]} & self._shared:
            raise self._refusal(f"two tables of one board have a pair {printable(name)}, so choose a player")
        return self._named(found[0])

    def _refusal(self, cause: str) -> BridgeError:
        names = defaultdict[str, list[str]](list)
        for each in self.choices:
            names[each.kind].append(quote(each.name) if each.kind == "player" else printable(each.label))
        lines = (f"  --{kind} {_some(names[kind])}" for kind in names)
        teams = " (the teams, as they sat in the open room)" if self._is_match else ""
        return BridgeError("\n".join([f"{cause}. The choices are:", *lines]) + teams)


def read_side(text: str) -> str:
    letters = re.sub(r"ORTH|OUTH|AST|EST|[\W_]", "", text.upper())
    if letters not in _SIDES:
        raise BridgeError(f"{quote(text)} is not a side; write NS or EW")
    return letters


def _some(names: Iterable[str]) -> str:
    every = list(names)
    more = [f"{len(every) - _MOST_LISTED:,} more"] if len(every) > _MOST_LISTED else []
    return listing(every[:_MOST_LISTED] + more, "or")


def _plain(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def _number(text: str) -> str:
    """A pair's number in one spelling: "07", "7 n-s" and "NS7" become 7, 7NS and 7NS."""
    plain = re.sub(r"\s|(?<=[NE])[-/](?=[SW])", "", text.upper())
    return re.sub(r"^(?:(NS|EW)|([A-Z]+|.*:))?0*(\d+)", r"\2\3\1", plain)


def _section(number: str) -> str:
    """The A of A7."""
    return found[0] if (found := re.match(r".*:|[A-Z]+(?=\d)", number)) else ""
