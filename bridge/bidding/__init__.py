"""How a hand calls: by a system's book where it has a rule, and elsewhere by a model of championship players."""

from bridge.bidding.polling import poll

__all__ = ["poll"]
