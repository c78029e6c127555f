"""`bridgehand count`: typed hands, counted and explained."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice

from bridge.cli.operands import results_in
from bridge.cli.options import Parser
from bridge.cli.output import explanations, write_json, writing
from bridge.cli.terminal import Faults, stdin_lines, warn
from bridge.errors import printable
from bridge.formats.hands.typed import Typed
from bridge.formats.records import SIZE_LIMIT
from bridge.jobs.count import CountedHand, CountRequest, count
from bridge.jobs.listener import Listener
from bridge.reports.chances import rank_text
from bridge.reports.csv_writing import as_text, write_csv
from bridge.reports.wording import USUAL_METHODS, meaning, notes, row_notes, suit_lines
from bridge.rules import Method

_OPENING_FIELDS = "opening", "opening-rule"


def run(arguments: list[str]) -> int:
    parser = Parser(
        "count",
        "Count hands typed in any usual way. With no HAND, read a hand a line, or a table, from standard input.",
        "examples:\n  bridgehand count AKJ2 Q104 - KJ5432\n"
        "  bridgehand count 'S AKxx H Q10x C KJxxxx' -m goren --explain",
    )
    parser.add_argument(
        "hands", nargs="*", metavar="HAND", help="spades, hearts, diamonds, clubs; or labelled"
    )
    parser.add_argument(
        "--file", action="append", help="read the hands from a file, such as a spreadsheet's CSV"
    )
    parser.add_encoding()
    parser.add_argument(
        "--keep", action="store_true", help="carry a table's other columns through to csv or json"
    )
    parser.add_counting(USUAL_METHODS)
    parser.add_argument(
        "--rank", action="store_true", help="say how many of all hands are worse by each method"
    )
    parser.add_argument(
        "--opening", action="store_true", help="name the opening bid, and the rule that gives it"
    )
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)
    methods, faults = parser.methods(options), Faults()
    if options.keep and options.format == "table":
        parser.error("--keep needs --format csv or json")
    if options.keep and len(options.file or ()) > 1 and options.format == "csv":
        parser.error("--keep takes one file at a time, since each may have other columns")

    request = CountRequest(_typed(options, faults), methods, rank=options.rank)
    if options.where or options.opening:
        request = _with_conditions(request, parser, options)
    with writing(options, faults, options.file or ()):
        write = {"table": _show, "csv": _write_csv, "json": _write_json}[options.format]
        counted = faults.answers(count(request, Listener(warn)), chosen=bool(options.where))
        write(counted if options.format == "table" else _noted(counted, methods), methods, options)
    return faults.status


def _typed(options: Namespace, faults: Faults) -> Iterator[list[Typed]]:
    given = options.hands if [word.strip() for word in options.hands] != ["-"] else []
    if given:
        yield faults.skip(results_in(given))
    for name in options.file or ([] if given else ["-"]):
        from bridge.formats.hand_lists import hands_from

        with ExitStack() as opened:
            try:
                file = None if name.strip() == "-" else opened.enter_context(open(name, "rb"))
            except OSError as error:
                faults(f"{printable(name)}: {error.strerror}")
                continue
            prompt = "Type a hand a line, like AKJ2 Q104 - KJ5432. Ctrl-C quits."
            yield from map(faults.skip, hands_from(stdin_lines(prompt, SIZE_LIMIT, file, options.encoding)))


def _with_conditions(request: CountRequest, parser: Parser, options: Namespace) -> CountRequest:
    """The request with --where and --opening, which are slow to load."""
    from bridge.cli.table import slips_as_usage
    from bridge.jobs.table import TableRequest, said_back

    table = TableRequest(trump=options.trump, system=options.system)
    with slips_as_usage(parser):
        where = table.condition(options.where, "where", of_deal=False) if options.where else None
    options.understood = said_back("Where", options.where or (), Listener(warn))
    return request._replace(where=where, system=table.openings() if options.opening else None)


def _noted(counted: Iterator[CountedHand], methods: list[Method]) -> Iterator[CountedHand]:
    """Sends to stderr the notes for which a row has no room."""
    note_on = row_notes(methods, warn)
    for each in counted:
        note_on(each.hand, each.hand.dotted)
        yield each


def _write_csv(counted: Iterator[CountedHand], methods: list[Method], options: Namespace) -> None:
    names = [each.name for each in methods]
    ours = ["hand", *names, *(f"{name}-rank" for name in names if options.rank)]
    ours += _OPENING_FIELDS if options.opening else ()
    first = list(islice(counted, 1))
    kept = [name for each in first for name in each.beside if options.keep]
    heading = [as_text(f"{name}-given" if name in ours else name) for name in kept] + ours
    rows = (
        [
            *(_cell(each.beside.get(name, "")) for name in kept),
            each.hand.dotted,
            *each.values,
            *each.ranks,
            *each.opening,
        ]
        for each in chain(first, counted)
    )
    write_csv(sys.stdout, heading, rows)


def _cell(text: str) -> str:
    """Text that a spreadsheet will not run. A score such as -420 is a number, and stays one."""
    return text if re.fullmatch(r"[-+]?\d[\d.,]*%?", text) else as_text(text)


def _write_json(counted: Iterator[CountedHand], methods: list[Method], options: Namespace) -> None:
    names = [each.name for each in methods]

    def record(each: CountedHand) -> dict[str, object]:
        found: dict[str, object] = {
            "hand": each.hand.dotted,
            "counts": dict(zip(names, each.values, strict=True)),
        }
        if options.rank:
            found["ranks"] = dict(zip(names, each.ranks, strict=True))
        found.update(zip(_OPENING_FIELDS, each.opening, strict=False))
        if options.explain:
            found["explanations"] = explanations(methods, each.hand)
        return found | ({"kept": each.beside} if options.keep else {})

    write_json(map(record, counted))


def _show(counted: Iterator[CountedHand], methods: list[Method], options: Namespace) -> None:
    from bridge.cli.display import aligned, show, show_paragraph, working

    if options.opening:
        from bridge.conditions.words import in_words
    for number, (hand, values, ranks, opening, _) in enumerate(counted):
        if number:
            show("")
        elif options.where and options.understood:
            show(*options.understood, "")
        show("  ".join(suit_lines(hand)), style="bold")
        show(f"{hand.shape}, {hand.shape.kind}", "")
        if opening:
            call, rule = opening
            show(f"Opening: {call} ({in_words(rule)})", "")
        cells: list[Sequence[object]] = [[each.title for each in methods], values]
        cells += [list(map(rank_text, ranks))] if ranks else []
        rows = zip(*cells, map(meaning, methods, values), strict=True)
        for each, line in zip(methods, aligned(rows, right={1}), strict=True):
            show(line, style="bold" if options.explain else "")
            if options.explain:
                show(*working(each, hand))
        for note in notes(hand, methods):
            show("")
            show_paragraph(note)
