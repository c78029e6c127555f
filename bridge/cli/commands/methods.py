"""`bridgehand methods`: the methods, from their declarations."""

from bridge.cli.display import aligned, show, show_paragraph
from bridge.cli.options import Parser, argument_type
from bridge.methods import ALIASES, declared, find
from bridge.methods.fitted import error_text, errors
from bridge.rules import Method


def run(arguments: list[str]) -> int:
    parser = Parser("methods", "List the counting methods, or give one's rules and source.")
    parser.add_argument("method", nargs="?", type=argument_type(find), metavar="NAME")
    chosen = parser.read(arguments).method
    if chosen:
        show(f"{chosen.name}: {chosen.title}", "", style="bold")
        for heading, text in facts(chosen).items():
            show_paragraph(f"{heading:12}{text}", indent=" " * 12)
        if text := error_text(chosen.name):
            show(f"{'Error':12}{text}")
    else:
        rows = [(each.name, each.title, *_error_cells(each)) for each in declared()]
        heading, *lines = aligned([("Name", "Method", "Notrump", "Suit"), *rows], right={2, 3})
        show(heading, style="bold")
        show(*lines, "")
        show_paragraph(
            "The figures are each method's typical (root-mean-square) error in a partnership's double-dummy tricks; "
            'less is better. A method marked - needs --trump. "bridgehand methods NAME" gives rules and source.'
        )
    return 0


def facts(method: Method) -> dict[str, str]:
    """What is said of a method, here and in the manual."""
    found = {
        "Rules": method.reading,
        "Needs": "A trump suit." if method.needs_trump else "",
        "Thresholds": "; ".join(f"{limit}: {meaning}" for limit, meaning in method.thresholds),
        "Also called": ", ".join(alias for alias, name in ALIASES.items() if name == method.name),
        "Source": method.source,
    }
    return {heading: text for heading, text in found.items() if text}


def _error_cells(method: Method) -> list[str]:
    return [f"{error:.2f}" for error in errors(method.name) or ()] or ["-", "-"]
