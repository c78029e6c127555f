"""The rows of a table, such as the ScoreTable that is a board's traveller."""

import re
from collections.abc import Iterator
from itertools import groupby

from bridge.errors import plural
from bridge.formats.pbn.sections import CELL, Section, cells, columns

Row = dict[str, str]
FAULT = "Fault"  # begins the name of each tag or cell that holds one
SIDES = "NS", "EW"
NAMES = "Names_NS", "Names_EW"


def rows(table: Section) -> Iterator[tuple[int, Row]]:
    """Each with its line. Rows need not match lines, but a line that is a whole row ends a damaged one."""
    names = columns(table.value)
    width = len(names)
    before_names = next((place for place in range(width) if set(names[place:]) <= set(NAMES)), width)
    waiting: list[str] = []
    start = table.line

    def damaged() -> tuple[int, Row]:
        return start, {
            FAULT: f"a ScoreTable row has {plural(len(waiting), 'cell')} for {plural(width, 'column')}"
        }

    for line, parts in groupby(table.words, lambda words: words.line):
        text = " ".join(words.text for words in parts).strip()
        found = cells(text)
        has_loose_names = before_names < width < len(found) and not text.endswith('"')
        if waiting and (len(found) == width or has_loose_names):
            yield damaged()
            waiting = []
        if has_loose_names:
            rest = text[list(CELL.finditer(text))[before_names].start() :]
            yield (
                line,
                dict(zip(names[:before_names], found, strict=False)) | _loose(rest, names[before_names:]),
            )
            continue
        start = start if waiting else line
        waiting += found
        if len(waiting) % width == 0:
            for place in range(0, len(waiting), width):
                yield start, dict(zip(names, waiting[place : place + width], strict=True))
            waiting = []
    if waiting:
        yield damaged()


def _loose(text: str, names: list[str]) -> Row:
    """The names that end a row, where they hold spaces and have no quotes."""
    joined = re.sub(r"(?<=\S) ([-&/]) ", "\0\\1\0", text)
    for parts in [text], re.split(r"\s\s+|\t", text), joined.split():
        if len(parts) == len(names):
            return {name: part.replace("\0", " ") for name, part in zip(names, parts, strict=True)}
    return {
        FAULT: "a ScoreTable row's names are left out: with no quotes, the two pairs cannot be told apart"
    }


def partners(names: str) -> tuple[str, str]:
    """The two players in a pair's names; or all as the first, where nothing clearly separates them."""
    for joint in " - ", " & ", ";", "/", " and ", "-":
        if len(parts := names.split(joint)) == 2 and (joint != "-" or " " not in names):
            return parts[0].strip(), parts[1].strip()
    return names, ""
