"""BigDeal's CSV: sixteen holdings, the board, and dealer/vulnerability."""

import re
from collections.abc import Iterator
from functools import partial

from bridge.deal import SEAT_NAMES, Hands
from bridge.errors import CardFormatError
from bridge.formats.records import Lines, Record, four_hands, read_board, read_vulnerable

_HOLDING = "[AKQJT0-9-]"
SIGNATURE = re.compile(
    rf'^(?: ?"?{_HOLDING}{{0,14}}"? ?[,;\t]){{16}} ?"?\d+"? ?[,;\t] ?"?[NESW]/', re.MULTILINE | re.IGNORECASE
)


def read(lines: Lines) -> Iterator[Record]:
    for number, line in lines:
        cells = [cell.strip('" ') for cell in re.split("[,;\t]", line.rstrip(",;\t "))]
        if sum(bool(re.fullmatch(f"{_HOLDING}+", cell, re.IGNORECASE)) for cell in cells) < 2:
            continue  # a title, a heading or an empty row
        board, conditions = cells[16:18] if len(cells) >= 18 else ("", "")
        dealer, _, vulnerable = conditions.upper().partition("/")
        yield Record(
            number,
            partial(_hands, cells),
            read_board(board),
            SEAT_NAMES.get(dealer),
            read_vulnerable(vulnerable),
        )


def _hands(cells: list[str]) -> Hands:
    if len(cells) < 18:
        raise CardFormatError(f"a BigDeal row has 18 cells, not {len(cells)}")
    return four_hands([cells[start : start + 4] for start in range(0, 16, 4)])
