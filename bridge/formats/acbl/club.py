"""An ACBL club's page of results, or the JSON in it: sessions, each with its hand records and its sections."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from bridge.board import Result
from bridge.deal import Seat
from bridge.formats.pbn.pairs import names_of, players_of
from bridge.formats.pbn.result_rows import result_in, scoring_in, stated_in
from bridge.formats.played import with_results, without_hands
from bridge.formats.records import Aside, Fault, Found, Lines, Record, read_board
from bridge.formats.tabular import objects
from bridge.formats.tabular.rows import records

SIGNATURE = re.compile(r'(?:"|&quot;)(?:hand_records|board_results)(?:"|&quot;)\s*:')
_START = re.compile(r"""(?:\A|[=(]\s*["']?)\s*(?=\{\s*")""")  # of a file, a script's variable or an attribute
_MOST_TRIED = 50  # objects, of which one may be the game
Object = dict[str, Any]


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    every = list(lines)
    text = "\n".join(line for _, line in every)
    text = html.unescape(text) if "&quot;sessions&quot;" in text else text
    if not (game := _game(text)):  # its hands can still be read one by one
        yield from objects.read(every, first)
        yield from [Fault(None, "the results are left out, since the JSON around them is damaged")] * (
            "board_results" in text
        )
        return
    yield Aside([number for number, _ in every])
    line = next((number for number, each in every if SIGNATURE.search(each)), 1)
    for session in _objects(game, "sessions"):
        yield from _boards(session, _tags(game, session), line)


def _game(text: str) -> Object | None:
    for start in islice(_START.finditer(text), _MOST_TRIED):
        with suppress(ValueError, RecursionError):
            found = json.JSONDecoder().raw_decode(text, start.end())[0]
            if _objects(found, "sessions"):
                return dict(found)
    return None


def _objects(outer: Object, key: str) -> list[Object]:
    inner = outer.get(key)
    return [each for each in inner if isinstance(each, dict)] if isinstance(inner, list) else []


def _text(fields: Object, key: str) -> str:
    return str(fields.get(key) or "").strip()


def _tags(game: Object, session: Object) -> tuple[tuple[str, str], ...]:
    dates = f"{_text(session, 'game_date')} {_text(game, 'start_date')}"
    date = re.search(
        r"(\d{4})-(\d\d)-(\d\d)", re.sub(r"(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", dates)
    )  # month first
    tags = {
        "Event": _text(game, "name"),
        "Site": _text(game, "club_name"),
        "Date": ".".join(date.groups()) if date else "",
        "Scoring": scoring_in([_text(game, "board_scoring_method")]),
    }
    return tuple(tag for tag in tags.items() if tag[1])


def _boards(session: Object, tags: tuple[tuple[str, str], ...], line: int) -> Iterator[Found]:
    travellers = _travellers(_objects(session, "sections"))
    hands = sorted(_objects(session, "hand_records"), key=lambda each: _text(each, "board").zfill(9))
    for each in records((objects.as_row(fields)._replace(lines=[line]) for fields in hands), None):
        if isinstance(each, Record):
            each = with_results(each._replace(tags=tags), travellers.pop(read_board(str(each.board)), []))
        yield each
    yield from (without_hands(line, number, tags, results) for number, results in travellers.items())


def _travellers(sections: list[Object]) -> dict[int | str | None, list[Result]]:
    found = defaultdict(list)
    for section in sections:
        name = _text(section, "name") if sections[1:] else ""
        names = names_of(
            (
                "",
                _text(pair, "pair_number"),
                _text(pair, "direction"),
                [_name(each) for each in _objects(pair, "players")],
            )
            for pair in _objects(section, "pair_summaries")
        )
        for board in _objects(section, "boards"):
            for fields in _objects(board, "board_results"):
                row = stated_in(fields.items()) | {"Section": name}
                players = players_of(names, "", [row.get(f"PairId_{side}", "") for side in ("NS", "EW")])
                found[read_board(_text(board, "board_number"))].append(result_in(row, players=players))
    return found


def _name(player: Object) -> str:
    """As it is said: most are stored with the surname first."""
    parts = _text(player, "name").split(",")
    return " ".join(each.strip() for each in parts[::-1]) if len(parts) == 2 else ",".join(parts)
