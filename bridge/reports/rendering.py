"""Templates to HTML. It needs no Flask, so the shell can write files with it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from bridge.auction import COLUMNS, Auction, grid
from bridge.board import Board, Result
from bridge.cards import SUITS, CardSet
from bridge.conditions.words import in_words
from bridge.contracts import STRAINS, best
from bridge.deal import SEATS, Deal
from bridge.methods import method
from bridge.reports import advice, chances, contracts, leads, travellers, wording, worth
from bridge.reports.boards import counted
from bridge.reports.charts import chart
from bridge.rules import Count
from bridge.worth import Advice, LeadAdvice

FOLDER = Path(__file__).with_name("templates")


def _inked(text: object) -> Markup:
    """Text, with its hearts and diamonds in red."""
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', str(escape(text))))


TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["inked"] = _inked
TEMPLATES.globals.update(SEATS=SEATS, STRAINS=STRAINS, SUITS=SUITS, best=best, chart=chart, zip=zip)
TEMPLATES.globals.update(
    chances=chances, contracts=contracts, wording=wording, worth_words=worth, advice_words=advice
)
TEMPLATES.globals.update(
    COLUMNS=COLUMNS, grid=grid, travellers=travellers, in_words=in_words, lead_words=leads
)


def single_file(paper: str, **context: object) -> Iterator[str]:
    """A hand record or a worksheet with its styles inside, in ASCII so that no console's encoding can spoil it."""
    for part in TEMPLATES.get_template("file.html").generate(context, paper=f"{paper}.html"):
        yield part.encode("ascii", "xmlcharrefreplace").decode()


def for_notebook(value: object) -> str:
    """A value as HTML. Its styles are nested in one class, so that they touch nothing else in the notebook."""
    macros: dict[str, Callable[..., str]] = vars(TEMPLATES.get_template("parts.html").module)
    if isinstance(value, CardSet):
        body = macros["diagram"](value)
    elif isinstance(value, Count):
        body = macros["itemised"](value, "Total")
    elif isinstance(value, Auction):
        body = macros["auction"](value)
    elif isinstance(value, Result):
        body = macros["traveller"]([value])
    elif isinstance(value, Deal | Board):
        methods = [method("hcp")]
        body = macros["board"](
            next(counted([("", value if isinstance(value, Board) else Board(value))], methods)), methods
        )
    elif isinstance(value, Advice):
        body = macros["advice"](value)
    elif isinstance(value, LeadAdvice):
        body = macros["leads"](value)
    else:
        body = macros["worth"](value)
    styles = (FOLDER / "paper.css").read_text("utf-8").partition("@page")[0].replace(":root", "&")
    frame = "max-width: 30em; padding: .5em; background: var(--panel); color: var(--ink); font-size: 1em;"
    return f'<style>.bridgehand {{ {styles} & {{ {frame} }} }}</style><div class="bridgehand">{body}</div>'
