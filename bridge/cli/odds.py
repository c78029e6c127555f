"""`bridgehand odds`: how often, exactly."""

import json
import sys
from itertools import accumulate

from bridge.cli.display import aligned, show
from bridge.cli.operands import cards_in
from bridge.cli.options import CONDITION_HELP, Parser
from bridge.cli.output import writing
from bridge.cli.terminal import Faults, warn
from bridge.odds import Hands
from bridge.odds.measures import measure
from bridge.reports.chances import bars, one_in, percent
from bridge.reports.sheets import write_csv
from bridge.rules import Method


def run(arguments: list[str]) -> int:
    parser = Parser("odds", "Count exactly the hands that meet a condition.", CONDITION_HELP)
    parser.add_argument("condition", nargs="*", metavar="CONDITION")
    parser.add_argument(
        "--gone", action="append", metavar="CARDS", help="cards that are elsewhere, such as your own hand"
    )
    parser.add_argument(
        "--held", action="append", metavar="CARDS", help='cards that are in the hand, such as "A..." or AS'
    )
    parser.add_argument("--by", metavar="METHOD", help="also give this method's or measure's distribution")
    parser.add_trump()
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)
    condition = parser.condition(options.condition, options.trump)
    with parser.as_usage():
        by = measure(options.by, options.trump) if options.by else None

    held, gone = cards_in(options.held, "held"), cards_in(options.gone, "gone")
    hands = Hands(condition, held=held, gone=gone, trump=options.trump)
    if held.small or gone.small:
        warn("Each x is taken as the lowest free card of its suit.")
    with writing(options, Faults()):
        _write(hands, by, options.format)
    return 0


def _write(hands: Hands, by: Method | None, form: str) -> None:
    answer = {"count": hands.count, "total": hands.total, "probability": hands.probability}
    spread = hands.distribution(by) if by else {}
    fields = "value", "count", "probability", "cumulative"
    rows = [
        (value, count, count / hands.count, upto / hands.count)
        for (value, count), upto in zip(spread.items(), accumulate(spread.values()), strict=True)
    ]
    if form == "json":
        print(
            json.dumps(
                answer
                | ({"distribution": [dict(zip(fields, row, strict=True)) for row in rows]} if by else {})
            )
        )
    elif form == "csv":
        write_csv(sys.stdout, fields if by else list(answer), rows if by else [list(answer.values())])
    else:
        show(one_in(hands.count, hands.total), style="bold")
        show(f"{hands.count:,} of {hands.total:,} hands")
        if by and spread:
            chart = [
                (bar.label, percent(bar.share), percent(bar.cumulative), "█" * round(30 * bar.size))
                for bar in bars(spread)
            ]
            show("", *aligned([(by.name, "Share", "Cumulative", ""), *chart], right={0, 1, 2}))
