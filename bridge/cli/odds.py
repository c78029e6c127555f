"""`bridgehand odds`: how often, exactly."""

import json
import sys
from itertools import accumulate

from bridge.cli.display import columns, show
from bridge.cli.options import CONDITION_HELP, Parser
from bridge.cli.terminal import warn
from bridge.odds import Hands
from bridge.odds.measures import measure
from bridge.reports.chances import bars, chance, percent
from bridge.reports.sheets import write_csv


def run(arguments: list[str]) -> int:
    parser = Parser("odds", "Count exactly the hands that meet a condition.", CONDITION_HELP)
    parser.add_argument("condition", nargs="*", metavar="CONDITION")
    parser.add_argument("--gone", metavar="CARDS", help="cards that are elsewhere, such as your own hand")
    parser.add_argument("--held", metavar="CARDS", help='cards that are in the hand, such as "A..." or AS')
    parser.add_argument("--by", metavar="METHOD", help="also give this method's or measure's distribution")
    parser.add_trump()
    parser.add_format("table", "csv", "json")
    options = parser.read(arguments)
    condition = parser.condition(options.condition, options.trump)
    with parser.as_usage():
        by = measure(options.by, options.trump) if options.by else None

    hands = Hands(condition, held=options.held, gone=options.gone, trump=options.trump)
    if "x" in f"{options.held or ''}{options.gone or ''}".lower():
        warn("Each x is taken as the lowest free card of its suit.")
    answer = {"count": hands.count, "total": hands.total, "probability": hands.probability}
    spread = hands.distribution(by) if by else {}
    fields = "value", "count", "probability", "cumulative"
    rows = [
        (value, count, count / hands.count, upto / hands.count)
        for (value, count), upto in zip(spread.items(), accumulate(spread.values()), strict=True)
    ]
    if options.format == "json":
        print(
            json.dumps(
                answer
                | ({"distribution": [dict(zip(fields, row, strict=True)) for row in rows]} if by else {})
            )
        )
    elif options.format == "csv":
        write_csv(sys.stdout, fields if by else list(answer), rows if by else [list(answer.values())])
    else:
        show(chance(hands.count, hands.total), style="bold")
        show(f"{hands.count:,} of {hands.total:,} hands")
        if by and spread:
            chart = [
                (bar.label, percent(bar.share), percent(bar.cumulative), "█" * round(30 * bar.size))
                for bar in bars(spread)
            ]
            show("", *columns([(by.name, "Share", "Cumulative", ""), *chart], right={0, 1, 2}))
    return 0
