"""The tricks that two hands should take together."""

from bridge.tricks.estimates import STRAINS, Estimate, estimate

__all__ = ["STRAINS", "Estimate", "estimate"]
