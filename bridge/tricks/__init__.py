"""Tricks: estimated from two hands or four, or solved."""

from typing import TYPE_CHECKING

from bridge.aliases import keep_released_names
from bridge.contracts import STRAINS
from bridge.tricks.estimates import Estimate, estimate
from bridge.tricks.forecasts import forecast
from bridge.tricks.league import accuracy
from bridge.tricks.solver import solve

if TYPE_CHECKING:
    from bridge.worth.valuing import worth

__all__ = ["STRAINS", "Estimate", "accuracy", "estimate", "forecast", "solve", "worth"]

__getattr__ = keep_released_names(__name__)
