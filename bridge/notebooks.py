"""How values show in Jupyter."""

from importlib import import_module


def as_html(value: object) -> str:
    """The templates are loaded only now, and by name, since they lie far above the values that call this."""
    html: str = import_module("bridge.reports.rendering").for_notebook(value)
    return html
