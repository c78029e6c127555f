"""Text and files to hands and deals."""

from bridge.formats.typed import read_hand

__all__ = ["read_hand"]
