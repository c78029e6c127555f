"""Writes the study's results into docs/: a chart, and the tables between the page's markers."""

import re
from collections.abc import Sequence

import matplotlib
from matplotlib.figure import Figure

from bridge.tricks.league import OWN_STRAIN
from study.data import ROOT, split
from study.forecasts import auction_errors, exact_tricks, textbook_errors
from study.league import GUESS, MODEL, Entry, Fifth

PAGE = ROOT / "docs" / "study.md"


def write(entries: Sequence[Entry], fifths: Sequence[Fifth]) -> None:
    rows = [
        (entry.name if entry.name == GUESS else f"`{entry.name}`", *map("{:.3f} ± {:.3f}".format, *entry[1:]))
        for entry in entries
    ]
    fill("league", ("Method", "Notrump", "Best suit"), rows)
    rows = [
        (f"{chance}, {start:.0%} to {start + 0.2:.0%}", f"{cases:,}", f"{predicted:.1%}", f"{observed:.1%}")
        for chance, start, cases, predicted, observed in fifths
    ]
    fill("calibration", ("Chance given", "Cases", "Predicted", "Observed"), rows)
    _chart([entry for entry in entries if entry.name != GUESS])
    (suit, notrump), (chances, imps), textbook = exact_tricks(split()[1]), auction_errors(), textbook_errors()
    mean, worst, sure = 100 * chances.mean(), 100 * chances.max(), (textbook <= 0.1).mean()
    tests = {
        "`forecast` names the exact tricks of a random deal: in a suit": f"{suit:.1%}",
        "In notrump": f"{notrump:.1%}",
        f"`worth`'s mean error in the chance of {len(chances)} close contracts": f"{mean:.1f} points",
        "Its worst": f"{worst:.1f} points",
        f"Its worst error in the IMPs of {len(imps)} suit games against 3NT": f"{imps.max():.2f}",
        f"`tricks` is within 10 points on {len(textbook)} sure games and slams": f"{sure:.1%}",
    }
    fill("forecasts", ("Test", "Measured"), list(tests.items()))


def fill(marker: str, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |\n" for row in (heading, ["---", *["--:"] * (len(heading) - 1)], *rows)]
    text, found = re.subn(rf"(<!-- {marker} -->\n)(\|.*\n)*", rf"\1{''.join(lines)}", PAGE.read_text("utf-8"))
    assert found == 1
    PAGE.write_text(text, "utf-8")


def _chart(entries: Sequence[Entry]) -> None:
    matplotlib.rcParams.update({"svg.hashsalt": "fixed", "svg.fonttype": "none", "font.family": "sans-serif"})
    figure = Figure(figsize=(9, 7.5), layout="constrained")
    for strain, (axes, title) in enumerate(zip(figure.subplots(1, 2), ("Notrump", "Best suit"), strict=True)):
        ranked = sorted(entries, key=lambda entry: entry.errors[strain])
        for place, (name, errors, margins) in enumerate(ranked):
            ours = name in (MODEL, *OWN_STRAIN)
            colour = "#c2410c" if ours else "black" if name == "hcp" else "#64748b"
            marker = "D" if ours else "o"
            axes.errorbar(errors[strain], place, xerr=margins[strain], fmt=marker, ms=4, color=colour)
            axes.text(errors[strain] + 0.06, place, name, va="center", fontsize=9, color=colour)
        axes.set(title=title, xlabel="Typical error in tricks (less is better)")
        axes.set(yticks=[], ylim=(len(entries), -1))
        axes.set_xlim(right=axes.get_xlim()[1] + 0.45)
        axes.grid(axis="x", color="#e2e8f0")
        axes.spines[["left", "top", "right"]].set_visible(False)
    figure.savefig(PAGE.with_name("league.svg"), metadata={"Date": None, "Creator": None})
