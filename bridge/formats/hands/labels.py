"""The ways people mark a suit, and the tidying that pasted text needs."""

import html
import re
import unicodedata

from bridge.cards import SUITS, SYMBOLS
from bridge.formats.hands.holdings import DASHES

SIGNS = "".join(suit.symbol for suit in SUITS)
LETTERS_TO_SIGNS = str.maketrans("SHDC", SIGNS)
_WORDS = (
    "spades?|piques?|pik|schoppen",
    "hearts?|c(?:oe|œ)urs?|herz|harten",
    "diamonds?|carreaux?|karo|ruiten",
    "clubs?|tr[eè]fles?|treff|kreuz|klaveren",
)
_LABEL = re.compile(
    "|".join(rf"([!@\\]{suit.letter}|{words})" for suit, words in zip(SUITS, _WORDS, strict=True)),
    re.IGNORECASE,
)
# The signs as they come out when UTF-8 is taken for Windows-1252.
_MISREAD = re.compile("|".join(sign.encode().decode("cp1252") for sign in SIGNS), re.IGNORECASE)
_PLAIN = str.maketrans(
    {sign: suit.symbol for sign, suit in SYMBOLS.items()}
    | {"❤": "♥", "♡": "♥", "◆": "♦", "◊": "♦", "◇": "♦", "×": "x"}
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060", "")
)


def with_signs(text: str) -> str:
    """The text with ♠♥♦♣ for every suit label but a bare letter, and one kind of dash and space."""
    text = _MISREAD.sub(lambda sign: sign[0].lower().encode("cp1252").decode(), text)
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_PLAIN)
    return _LABEL.sub(lambda match: SIGNS[(match.lastindex or 0) - 1], text)
