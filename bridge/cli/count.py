"""`bridgehand count`: typed hands, counted and explained."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from bridge.cli.operands import hands_in
from bridge.cli.options import Parser
from bridge.cli.output import explanations, write_json, writing
from bridge.cli.terminal import Faults, stdin_lines, warn
from bridge.formats.lines import hands_by_line
from bridge.formats.typed import TEXT_LIMIT
from bridge.hand import Hand
from bridge.reports.chances import rank_text
from bridge.reports.counts import counts
from bridge.reports.sheets import write_csv
from bridge.reports.wording import USUAL_METHODS, meaning, suit_lines, x_note
from bridge.rules import Method

_OPENING_FIELDS = "opening", "opening-rule"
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
    parser.add_argument(
        "--rank", action="store_true", help="say how many of all hands are worse by each method"
    )
    parser.add_argument(
        "--opening", action="store_true", help="name the opening bid, and the rule that gives it"
    )
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)
    methods = parser.methods(options)

    faults = Faults()
    if options.hands and [word.strip() for word in options.hands] != ["-"]:
        groups: Iterable[list[Hand]] = [faults.skip(hands_in(options.hands))]
    else:
        prompt = "Type a hand a line, like AKJ2 Q104 - KJ5432. Ctrl-C quits."
        groups = map(faults.skip, hands_by_line(stdin_lines(prompt, TEXT_LIMIT)))
    if options.where or options.opening:
        import numpy as np

        from bridge.cli.table import read_all, words_of
        from bridge.conditions.systems import USUAL_SYSTEM, read_system
        from bridge.conditions.tree import meeting

        words = words_of(options, of_deal=False)
        where = read_all(parser, words, options.where)
        options.openings = read_system(options.system or USUAL_SYSTEM, words) if options.opening else None
        groups = (
            list(compress(hands, meeting(where, np.array([each.bits for each in hands], np.uint64))))
            for hands in groups
        )
    counted = (pair for hands in groups for pair in zip(hands, counts(methods, hands), strict=True))

    with writing(options, faults):
        {"table": _show, "csv": _write_csv, "json": _write_json}[options.format](counted, methods, options)
    return faults.status


def _write_csv(counted: Iterable[Counted], methods: list[Method], options: Namespace) -> None:
    ranked = methods if options.rank else []
    heading = ["hand", *(each.name for each in methods), *(f"{each.name}-rank" for each in ranked)]
    heading += _OPENING_FIELDS if options.opening else ()
    rows = (
        [hand.dotted, *values, *(_ranks(ranked, values) if ranked else ()), *_opening(hand, options)]
        for hand, values in _noting_x(counted, methods)
    )
    write_csv(sys.stdout, heading, rows)


def _write_json(counted: Iterable[Counted], methods: list[Method], options: Namespace) -> None:
    write_json(_record(*each, methods, options) for each in _noting_x(counted, methods))


def _opening(hand: Hand, options: Namespace) -> Sequence[str]:
    """Its name and its rule, if they are asked for."""
    return options.openings.opening(hand.bits) if options.opening else ()


def _ranks(methods: list[Method], values: Sequence[float]) -> list[float]:
    from bridge.odds.hands import standing

    return list(map(standing, methods, values))


def _record(
    hand: Hand, values: Sequence[float], methods: list[Method], options: Namespace
) -> dict[str, object]:
    names = [each.name for each in methods]
    record: dict[str, object] = {"hand": hand.dotted, "counts": dict(zip(names, values, strict=True))}
    if options.rank:
        record["ranks"] = dict(zip(names, _ranks(methods, values), strict=True))
    record.update(zip(_OPENING_FIELDS, _opening(hand, options), strict=False))
    if options.explain:
        record["explanations"] = explanations(methods, hand)
    return record


def _noting_x(counted: Iterable[Counted], methods: list[Method]) -> Iterator[Counted]:
    for hand, values in counted:
        if note := x_note(hand, methods):
            warn(f"{hand.dotted}: {note}")
        yield hand, values


def _show(counted: Iterable[Counted], methods: list[Method], options: Namespace) -> None:
    from bridge.cli.display import aligned, show, show_paragraph, working

    for number, (hand, values) in enumerate(counted):
        if number:
            show("")
        show("  ".join(suit_lines(hand)), style="bold")
        show(f"{hand.shape}, {hand.shape.kind}", "")
        if options.opening:
            show(
                "Opening: {} ({system}: {})".format(*_opening(hand, options), system=options.openings.name),
                "",
            )
        cells: list[Sequence[object]] = [[each.title for each in methods], values]
        cells += [list(map(rank_text, _ranks(methods, values)))] if options.rank else []
        rows = zip(*cells, map(meaning, methods, values), strict=True)
        for each, line in zip(methods, aligned(rows, right={1}), strict=True):
            show(line, style="bold" if options.explain else "")
            if options.explain:
                show(*working(each, hand))
        if note := x_note(hand, methods):
            show("")
            show_paragraph(note)
