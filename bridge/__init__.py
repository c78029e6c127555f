"""Count contract bridge hands."""

from bridge.cards import Card, CardSet, Holding, Shape, Suit
from bridge.deal import Deal, Seat
from bridge.errors import BridgeError, CardCountError, CardFormatError, DuplicateCardError, MethodError
from bridge.hand import Hand
from bridge.methods import method, method_names
from bridge.rules import Adjustment, ByShape, Count, Method, PerSuit

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "BridgeError",
    "ByShape",
    "Card",
    "CardCountError",
    "CardFormatError",
    "CardSet",
    "Count",
    "Deal",
    "DuplicateCardError",
    "Hand",
    "Holding",
    "Method",
    "MethodError",
    "PerSuit",
    "Seat",
    "Shape",
    "Suit",
    "method",
    "method_names",
]
