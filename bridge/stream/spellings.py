"""The words that the stream takes for cards."""

from bridge.cards import CARD_NUMBERS, DECK, SYMBOLS

_STYLES = "", "\ufe0e", "\ufe0f"  # what may follow a suit's symbol: nothing, "as text" or "as an emoji"


def spellings(lenient: bool) -> dict[str, int]:
    """Each word's card, by number. The lenient words include lower case, T for ten, and suit symbols."""
    if not lenient:
        return CARD_NUMBERS
    found: dict[str, int] = {}
    for number, card in enumerate(DECK):
        faces = ("10", "T", "t") if card.value == "10" else (card.value, card.value.lower())
        suits = [sign + style for sign in SYMBOLS if SYMBOLS[sign] is card.suit for style in _STYLES]
        suits += card.suit.letter, card.suit.letter.lower()
        found |= {face + suit: number for face in faces for suit in suits}
    return found
