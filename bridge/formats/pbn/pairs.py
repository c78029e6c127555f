"""Pairs' numbers and names, where a file lists them apart from the results."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bridge.formats.pbn.score_table import SIDES, partners, rows
from bridge.formats.pbn.sections import Section

Names = dict[
    str, Sequence[str]
]  # both players, by section, number and any direction; none where two pairs share those
NAMES_TAG = "PairNames"  # holds a file's Names for each of its boards, as JSON; it is never written


def in_section(section: str, number: str) -> str:
    """A pair's number with its section, such as A1."""
    prefix = section if section.isalpha() else f"{section}:"
    return prefix + number if section and number and not number.startswith(prefix) else number


def names_of(pairs: Iterable[tuple[str, str, str, Sequence[str]]]) -> Names:
    """Each pair is given as its section, number, direction and players."""
    found: Names = {}
    for section, number, direction, players in pairs:
        side = re.sub("ORTH|OUTH|AST|EST|[^A-Z]", "", direction.upper())
        key = in_section(section, number) + (side if side in SIDES else "")
        found[key] = () if found.get(key, players) != players else players
    return found


def ranked_names(table: Section, section: str) -> Names:
    """Those of a TotalScoreTable, whose game may have a `section`."""
    ranking = (row for _, row in rows(table) if row.keys() >= {"PairId", "Names"})
    return names_of(
        (row.get("Section", section), row["PairId"], row.get("Direction", ""), partners(row["Names"]))
        for row in ranking
    )


def players_of(names: Names, section: str, numbers: Sequence[str]) -> tuple[str, ...]:
    """Clockwise from North. A file does not say who sat where, so a pair's first player is taken as North or East."""
    found = []
    for number, side in zip(numbers, SIDES, strict=True):
        keys = (each + ending for each in (in_section(section, number), number) for ending in (side, ""))
        found.append([*next((names[key] for key in keys if number and key in names), ()), "", ""])
    (north, south, *_), (east, west, *_) = found
    return north, east, south, west


@lru_cache(maxsize=4)
def names_in(tag: str) -> Names:
    try:
        return {str(key): list(map(str, players)) for key, players in json.loads(tag).items()}
    except (ValueError, AttributeError, TypeError):  # a file may have a tag of that name
        return {}
