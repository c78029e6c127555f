"""Text and files to hands and boards, and boards back to files."""

from importlib import import_module
from typing import TYPE_CHECKING

from bridge.formats.hands.typed import read_hand

if TYPE_CHECKING:
    from bridge.formats.files import DealError, read_boards, read_deals
    from bridge.formats.writing import write_boards

__all__ = ["DealError", "read_boards", "read_deals", "read_hand", "write_boards"]


def __getattr__(name: str) -> object:
    """The readers of files load on first use, since counting a typed hand needs none of them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'writing' if name == 'write_boards' else 'files'}"), name)
