"""BBO handviewer links, and the same fields in forums and saved pages. Nothing is downloaded."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from urllib.parse import parse_qsl, unquote

from bridge.board import Result
from bridge.contracts import Contract
from bridge.deal import SEAT_NAMES, SEATS, FourHands, Seat, Vulnerability
from bridge.errors import BridgeError
from bridge.formats.bbo import lin
from bridge.formats.bbo.page import ListedResult, Page
from bridge.formats.bbo.table import TableRecord
from bridge.formats.played import with_results
from bridge.formats.records import Fault, Found, Lines, Record, four_hands

SIGNATURE = re.compile(r"handviewer\.html\?|[?&]lin=", re.IGNORECASE)
_EMBEDDED = re.compile(
    r"hv_popuplin\(\s*'(?P<lin>(?:[^'\\]|\\.)*+)|\[hv=(?P<forum>[^\]]*+)|\{ghand\s(?P<blog>[^}]*+)"
    r"|(?:handviewer\.html\?|[?&](?=lin=))(?P<query>(?:(?!https?://)[^\"<>])*+)",  # a pasted link may hold spaces
    re.IGNORECASE,
)
# A shortened link, alone on the first line.
_SHORT = re.compile(r"\A\s*+(?:https?://)?tinyurl\.bridgebase\.com/\S*+[ \t]*+(?![^\r\n])", re.IGNORECASE)
IN_TEXT = re.compile(
    rf"{SIGNATURE.pattern}|{_SHORT.pattern}|hv_popuplin\(\s*'|\[hv=|\{{ghand\s", re.IGNORECASE
)
_ALONE = re.compile(r"\s*https?://[^\s\"<>]*(?:(?!https?://)[^<])*[^\s\"<>]\s*")  # it may then hold > and "
_LONGEST_NOTE = 40  # lines
_CONTRACT = re.compile(r"(?i)-([1-7](?:NT?|[SHDC]))(X{0,2})([NESW])")  # in place of an auction
_LONG = 'the long one with "lin=" in it'


def is_link(text: str) -> bool:
    return bool(
        re.match(r"\s*(https?://|www\.)", text, re.IGNORECASE) or SIGNATURE.search(text) or _SHORT.match(text)
    )


def whole_lines(lines: Lines) -> Lines:
    """The lines, with a link whose note in braces runs over several joined into its first."""
    source = iter(lines)
    for number, line in source:
        more: list[tuple[int, str]] = []
        if (
            line.rfind("{") > line.rfind("}")
            and (link := SIGNATURE.search(line))
            and link.start() < line.rfind("{")
        ):
            for entry in islice(source, _LONGEST_NOTE):
                more.append(entry)
                if "}" in entry[1] or SIGNATURE.search(entry[1]):
                    break
            if more and "}" in SIGNATURE.split(more[-1][1])[0]:
                line, more = " ".join([line, *(text.strip() for _, text in more)]), []
        yield number, line
        yield from more


def links_in(number: int, line: str, page: Page) -> Iterator[Found]:
    """The deals of a line's links. One that only points elsewhere is passed over beside one with cards."""
    if _ALONE.fullmatch(line) or _SHORT.match(line):
        yield from read_link(line, number)
        return
    queries, end = [], 0
    for each in _EMBEDDED.finditer(line):
        page.feed(line[end : each.start()])
        fields = {"lin": unquote(each["lin"])} if each["lin"] else _fields(each[each.lastgroup or 0])
        queries.append((fields, page.row))
        end = each.end()
    page.feed(line[end:])
    for fields, row in [each for each in queries if each[0].keys() & {"lin", *"nesw"}] or queries[:1]:
        yield from _read(fields, number, row)


def read_link(link: str, line: int | None = None) -> Iterator[Found]:
    return _read(_fields(link.partition("?")[2]), line, ListedResult())


def _fields(query: str) -> dict[str, str]:
    return {
        name.lower(): value
        for name, value in parse_qsl(re.sub(r"&(?=(?:lt|gt|quot|nbsp);)", "%26", query.replace("&amp;", "&")))
    }


def _read(fields: dict[str, str], line: int | None, row: ListedResult) -> Iterator[Found]:
    """The deals of a link's fields: those of its LIN, or else its four hands."""
    in_lin = lin.read([(1, fields.get("lin", "") + "|")], stated=row.result)
    found = [each for each in in_lin if isinstance(each, Record | Fault)]
    for each in found or [_record(fields, row.result)]:
        if isinstance(each, Record):  # where a link does not say, BBO shows North dealing at love all
            dealer, vulnerable = each.dealer or Seat.NORTH, each.vulnerable or Vulnerability.NONE
            each = each._replace(dealer=dealer, vulnerable=vulnerable, tags=each.tags + row.tags)
        yield each._replace(line=line, more_lines=())


def _record(fields: dict[str, str], stated: Result | None) -> Record:
    """The deal of a link that gives each hand in a field of its own."""
    words = {name: re.split(r"[^\w-]", value.strip(), maxsplit=1)[0] for name, value in fields.items()}
    table = TableRecord()
    if named := _CONTRACT.fullmatch(words.get("a", "")):
        stated = (stated or Result())._replace(contract=Contract("{}{}:{}".format(*named.groups())))
    else:
        table.take("mb", fields.get("a", ""))
    table.take("pc", re.sub(r"\{[^}]*+\}?", "", fields.get("p", "")))  # less its comments
    table.take("mc", words.get("c", ""))
    result = table.result(SEAT_NAMES.get(words.get("d", "").upper(), Seat.NORTH), stated or Result())
    players = _players(fields)
    tags = [*zip(map(str, SEATS), players, strict=True), ("PlayedCards", table.played_cards)]
    hands = partial(_hands, [words.get(seat, "") for seat in "nesw"], _way_to_cards(fields))
    record = Record(
        None, hands, words.get("b"), words.get("d"), words.get("v"), tuple(tag for tag in tags if tag[1])
    )
    return with_results(record, [result._replace(players=players)] if result != Result() else [])


def _players(fields: dict[str, str]) -> tuple[str, ...]:
    return tuple(fields.get(f"{seat}n", "").strip() for seat in "nesw")


def deal_alone(link: str) -> tuple[Record, tuple[str, ...]]:
    """The deal of a link that gives each hand in a field, without its calls or cards; and the players."""
    fields = _fields(link.partition("?")[2])
    return _record({name: fields[name] for name in fields.keys() - set("apc")}, None), _players(fields)


def _way_to_cards(fields: dict[str, str]) -> str:
    """What to do with a link that only points to its deal."""
    if "linurl" in fields:
        return 'open the address that follows "linurl=" in your browser, and save that as a LIN file'
    if "myhand" in fields:
        return f"find the board in BBO's hand records, and copy its Movie link, {_LONG}, or save its Lin file"
    return (
        f"open it in your browser and copy the address that it leads to, {_LONG}, or save a LIN or PBN file"
    )


def _hands(given: list[str], remedy: str) -> FourHands:
    if not any(given):
        raise BridgeError(f"this link holds no cards, and nothing is downloaded; {remedy}")
    return four_hands([lin.lettered_holdings(hand) for hand in given], fill=True)
