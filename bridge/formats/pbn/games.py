"""PBN 2.1 (tistis.nl/pbn), read as import format."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bridge.board import Board
from bridge.deal import SEAT_NAMES, FourHands, Seat
from bridge.errors import CardFormatError, quote
from bridge.formats.pbn.calls_and_cards import first_caller
from bridge.formats.pbn.pairs import NAMES_TAG, Names, ranked_names
from bridge.formats.pbn.result_rows import scoring_in
from bridge.formats.pbn.sections import games_of
from bridge.formats.pbn.tags import OF_THE_DEAL, Blank, Scanner, Tag, Words
from bridge.formats.records import UNKNOWN, Found, Lines, Record, four_hands, no_deal, read_board

SIGNATURE = re.compile(r'^[ \t]*(?:%[ \t]*PBN|\[\s*[A-Z]\w*\s*")|\[Deal\s*"', re.MULTILINE)

HEADING = "Event", "Site", "Date"
TO_ORDER = "Generator", "BridgeHand, dealt to order"  # the tag of such boards, which is written as this line:
TO_ORDER_LINE = "% Dealt to order by BridgeHand"
_TITLE = re.compile(r'%(HRTitle(?:Event|Site|Date)) "?(.*?)"?\s*$')  # BridgeComposer's heading


class _Game(NamedTuple):
    tags: dict[str, Tag]
    last_line: int


def read(lines: Lines, _first: Seat | None = None) -> Iterator[Found]:
    earlier: dict[str, str] = {}  # what "#" copies
    standing: dict[str, str] = {}  # what "##" gives to later games
    titles: dict[str, str] = {}  # what the file's own heading does
    names: Names = {}
    unused: list[tuple[int, str]] = []  # lines that are in no board's text yet

    def kept() -> Lines:
        for entry in lines:
            unused.append(entry)
            if entry[1][:1] == "%" and (title := _TITLE.match(entry[1])):
                titles[title[1]] = title[2]
            elif entry[1] == TO_ORDER_LINE:
                titles.update([TO_ORDER])
            yield entry

    def with_text(record: Record, end: int) -> Record:
        text = "\n".join([line for _, line in unused[:end]]).strip("\n")
        del unused[:end]
        if record.dealer in UNKNOWN and "Auction" in text and (auction := games_of(text)[0].get("Auction")):
            record = record._replace(dealer=first_caller(auction))
        return record._replace(pbn=text)

    held, last_line = None, 0  # a deal's text runs on through games without one, such as the other table's
    for game in _rejoined(_games(Scanner(kept()).tags())):
        if not isinstance(game, _Game):
            yield game
            continue
        values = {}
        for _, name, value, _ in game.tags.values():
            if value.startswith("##"):
                standing[name] = value[2:]
            else:
                values[name] = earlier.get(name, "") if value == "#" else value
                standing.pop(name, None)
        values = standing | values
        is_new_board = "Board" in game.tags and values["Board"] != earlier.get("Board")  # not the other table
        earlier.update(values)
        if ranking := game.tags.get("TotalScoreTable"):
            text = "\n".join(
                line for number, line in unused if ranking.line <= number <= (game.last_line or number)
            )
            if table := games_of(text)[0].get(ranking.name):
                names |= ranked_names(table, values.get("Section", "").strip(" ?-"))
                titles[NAMES_TAG] = json.dumps(names)
        tag = (
            game.tags["Deal"]
            if values.get("Deal", "").strip() not in ("", "?") and "Deal" in game.tags
            else None
        )
        is_played = is_new_board and ("ScoreTable" in game.tags or values.get("Contract", "") not in UNKNOWN)
        if tag or is_played:
            if held:
                yield with_text(held, bisect_left(unused, (last_line + 1, "")))
            board, dealer, vulnerable, deal = [values.pop(name, "") for name in OF_THE_DEAL]
            known = titles | {name: text for name, text in values.items() if text not in UNKNOWN}
            hands = partial(read_deal_string, deal if tag else "N:- - - -")
            tag = tag or game.tags["Board"]
            more_lines = range(tag.line + 1, tag.last + 1)
            held = Record(tag.line, hands, board, dealer, vulnerable, tuple(known.items()), more_lines)
        elif is_new_board and (number := read_board(values["Board"])):
            yield no_deal(game.tags["Board"].line, number)
        last_line = game.last_line
    if held:
        yield with_text(held, len(unused))


def heading(board: Board) -> dict[str, str]:
    """The event, site and date, as far as its tags or its file's heading give them."""
    tags = dict(board.tags)
    found = {name: tags.get(name) or tags.get(f"HRTitle{name}", "") for name in HEADING}
    return {name: text for name, text in found.items() if text.strip("?.- 0")}


def scoring_of(board: Board) -> str:
    """Its Scoring tag; or else the form of scoring that its traveller has columns for, if any."""
    tags = dict(board.tags)
    return tags.get("Scoring", "").strip(" ?") or scoring_in([tags.get("ScoreTable", "")])


def _rejoined(games: Iterable[_Game | Found]) -> Iterator[_Game | Found]:
    """Games that stray blank lines have cut up: before their Deal, or after every tag."""
    held, is_double_spaced = _Game({}, 0), True
    for game in games:
        if not isinstance(game, _Game):
            yield game
        elif tags := game.tags:
            is_begun = "Deal" not in held.tags and not held.tags.keys().isdisjoint(OF_THE_DEAL)
            is_double_spaced = is_double_spaced and len(tags) == 1
            if (is_begun or is_double_spaced) and held.tags.keys().isdisjoint(tags):
                held = _Game(held.tags | tags, game.last_line)
            else:
                yield held
                held, is_double_spaced = game, len(tags) == 1
    yield held


def _games(tags: Iterable[Tag | Blank | Words | Found]) -> Iterator[_Game | Found]:
    """The tags in games. A game ends at a blank line, or at a second Deal."""
    game: dict[str, Tag] = {}
    repeats: dict[str, Tag] = {}  # tags given again after the Deal: ignored, unless another Deal claims them
    for tag in tags:
        if isinstance(tag, Tag):
            if "Deal" not in game:
                game.setdefault(tag.name, tag)
            elif tag.name == "Deal":
                yield _Game(game, min([tag, *repeats.values()]).line - 1)
                game, repeats = repeats | {"Deal": tag}, {}
            elif repeats or (tag.name in game and game[tag.name].line <= game["Deal"].line):
                repeats.setdefault(tag.name, tag)
            else:
                game.setdefault(tag.name, tag)
        elif isinstance(tag, Blank):
            yield _Game(game, tag.line)
            game, repeats = {}, {}
        elif not isinstance(tag, Words):
            yield tag
    yield _Game(game, 0)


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
