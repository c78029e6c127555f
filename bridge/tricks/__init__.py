"""Tricks: estimated from two hands or four, or solved; and what a hand is worth in each contract."""

from bridge.contracts import STRAINS
from bridge.tricks.estimates import Estimate, estimate
from bridge.tricks.forecasts import forecast
from bridge.tricks.league import accuracy
from bridge.tricks.solver import solve
from bridge.tricks.valuing import worth

__all__ = ["STRAINS", "Estimate", "accuracy", "estimate", "forecast", "solve", "worth"]
