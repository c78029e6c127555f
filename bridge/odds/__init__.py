"""Odds for one hand or a whole deal, and hands and deals drawn to order."""

from bridge.aliases import keep_released_names
from bridge.conditions.grammar import ConditionError
from bridge.odds.deals import Deals
from bridge.odds.hands import Hands, matches

__all__ = ["ConditionError", "Deals", "Hands", "matches"]

keep_released_names(__name__)
