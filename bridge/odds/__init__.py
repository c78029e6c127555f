"""Exact odds for one hand, and hands drawn to order."""

from bridge.odds.conditions import matches
from bridge.odds.grammar import ConditionError
from bridge.odds.hands import Hands

__all__ = ["ConditionError", "Hands", "matches"]
