"""Text and files to hands and deals."""

from bridge.formats.files import DealError, read_deals
from bridge.formats.typed import read_hand

__all__ = ["DealError", "read_deals", "read_hand"]
