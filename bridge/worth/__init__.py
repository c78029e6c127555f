"""What a hand is worth at a table."""

from bridge.worth.results import Row, Worth
from bridge.worth.valuing import worth

__all__ = ["Row", "Worth", "worth"]
