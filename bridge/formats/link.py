"""BBO handviewer links. The cards are in the link itself, and nothing is downloaded."""

import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import parse_qsl

from bridge.deal import SEAT_NAMES, FourHands
from bridge.errors import BridgeError
from bridge.formats import lin
from bridge.formats.records import Found, Lines, Record, four_hands, read_board, read_vulnerable

SIGNATURE = re.compile(r"handviewer\.html\?|[?&]lin=", re.IGNORECASE)


def is_link(text: str) -> bool:
    return bool(re.match(r"\s*(https?://|www\.)", text, re.IGNORECASE) or SIGNATURE.search(text))


def read(lines: Lines) -> Iterator[Found]:
    for number, line in lines:
        for link in re.split(r"(?i)(?=https?://)", line):
            if SIGNATURE.search(link):
                yield from read_link(link, number)


def read_link(link: str, line: int | None = None) -> Iterator[Found]:
    # A pasted link may hold spaces, so it ends only at a quote or a bracket.
    query = re.split(r'["<>]', link.partition("?")[2].replace("&amp;", "&"), maxsplit=1)[0]
    values = {name.lower(): value for name, value in parse_qsl(query)}
    if found := list(lin.read([(1, values.get("lin", ""))])):
        yield from (each._replace(line=line) for each in found)
        return
    values = {name: re.split(r"[^\w-]", value.strip(), maxsplit=1)[0] for name, value in values.items()}
    yield Record(
        line,
        partial(_hands, [values.get(seat, "") for seat in "nesw"]),
        read_board(values.get("b", "")),
        SEAT_NAMES.get(values.get("d", "").upper()),
        read_vulnerable(values.get("v", "")),
    )


def _hands(given: list[str]) -> FourHands:
    if not any(given):
        raise BridgeError(
            "this link holds no cards, and nothing is downloaded; save the deal as a LIN or PBN file"
        )
    return four_hands([lin.lettered_holdings(hand) for hand in given], fill=True)
