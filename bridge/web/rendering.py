"""Templates to HTML. It needs no Flask, so the shell can write files with it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from bridge.cards import SUITS
from bridge.deal import SEATS
from bridge.reports import chances, contracts, wording
from bridge.web.charts import chart

_FOLDER = Path(__file__).parent


def _inked(text: object) -> Markup:
    """Text, with its hearts and diamonds in red."""
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', str(escape(text))))


_TEMPLATES = Environment(
    loader=FileSystemLoader([_FOLDER / "templates", _FOLDER / "static"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["inked"] = _inked
_TEMPLATES.globals.update(
    SEATS=SEATS, SUITS=SUITS, chances=chances, chart=chart, contracts=contracts, wording=wording, zip=zip
)


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(context)


def single_file(paper: str, **context: Any) -> Iterator[str]:
    """A hand record or a worksheet with its styles inside, in ASCII so that no console's encoding can spoil it."""
    for part in _TEMPLATES.get_template("file.html").generate(context, paper=f"{paper}.html"):
        yield part.encode("ascii", "xmlcharrefreplace").decode()
