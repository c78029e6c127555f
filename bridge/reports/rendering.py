"""Templates to HTML. It needs no Flask, so the shell can write files with it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from bridge.cards import SUITS
from bridge.contracts import STRAINS, best
from bridge.deal import SEATS
from bridge.reports import chances, contracts, wording, worth
from bridge.reports.charts import chart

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
TEMPLATES.globals.update(chances=chances, contracts=contracts, wording=wording, worth_words=worth)


def single_file(paper: str, **context: Any) -> Iterator[str]:
    """A hand record or a worksheet with its styles inside, in ASCII so that no console's encoding can spoil it."""
    for part in TEMPLATES.get_template("file.html").generate(context, paper=f"{paper}.html"):
        yield part.encode("ascii", "xmlcharrefreplace").decode()
