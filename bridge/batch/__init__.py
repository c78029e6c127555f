"""Arrays of hands: each hand is a uint64 with the bits of `Hand.bits`."""

from bridge.batch.counting import columns, evaluate, suit_lengths
from bridge.batch.frames import frame
from bridge.batch.packing import dotted, pack, unpack

__all__ = ["columns", "dotted", "evaluate", "frame", "pack", "suit_lengths", "unpack"]
