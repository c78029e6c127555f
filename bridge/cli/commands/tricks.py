"""`bridgehand tricks`: what two hands should take together."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import count

from bridge.cli.display import aligned, show, show_paragraph
from bridge.cli.operands import hands_in
from bridge.cli.options import Parser
from bridge.cli.output import write_json, writing
from bridge.cli.terminal import Faults, stdin_lines
from bridge.contracts import Outlook, best
from bridge.errors import BridgeError, plural
from bridge.formats.hands.typed import TEXT_LIMIT
from bridge.hand import Hand
from bridge.jobs.tricks import Pair, pair, tricks
from bridge.reports.contracts import BESIDE_WORTH, advice, odds_text
from bridge.reports.csv_writing import write_csv
from bridge.reports.wording import suit_lines

_FIELDS = "declarer", "dummy", "strain", "tricks", "game", "slam"


def run(arguments: list[str]) -> int:
    parser = Parser(
        "tricks",
        "Estimate a partnership's tricks in each strain, and its chances of game and slam.\n"
        "With no hands, read two dotted hands a line from standard input.",
        "example:\n  bridgehand tricks AKJ52.QT4.A3.K54 Q43.AK2.8752.A32",
    )
    parser.add_argument("hands", nargs="*", metavar="DECLARER DUMMY")
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)

    faults = Faults()
    if options.hands:
        if len(options.hands) == 1:
            parser.error("give two hands: declarer's, then dummy's")
        groups: Iterable[list[Pair]] = ([_pair(words)] for words in [options.hands])  # read inside `writing`
    else:
        groups = map(
            faults.skip, _by_line(stdin_lines("Type two dotted hands a line. Ctrl-C quits.", TEXT_LIMIT))
        )
    results = faults.answers(each for pairs in groups for each in tricks(pairs))
    records = (
        (one.dotted, other.dotted, *row)[: len(_FIELDS)] for (one, other, _), rows in results for row in rows
    )
    with writing(options, faults):
        if options.format == "csv":
            write_csv(sys.stdout, _FIELDS, records)
        elif options.format == "json":
            write_json(dict(zip(_FIELDS, record, strict=True)) for record in records)
        else:
            for number, ((declarer, dummy, _), rows) in enumerate(results):
                if number:
                    show("")
                _show(declarer, dummy, rows)
                if not number:
                    show("")
                    show_paragraph(BESIDE_WORTH)
    return faults.status


def _pair(words: list[str]) -> Pair:
    hands = []
    for hand in hands_in(words):
        if isinstance(hand, BridgeError):
            raise hand
        hands.append(hand)
    if len(hands) != 2:
        raise BridgeError(f"{plural(len(hands), 'hand')}; give two: declarer's, then dummy's")
    return pair(*hands)


def _by_line(groups: Iterable[list[str]]) -> Iterator[list[Pair | BridgeError]]:
    numbers = count(1)
    for lines in groups:
        found: list[Pair | BridgeError] = []
        for line, number in zip(lines, numbers, strict=False):
            try:
                if words := re.findall(r'[^\s,;|"]+', line):
                    found.append(_pair(words))
            except BridgeError as error:
                found.append(BridgeError(f"line {number}: {error}"))
        yield found


def _show(declarer: Hand, dummy: Hand, rows: list[Outlook]) -> None:
    show(*aligned([("Declarer", *suit_lines(declarer)), ("Dummy", *suit_lines(dummy))]), "")
    chosen, _ = best(rows)
    cells = [
        (row.strain.symbol, f"{row.tricks:.1f}", *map(odds_text, (row.game, row.slam, row.grand)), mark)
        for row in rows
        for mark in [f"<- best: {advice(rows)}" if row is chosen else ""]
    ]
    heading, *lines = aligned([("", "Tricks", "Game", "Slam", "Grand", ""), *cells], right={1, 2, 3, 4})
    show(heading)
    for row, line in zip(rows, lines, strict=True):
        show(line, style="bold" if row is chosen else "")
