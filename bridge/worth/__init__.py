"""What a hand is worth at a table: in each contract, and with each call or lead; and where a session's points went."""

from importlib import import_module
from typing import TYPE_CHECKING

from bridge.worth.advising import Advice, CallRow, advise
from bridge.worth.opening_leads import LeadAdvice, LeadRow, leads
from bridge.worth.valuing import Row, Worth, worth

if TYPE_CHECKING:
    from bridge.worth.reviews.reviewer import ReviewRow, review

__all__ = [
    "Advice",
    "CallRow",
    "LeadAdvice",
    "LeadRow",
    "ReviewRow",
    "Row",
    "Worth",
    "advise",
    "leads",
    "review",
    "worth",
]


def __getattr__(name: str) -> object:
    """The review's names load late, since they bring every reader of files with them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("bridge.worth.reviews.reviewer"), name)
