"""PBN 2.1 (tistis.nl/pbn): read as import format, written as export format."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bridge.cards import CardSet
from bridge.deal import SEAT_NAMES, Board, FourHands, Seat, clockwise
from bridge.errors import CardFormatError, quote
from bridge.formats import records
from bridge.formats.records import SIZE_LIMIT, Aside, Fault, Found, Lines, Record, four_hands, too_long
from bridge.formats.sightings import FEWEST

SIGNATURE = re.compile(r'^[ \t]*(?:%[ \t]*PBN|\[\s*[A-Z]\w*\s*")|\[Deal\s*"', re.MULTILINE)

_OF_THE_DEAL = "Board", "Dealer", "Vulnerable", "Deal"
_LONGEST_DEAL = 200  # characters
_PLAIN_TAG = re.compile(r'\[(\w++) "([^"\\]*+)"\]')
_TOKEN = re.compile(r'"(?P<text>(?:[^"\\]++|\\.?)*+)(?P<closed>"?)|[;{\[\]]|\w++')
_MARKUP = re.compile(r"[\[{]")


class _Tag(NamedTuple):
    line: int
    name: str
    value: str
    last: int = 0  # its last line, if it runs over several


class _Mark(Enum):
    BLANK_LINE = auto()  # which ends a game


class _Awaited(Enum):
    BRACKET = auto()
    NAME = auto()
    VALUE = auto()


def read(lines: Lines, _: Seat | None = None) -> Iterator[Found]:
    earlier: dict[str, str] = {}  # what "#" copies
    standing: dict[str, str] = {}  # what "##" gives to later games
    for game in _rejoined(_games(_Scanner(lines).tags())):
        if not isinstance(game, dict):
            yield game
            continue
        values, board_before = {}, earlier.get("Board")
        for _line, name, value, _last in game.values():
            if value.startswith("##"):
                standing[name] = value[2:]
            else:
                values[name] = earlier.get(name, "") if value == "#" else value
                standing.pop(name, None)
        values = standing | values
        earlier.update(values)
        if "Deal" in game and values["Deal"].strip() not in ("", "?"):
            board, dealer, vulnerable, deal = [values.pop(name, "") for name in _OF_THE_DEAL]
            yield Record(
                game["Deal"].line,
                partial(read_deal_string, deal),
                board,
                dealer,
                vulnerable,
                tuple(values.items()),
                range(game["Deal"].line + 1, game["Deal"].last + 1),
            )
        elif (
            "Board" in game
            and values["Board"] != board_before
            and (number := records.read_board(values["Board"]))
        ):
            yield records.no_deal(
                game["Board"].line, number
            )  # the same number again is the other table's result


def _rejoined(games: Iterable[dict[str, _Tag] | Found]) -> Iterator[dict[str, _Tag] | Found]:
    """Games that stray blank lines have cut up: before their Deal, or after every tag."""
    held: dict[str, _Tag] = {}
    is_double_spaced = True
    for game in games:
        if not isinstance(game, dict):
            yield game
        elif game:
            if ("Deal" in held and not (is_double_spaced and len(game) == 1)) or not held.keys().isdisjoint(
                game
            ):
                yield held
                held, is_double_spaced = {}, True
            held, is_double_spaced = held | game, is_double_spaced and len(game) == 1
    yield held


def _games(tags: Iterable[_Tag | _Mark | Found]) -> Iterator[dict[str, _Tag] | Found]:
    """Each game's tags by name. A game ends at a blank line, or at a second Deal."""
    game: dict[str, _Tag] = {}
    repeats: dict[str, _Tag] = {}  # tags given again after the Deal: ignored, unless another Deal claims them
    for tag in tags:
        if isinstance(tag, _Tag):
            if "Deal" not in game:
                game.setdefault(tag.name, tag)
            elif tag.name == "Deal":
                yield game
                game, repeats = repeats | {"Deal": tag}, {}
            elif repeats or (tag.name in game and game[tag.name].line <= game["Deal"].line):
                repeats.setdefault(tag.name, tag)
            else:
                game.setdefault(tag.name, tag)
        elif isinstance(tag, _Mark):
            yield game
            game, repeats = {}, {}
        else:
            yield tag
    yield game


class _Scanner:
    """Finds the tags and the ends of games among comments, auctions and tables."""

    def __init__(self, lines: Lines) -> None:
        self._source = iter(lines)
        self._again: deque[tuple[int, str]] = deque()  # lines read ahead and put back
        self._unclosed_until = 0  # no brace closes up to this line, so none need be sought twice
        self._awaited, self._name = _Awaited.BRACKET, ""

    def _next(self) -> tuple[int, str] | None:
        return self._again.popleft() if self._again else next(self._source, None)

    def tags(self) -> Iterator[_Tag | _Mark | Found]:
        again, source, outside = self._again, self._source, _Awaited.BRACKET
        while (
            entry := again.popleft() if again else next(source, None)
        ):  # _next, without a call on every line
            number, line = entry
            if plain := _PLAIN_TAG.fullmatch(line):
                self._awaited = outside
                if plain[2] != "?" or plain[1] in _OF_THE_DEAL:
                    yield _Tag(number, plain[1], plain[2])
            elif not line.strip():
                yield _Mark.BLANK_LINE
            elif line[0] in "%;":
                yield Aside([number])
            elif self._awaited is not outside or _MARKUP.search(line):
                yield from self._tokens(number, line)

    def _tokens(self, number: int, line: str) -> Iterator[_Tag | Found]:
        position, last_brace = 0, line.rfind("}")
        while (token := _TOKEN.search(line, position)) and token[0] != ";":
            position, awaited = token.end(), self._awaited
            if token[0] == "{":
                if position > last_brace:
                    yield from self._skip_comment(number, line[position:])
                    return
                start, position = position, line.index("}", position) + 1
                if position - start > FEWEST and records.COMMENT.match(line, start - 1):
                    yield Aside([number])
                continue
            self._awaited = _Awaited.NAME if token[0] == "[" else _Awaited.BRACKET
            if awaited is _Awaited.NAME and token[0].isidentifier():
                self._awaited, self._name = _Awaited.VALUE, token[0]
            elif awaited is _Awaited.VALUE and token["text"] is not None:
                value, last = (token["text"], 0) if token["closed"] else self._rest_of_value(token["text"])
                tag = _Tag(number, self._name, re.sub(r'\\(["\\])', r"\1", value), last)
                yield too_long(number, "a tag") if len(value) > SIZE_LIMIT else tag
            elif awaited is _Awaited.VALUE and self._name == "Deal":  # its quotes are lost, or curled
                end = line.find("]", position, position + _LONGEST_DEAL)
                value = line[token.start() : end if end > 0 else position + _LONGEST_DEAL]
                yield _Tag(number, "Deal", value.strip("”'’\" "))

    def _rest_of_value(self, start: str) -> tuple[str, int]:
        """A value whose quote is still open at the end of its line, and its last line."""
        parts, size, last = [start], len(start), 0
        while not parts[-1].rstrip().endswith("]") and size <= SIZE_LIMIT and (entry := self._next()):
            number, line = entry
            if line.lstrip()[:1] in ("", "["):
                self._again.appendleft(entry)
                break
            text, closed, after = line.partition('"')
            parts.append(text)
            size, last = size + len(text) + 1, number
            if closed:
                self._again.appendleft((number, f"]{after}"))
                break
        return " ".join(parts).removesuffix("]"), last

    def _skip_comment(self, opened: int, start: str) -> Iterator[Found]:
        """Pass the lines up to the closing brace. If there is none, they are read after all."""
        if opened <= self._unclosed_until:
            return
        held: list[tuple[int, str]] = []
        size = len(start)
        while size <= SIZE_LIMIT and (entry := self._next()):
            inside, closed, after = entry[1].partition("}")
            size += len(inside) + 1
            if closed and size <= SIZE_LIMIT:
                if "{" in (text := "".join(line for _, line in held) + inside) and '[Deal "' in text:
                    yield Fault(
                        opened, f"the comment from here to line {entry[0]} hides a Deal tag; is a }} missing?"
                    )
                if records.COMMENT.match("{" + start + (held[0][1].strip() if held and not start else "")):
                    yield Aside(range(opened, entry[0] + 1))
                self._again.appendleft((entry[0], "{}" + after))
                return
            held.append(entry)
        unclosed = Fault(opened, "a comment's { is never closed")
        yield too_long(opened, "a comment") if size > SIZE_LIMIT else unclosed
        self._again.extendleft(reversed(held))
        self._unclosed_until = held[-1][0] if held else opened


def read_deal_string(text: str) -> FourHands:
    """A seat, a colon and four dotted hands, clockwise."""
    seat, colon, hands = text.upper().partition(":")
    if not colon or seat.strip() not in SEAT_NAMES:
        raise CardFormatError(f'{quote(text)} does not begin with a seat, such as "N:"')
    return four_hands([dotted_holdings(hand) for hand in hands.split()], SEAT_NAMES[seat.strip()])


def dotted_holdings(hand: str) -> list[str] | None:
    """The four holdings of a hand in capitals; None for an unknown one."""
    holdings = hand.split(".")
    if len(holdings) != 4:
        if hand == "-":
            return None
        if len(holdings) != 5 or holdings.pop():  # some programs put a dot too many after a club void
            raise CardFormatError(f"{quote(hand)} is not four suits between dots")
    if hand[0] == "S":
        return [holding.removeprefix(letter) for holding, letter in zip(holdings, "SHDC", strict=True)]
    return holdings


def write(boards: Iterable[Board]) -> Iterator[str]:
    """The fifteen required tags of each deal, with CRLF line ends. An x becomes the card that it stands for."""
    yield "% PBN 2.1\r\n% EXPORT\r\n"
    for count, (deal, *_) in enumerate(boards):
        board, dealer, vulnerable = records.as_numbered(deal)
        hands = (
            CardSet(hand.bits).dotted if (hand := deal.hand(seat)) else "-" for seat in clockwise(dealer)
        )
        tags = {
            **dict.fromkeys(("Event", "Site", "Date"), "?"),
            "Board": board,
            **dict.fromkeys(("West", "North", "East", "South"), "?"),
            "Dealer": dealer.letter,
            "Vulnerable": vulnerable,
            "Deal": f"{dealer.letter}:{' '.join(hands)}",
            **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), "?"),
        }
        lines = "".join(f'[{name} "{value}"]\r\n' for name, value in tags.items())
        yield f"\r\n{lines}" if count else lines
