"""The tricks that two hands should take together."""

from bridge.contracts import STRAINS
from bridge.tricks.estimates import Estimate, estimate

__all__ = ["STRAINS", "Estimate", "estimate"]
