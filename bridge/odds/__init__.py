"""Odds for one hand or a whole deal, and hands and deals drawn to order."""

import sys

from bridge.conditions import grammar, tree
from bridge.conditions.grammar import ConditionError
from bridge.odds.deals import Deals
from bridge.odds.hands import Hands, matches

__all__ = ["ConditionError", "Deals", "Hands", "matches"]

# Pickles may name these modules by the places that they had.
sys.modules.update({f"{__name__}.grammar": grammar, f"{__name__}.conditions": tree})
