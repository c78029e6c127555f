"""Writes docs/methods.md from the declarations: python -m tests.methods_page"""

from bridge.cli.commands.methods import facts
from bridge.methods import declared
from tests.support import ROOT

PAGE = ROOT / "docs" / "methods.md"
HEAD = """\
# Methods

<!-- Generated from bridge/methods/ by: python -m tests.methods_page -->

`bridgehand methods NAME` prints the same. No total is rounded or floored at zero. The rules follow the web pages
named; the books and magazine articles are known only through those pages. Where sources differ, the rules say which
reading is taken. Other programs differ most on [cccc](#cccc).

*Balanced* is 4-3-3-3, 4-4-3-2 or 5-3-3-2, and *semi-balanced* is 5-4-2-2 or 6-3-2-2, whichever suit is long.
"""


def text():
    sections = (
        f"## {each.name}\n\n{each.title}.\n\n"
        + "".join(f"- **{key}:** {fact}\n" for key, fact in facts(each).items())
        for each in declared()
    )
    return "\n".join([HEAD, *sections])


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
