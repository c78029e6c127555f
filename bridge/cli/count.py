"""`bridgehand count`: typed hands, counted and explained."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from bridge.cli.operands import hands_in
from bridge.cli.options import Parser
from bridge.cli.records import explanations, write_json
from bridge.cli.terminal import Faults, stdin_lines, warn
from bridge.formats.lines import hands_by_line
from bridge.formats.typed import TEXT_LIMIT
from bridge.hand import Hand
from bridge.reports.counts import counts
from bridge.reports.sheets import write_csv
from bridge.reports.wording import USUAL_METHODS, suit_lines, x_note
from bridge.rules import Method

Counted = tuple[Hand, Sequence[float]]


def run(arguments: list[str]) -> int:
    parser = Parser(
        "count",
        "Count hands typed in any usual way. With no HAND, read a hand a line from standard input.",
        "examples:\n  bridgehand count AKJ2 Q104 - KJ5432\n"
        "  bridgehand count 'S AKxx H Q10x C KJxxxx' -m goren --explain",
    )
    parser.add_argument(
        "hands", nargs="*", metavar="HAND", help="spades, hearts, diamonds, clubs; or labelled"
    )
    parser.add_counting(USUAL_METHODS)
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)
    methods = parser.methods(options)

    faults = Faults()
    if options.hands and [word.strip() for word in options.hands] != ["-"]:
        groups: Iterable[list[Hand]] = [faults.skip(hands_in(options.hands))]
    else:
        prompt = "Type a hand a line, like AKJ2 Q104 - KJ5432. Ctrl-C quits."
        groups = map(faults.skip, hands_by_line(stdin_lines(prompt, TEXT_LIMIT)))
    counted = (pair for hands in groups for pair in zip(hands, counts(methods, hands), strict=True))

    names = [each.name for each in methods]
    if options.format == "csv":
        write_csv(
            sys.stdout,
            ["hand", *names],
            ([hand.dotted, *values] for hand, values in _noting_x(counted, methods)),
        )
    elif options.format == "json":
        write_json(
            {"hand": hand.dotted, "counts": dict(zip(names, values, strict=True))}
            | ({"explanations": explanations(methods, hand)} if options.explain else {})
            for hand, values in _noting_x(counted, methods)
        )
    else:
        _show(counted, methods, options.explain)
    return faults.status


def _noting_x(counted: Iterable[Counted], methods: list[Method]) -> Iterator[Counted]:
    for hand, values in counted:
        if note := x_note(hand, methods):
            warn(f"{hand.dotted}: {note}")
        yield hand, values


def _show(counted: Iterable[Counted], methods: list[Method], explain: bool) -> None:
    from bridge.cli.display import columns, show, show_paragraph, working

    for number, (hand, values) in enumerate(counted):
        if number:
            show("")
        show("  ".join(suit_lines(hand)), style="bold")
        show(f"{hand.shape}, {hand.shape.kind}", "")
        rows = [
            (each.title, value, each._meaning(value)) for each, value in zip(methods, values, strict=True)
        ]
        for each, line in zip(methods, columns(rows, right={1}), strict=True):
            show(line, style="bold" if explain else "")
            if explain:
                show(*working(each, hand))
        if note := x_note(hand, methods):
            show("")
            show_paragraph(note)
