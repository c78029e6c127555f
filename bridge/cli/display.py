"""Output for people. Rich decides on colour, and none of our text is read as markup."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from bridge.cards import CardSet
from bridge.reports.wording import item_text, signed
from bridge.rules import Method


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # to end as every other command does


@cache
def _screen() -> Console:
    return _Console()


def show(*lines: str, style: str = "") -> None:
    """Print lines as they are, with red hearts and diamonds on a terminal."""
    screen = _screen()
    if not screen.is_terminal:
        print(*lines, sep="\n")
        return
    text = Text("\n".join(lines), style)
    text.highlight_regex("[♥♦]", "red")
    screen.print(text, soft_wrap=True)


def show_paragraph(text: str, indent: str = "") -> None:
    from textwrap import fill

    width = max(40, min(_screen().width, 100))
    show(fill(text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False))


def columns(rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Rows as aligned lines; the columns numbered in `right` are set to the right."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if place in right else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def working(method: Method, hand: CardSet) -> list[str]:
    """The items of a count, indented to go under it."""
    items = method.explain(hand).items
    return columns([("  ", item_text(item), signed(item.points)) for item in items], right={2}) or [
        "    nothing to count"
    ]
