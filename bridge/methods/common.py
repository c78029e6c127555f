"""What several families of methods share."""

from collections.abc import Callable

from bridge.cards import RANKS, Holding
from bridge.rules import Adjustment, Method, PerSuit


class Published(Method):
    """A method that comes with BridgeHand. None looks below the eight, so 896 calls fill a suit's table."""

    _lowest = RANKS.index("8")

    def __repr__(self) -> str:
        return f"method({self.name!r}, trump={self.trump})" if self.trump else f"method({self.name!r})"


def scale(**values: float) -> Callable[[Holding], float]:
    """A value for each card, guarded or not."""
    return lambda suit: sum([values[rank] for rank in suit if rank in values])


def by_length(*points: float) -> Callable[[Holding], float]:
    """Points for a void, a singleton and so on; nothing for a longer suit."""
    return lambda suit: points[len(suit)] if len(suit) < len(points) else 0


def aces(suit: Holding) -> int:
    return suit.held("A")


hcp = scale(A=4, K=3, Q=2, J=1)
short_points = by_length(3, 2, 1)

HIGH_CARDS = PerSuit("high cards", hcp)
SHORTNESS = PerSuit("shortness", short_points)
LENGTH = PerSuit("length past four cards", lambda suit: max(0, len(suit) - 4))
NO_ACE = Adjustment("no ace", aces, lambda held: -1 if held == 0 else 0)
ALL_ACES = Adjustment("all four aces", aces, lambda held: 1 if held == 4 else 0)
