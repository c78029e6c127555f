"""`bridgehand boards --summary`: the fairness test."""

import json
import sys
from collections.abc import Iterable

from bridge.cli.display import aligned, show, show_paragraph
from bridge.cli.terminal import warn
from bridge.deal import Deal
from bridge.odds.fairness import Figure, fairness
from bridge.reports.chances import judged, verdict
from bridge.reports.csv_writing import write_csv


def write_summary(deals: Iterable[Deal], form: str) -> None:
    result = fairness(deals)
    if form == "json":
        figures = [figure._asdict() for figure in result.figures]
        facts = {
            "deals": result.deals,
            "figures": figures,
            "p_value": result.p_value,
            "unusual": result.unusual,
        }
        print(json.dumps(facts | {"verdict": verdict(result)}))
    elif form == "csv":
        write_csv(sys.stdout, Figure._fields, result.figures)
        warn(verdict(result))
    else:
        show(judged(result), style="bold")
        rows = [
            (label, f"{observed:,.10g}", f"{expected:,.10g}") for label, observed, expected in result.figures
        ]
        show("", *aligned([("", "Here", "Expected"), *rows], right={1, 2}), "")
        show_paragraph(verdict(result))
