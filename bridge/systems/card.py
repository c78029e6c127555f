"""A system's convention card: what a partnership would write down, read from its files and its book."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from bridge.auction import PASS, Auction, Call
from bridge.deal import Vulnerability
from bridge.errors import printable
from bridge.systems.book import Book
from bridge.systems.explanations import meaning
from bridge.systems.files import SystemFile, SystemFiles

_SECTIONS = (  # each with its auction, and the calls to show beside those that a table names
    ("Openings", "", ""),
    ("Responses to 1♦", "1D P", ""),
    ("Responses to 1♥", "1H P", ""),
    ("Responses to 1NT", "1NT P", "4C"),
    ("Over their 1♥", "1H", "X 1S 2C 2S"),
    ("Over their 1NT", "1NT", ""),
)


class Section(NamedTuple):
    heading: str
    rows: list[tuple[str, str]]  # calls, and their meaning


class ConventionCard(NamedTuple):
    name: str
    title: str
    sections: list[Section]
    conventions: list[SystemFile]
    notes: list[tuple[str, str]]  # each with its heading


def convention_card(files: SystemFiles, book: Book) -> ConventionCard:
    sections = [Section(heading, _rows(book, *calls)) for heading, *calls in _SECTIONS]
    sections.insert(1, Section("In other seats", list(_other_openings(book))))
    notes = [
        (heading, text)
        for heading, key in (
            ("Natural bidding", "description"),
            ("Departures from the source", "simplifications"),
            ("Source", "source"),
        )
        if (text := " ".join(filter(None, (file.text(key) for file in files.own))))
    ]
    return ConventionCard(
        files.name,
        files.own[-1].text("title"),
        [each for each in (*sections, *_own_tables(book)) if each.rows],
        sorted(files.conventions, key=lambda each: each.sort_key),
        notes,
    )


def _rows(book: Book, auction: str, others: str) -> list[tuple[str, str]]:
    """Neighbouring bids that differ only in their suit share a row."""

    def in_any_suit(call: Call) -> str:
        own = call.strain.name.lower().removesuffix("s") if call.strain else ""
        return re.sub(rf"(?<=[\d+] ){own}s?\b", "in the suit", meanings[call]) if own else meanings[call]

    agreements = book.agreements(Auction(auction), Vulnerability.NONE)
    calls = {rule.call for rule in agreements.listed if rule.call} | {*map(Call, others.split())}
    meanings = {call: str(meaning(agreements, call)) for call in calls - {PASS}}
    found = []
    for shared, alike in groupby(sorted(meanings, key=lambda call: call.number), in_any_suit):
        first, *rest = alike
        names = f"{first.symbol}-{rest[-1].symbol}" if rest else first.symbol
        found += [(names, shared if rest else meanings[first])] if shared else []
    return found


def _other_openings(book: Book) -> Iterator[tuple[str, str]]:
    """Those that a dealer who is not vulnerable does not have."""
    assert book.rules
    for entry, _ in book.rules.openings:
        if 1 not in entry.seats or False not in entry.vulnerable:
            where = [f"seat {' or '.join(map(str, entry.seats))}"] * (1 not in entry.seats)
            where += ["vulnerable"] * (False not in entry.vulnerable)
            yield (
                printable(entry.call),
                _joined([entry.purpose or entry.condition, f"({', '.join(where)})"], " "),
            )


def _own_tables(book: Book) -> Iterator[Section]:
    """A user's tables, as they are written."""
    assert book.rules
    for table, headings in book.rules.tables.own:
        rows = [
            (
                printable(each.call),
                _joined([each.purpose, each.shows or each.condition or "not played"], ": "),
            )
            for each in table.entries
        ]
        yield Section(printable(f"After {','.join(headings)}"), rows)


def _joined(parts: Iterable[str | None], joint: str) -> str:
    return printable(joint.join(filter(None, parts)))
