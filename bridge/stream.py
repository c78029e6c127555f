"""The stdin protocol: cards, a line with a dot, an answer."""

from collections.abc import Callable, Iterable, Iterator

from bridge.cards import CARD_NUMBERS, DECK, SYMBOLS, not_a_card, repeated, wrong_count
from bridge.errors import QUOTE_LIMIT, plural
from bridge.hand import hand_of
from bridge.rules import Method


def _lenient_spellings() -> dict[str, int]:
    return {
        face + suit: number
        for number, card in enumerate(DECK)
        for face in (("10", "T", "t") if card.value == "10" else (card.value, card.value.lower()))
        for suit in (
            card.suit.letter,
            card.suit.letter.lower(),
            *(
                sign + style
                for sign in SYMBOLS
                if SYMBOLS[sign] is card.suit
                for style in ("", "\ufe0e", "\ufe0f")
            ),
        )
    }


class Scorer:
    """Turns text, cut anywhere, into answers. It keeps a few numbers about the open hand and no more."""

    def __init__(self, method: Method, warn: Callable[[str], object], *, lenient: bool = False) -> None:
        self._method, self._warn, self._lenient = method, warn, lenient
        self._spellings = _lenient_spellings() if lenient else CARD_NUMBERS
        self._hands = 0  # answered so far
        self._line = 1
        self._rest = ""  # stands for the start of the line that has not ended yet
        self._open_hand()

    def score(self, texts: Iterable[str]) -> Iterator[str]:
        """For each piece of text, the answers that it completes."""
        for text in texts:
            yield self._feed(text)
        yield self._feed("\n")
        if self._count and self._lenient:
            yield self._answer()

    def unfinished(self) -> str | None:
        """A warning, if the input ended inside a hand."""
        if not self._count:
            return None
        return (
            f"hand {self._hands + 1}, line {self._first_line}: {plural(self._count, 'card')} not scored; "
            "end each hand with a line holding only a dot"
        )

    def _open_hand(self) -> None:
        self._count = self._bits = self._first_line = 0
        self._malformed: tuple[int, str] | None = None
        self._repeat: tuple[int, int] | None = None

    def _feed(self, text: str) -> str:
        *lines, rest = (self._rest + text).split("\n")
        answers = []
        for line in lines:
            if line.strip() == ".":
                answers.append(self._answer())
            else:
                self._take(self._spaced(line).split())
            self._line += 1
        self._rest = self._shorten(rest)
        return "".join(answers)

    def _spaced(self, text: str) -> str:
        text = text.replace(",", " ")
        return text.replace(";", " ") if self._lenient else text

    def _shorten(self, start: str) -> str:
        """Take the finished words from the start of a line, and return a short text that goes on alike."""
        if start.strip() in ("", "."):
            return start.lstrip()[:2]
        spaced = self._spaced(start)
        words = spaced.split()
        unfinished = "" if spaced[-1].isspace() else words.pop()
        self._take(words)
        return "," + unfinished[: QUOTE_LIMIT + 1]  # after a comma, no dot is alone on its line

    def _take(self, words: list[str]) -> None:
        if words and not self._count:
            self._first_line = self._line
        self._count += len(words)
        if self._malformed:
            return
        for word in words:
            number = self._spellings.get(word)
            if number is None:
                self._malformed = self._line, word[: QUOTE_LIMIT + 1]
                return
            if self._bits >> number & 1 and not self._repeat:
                self._repeat = self._line, number
            self._bits |= 1 << number

    def _answer(self) -> str:
        self._hands += 1
        if self._malformed:
            line, word = self._malformed
            answer = self._refuse("BAD FORMAT", line, not_a_card(word))
        elif self._count != 13:
            answer = self._refuse(
                "WRONG NUMBER OF CARDS", self._first_line or self._line, wrong_count(self._count)
            )
        elif self._repeat:
            line, number = self._repeat
            answer = self._refuse("DUPLICATE CARDS", line, repeated(number))
        else:
            answer = f"HAND {self._hands} TOTAL POINTS {self._method.value(hand_of(self._bits))}"
        self._open_hand()
        return answer + "\n"

    def _refuse(self, answer: str, line: int, cause: Exception) -> str:
        self._warn(f"hand {self._hands}, line {line}: {cause}")
        return answer
