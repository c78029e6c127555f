"""What a hand is worth at a table."""

from bridge.worth.valuing import Row, Worth, worth

__all__ = ["Row", "Worth", "worth"]
