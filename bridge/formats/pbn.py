"""PBN 2.1 (tistis.nl/pbn): read as import format, written as export format."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial

from bridge.cards import CardSet
from bridge.deal import SEAT_NAMES, Deal, Hands, clockwise
from bridge.errors import CardFormatError, quote
from bridge.formats.records import (
    SIZE_LIMIT,
    Fault,
    Found,
    Lines,
    Note,
    Record,
    as_numbered,
    four_hands,
    read_board,
    read_vulnerable,
    too_long,
)

SIGNATURE = re.compile(r'^[ \t]*(?:%[ \t]*PBN|\[\s*[A-Z]\w*\s*")|\[Deal\s*"', re.MULTILINE)

_WANTED = "Board", "Dealer", "Vulnerable", "Deal"
_PLAIN_TAG = re.compile(r'\[(\w++) "([^"\\]*+)"\]')
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.?)*+)("?)|[;{\[\]]|\w++')
_MARKUP = re.compile(r"[\[{]")
_Tag = tuple[int, str, str]  # line, name, value; no name for the end of a game


def read(lines: Lines) -> Iterator[Found]:
    game: dict[str, _Tag] = {}
    earlier: dict[str, str] = {}  # what "#" copies
    standing: dict[str, str] = {}  # what "##" gives to later games

    def finish() -> Iterator[Record]:
        values = {}
        for _, name, value in game.values():
            if value.startswith("##"):
                standing[name] = value[2:]
            else:
                values[name] = earlier.get(name, "") if value == "#" else value
                standing.pop(name, None)
        values = standing | values
        earlier.update(values)
        if "Deal" in game and values["Deal"].strip() not in ("", "?"):
            yield Record(
                game["Deal"][0],
                partial(read_deal_string, values["Deal"]),
                read_board(values.get("Board", "")),
                SEAT_NAMES.get(values.get("Dealer", "").strip().upper()),
                read_vulnerable(values.get("Vulnerable", "")),
            )
        game.clear()

    following: dict[str, _Tag] = {}  # tags repeated after the Deal: ignored, unless another Deal claims them
    for tag in _Scanner(lines).tags():
        if isinstance(tag, Fault | Note):
            yield tag
            continue
        name = tag[1]
        if not name or (name == "Deal" and name in game):
            yield from finish()
            game.update(following | {name: tag} if name else {})
            following = {}
        elif "Deal" in game and (following or (name in game and game[name][0] <= game["Deal"][0])):
            following.setdefault(name, tag)
        else:
            game.setdefault(name, tag)
    yield from finish()


class _Scanner:
    """Finds the wanted tags and the ends of games among comments, auctions and tables."""

    def __init__(self, lines: Lines) -> None:
        self._source = iter(lines)
        self._again: deque[tuple[int, str]] = deque()  # lines read ahead and put back
        self._unclosed_until = 0  # no brace closes up to this line, so none need be sought twice
        self._name: str | None = None  # inside a tag: its name, once seen

    def _next(self) -> tuple[int, str] | None:
        return self._again.popleft() if self._again else next(self._source, None)

    def tags(self) -> Iterator[_Tag | Fault | Note]:
        again, source = self._again, self._source
        while (
            entry := again.popleft() if again else next(source, None)
        ):  # _next, without the call on every line
            number, line = entry
            if plain := _PLAIN_TAG.fullmatch(line):
                self._name = None
                if plain[1] in _WANTED:
                    yield number, plain[1], plain[2]
            elif not line.strip():
                yield number, "", ""
            elif line[0] != "%" and (self._name is not None or _MARKUP.search(line)):
                yield from self._tokens(number, line)

    def _tokens(self, number: int, line: str) -> Iterator[_Tag | Fault | Note]:
        position, last_brace = 0, line.rfind("}")
        while (token := _TOKEN.search(line, position)) and token[0] != ";":
            position, name = token.end(), self._name
            if token[0] == "{":
                if position > last_brace:
                    yield from self._skip_comment(number, line[position:])
                    return
                position = line.index("}", position) + 1
            elif name == "":
                self._name = token[0] if token[0].isidentifier() else None
            else:
                self._name = "" if token[0] == "[" else None
                if name and token[1] is not None:
                    value = token[1] if token[2] else self._rest_of_value(token[1])
                    if len(value) > SIZE_LIMIT:
                        yield too_long(number, "a tag")
                    elif name in _WANTED:
                        yield number, name, re.sub(r'\\(["\\])', r"\1", value)
                elif name == "Deal":  # its quotes are lost, or a word processor has curled them
                    yield number, name, line[token.start() :].partition("]")[0].strip("”'’\" ")

    def _rest_of_value(self, start: str) -> str:
        """A value whose quote is still open at the end of its line."""
        parts, size = [start], len(start)
        while not parts[-1].rstrip().endswith("]") and size <= SIZE_LIMIT and (entry := self._next()):
            number, line = entry
            if line.lstrip()[:1] in ("", "["):
                self._again.appendleft(entry)
                break
            text, closed, after = line.partition('"')
            parts.append(text)
            size += len(text) + 1
            if closed:
                self._again.appendleft((number, f"]{after}"))
                break
        return " ".join(parts).removesuffix("]")

    def _skip_comment(self, opened: int, start: str) -> Iterator[Fault | Note]:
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
                    yield Note(
                        f"the comment from line {opened} to {entry[0]} hides a Deal tag; is a }} missing?"
                    )
                self._again.appendleft((entry[0], "{}" + after))
                return
            held.append(entry)
        yield (
            too_long(opened, "a comment")
            if size > SIZE_LIMIT
            else Fault(opened, "a comment's { is never closed")
        )
        self._again.extendleft(reversed(held))
        self._unclosed_until = held[-1][0] if held else opened


def read_deal_string(text: str) -> Hands:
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


def write(deals: Iterable[Deal]) -> Iterator[str]:
    """The fifteen required tags of each deal, with CRLF line ends. An x becomes the card that it stands for."""
    yield "% PBN 2.1\r\n% EXPORT\r\n"
    for count, deal in enumerate(deals):
        board, dealer, vulnerable = as_numbered(deal)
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
        yield "\r\n" * bool(count) + "".join(f'[{name} "{value}"]\r\n' for name, value in tags.items())
