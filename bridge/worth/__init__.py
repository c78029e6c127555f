"""What a hand is worth at a table: in each contract, and with each call."""

from bridge.worth.advising import Advice, CallRow, advise
from bridge.worth.valuing import Row, Worth, worth

__all__ = ["Advice", "CallRow", "Row", "Worth", "advise", "worth"]
