"""What several families of methods share."""

from collections.abc import Callable

from bridge.cards import RANKS, SUITS, Holding, Shape, Suit
from bridge.rules import Adjustment, ByShape, Method, PerSuit, Rule


class Published(Method):
    """A method that comes with BridgeHand."""

    def __repr__(self) -> str:
        return f"method({self.name!r}, trump={self.trump})" if self.trump else f"method({self.name!r})"


def lowest_rank(method: Method) -> int:
    """The lowest rank that the rules tell from those below it. Ours stop at the eight, so 896 calls fill a table."""
    return RANKS.index("8") if isinstance(method, Published) else 0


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


def is_flawed(suit: Holding) -> bool:
    """A singleton king, queen or jack, or a doubleton KQ, KJ, QJ, Qx or Jx."""
    return suit in ("K", "KQ", "KJ") or (len(suit) <= 2 and suit.startswith(("Q", "J")))


def is_flat(shape: Shape) -> bool:
    return shape.pattern == (4, 3, 3, 3)


def side_suits(trump: Suit) -> tuple[Suit, ...]:
    return tuple(suit for suit in SUITS if suit is not trump)


def side_shortness(trump: Suit, values: Callable[[int], tuple[int, ...]]) -> list[Rule]:
    """Dummy's short suits. `values` turns the number of trumps into points for a void, a singleton, a doubleton."""

    def rule(side: Suit) -> ByShape:
        return ByShape(
            f"shortness, with {trump.plural} as trumps",
            lambda shape: dict(enumerate(values(shape.length(trump)))).get(shape.length(side), 0),
            side,
        )

    return [rule(side) for side in side_suits(trump)]
