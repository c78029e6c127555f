"""Hands as people type them.

A letter may be a suit or an honour (D: diamonds, or a French queen), so the text is laid out as four holdings in
each way that it allows, and each layout is read in each language. English comes first.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from bridge.cards import CARD_NUMBERS, RANKS, SHIFTS, SUITS, WHOLE_SUIT, CardSet, wrong_count
from bridge.errors import BridgeError, CardCountError, CardFormatError, listing, plural, quote
from bridge.formats.hands.holdings import check_ranks, read_holdings, tidy
from bridge.formats.hands.honours import language_note, translations
from bridge.formats.hands.labels import LETTERS_TO_SIGNS, SIGNS, with_signs
from bridge.hand import Hand, hand_of

TEXT_LIMIT = 10_000

_SUIT_LETTERS = "SHDC", "PCKT", "PHKT", "SHRK"  # English, French, German and Dutch
_PUNCTUATION = ".,;:/|=()[]"
_SEPARATORS = r"\n", r"\n\s*", r"\.", "[,;]", "[/|]", r"\t", r"\s+", r"\s\s+", r"\s-\s", "-", r"\.\.+"
_SOUTH = r"S:(?=(?:[^.HDC]*\.){3}[^.HDC]*$)"  # before a dotted hand, S: is not spades
_SEAT = re.compile(rf"(?:NORTH|EAST|SOUTH|WEST)\b\s*:?|[NEW]\s*:|[NESW]\s+(?=[♠♥♦♣])|{_SOUTH}")
_CARD = re.compile(r"(10|[^♠♥♦♣])([♠♥♦♣])|([♠♥♦♣])(10|[^♠♥♦♣])")  # A♠ or ♠A
_ONE_SUIT = re.compile(r"[> ]*[♠♥♦♣SHDC]?[\s:]*(?:-+|(?:(?:10|[2-9AKQJTXRDVBHWEGN])[ ,]*){0,13})")  # ♠ A J 9

_MARKUP = r"^[> ]*>|\[/?[a-z]+\]|[\"“”‘’'`]"  # an email's >, a forum's [b], quotation marks
_COUNT = r"\b(?:HCPs?|points|pts)\s*[:=]\s*\d+|\d+\s*(?:HCPs?|points|pts|count)\b"  # HCP: 17, or 17 points
_AROUND = re.compile(f"{_MARKUP}|{_COUNT}", re.IGNORECASE | re.MULTILINE)
_SIGNED_WORD = r"[♠♥♦♣]\w{0,14}+|\w{1,14}+[♠♥♦♣]"  # ♠AJ9 or AJ9♠, in any letters, so that a slip is reported
_RANKS_WORD = r"(?i:void|[SHDC]?[AKQJTX0-9]*+|[AKQJTX0-9]++[SHDC])(?<=\w)"  # AJ9, SAJ9 or AJ9S
_CARD_WORD = rf"(?:{_SIGNED_WORD}|{_RANKS_WORD}|-++)(?!\w)"
_NEXT_WORD = rf"[\s.,;:/|]*+(?!(?:a|at|as)\b){_CARD_WORD}"  # "at" is English, not the ace and ten
_CARD_RUN = re.compile(rf"(?<![\w♠♥♦♣])(?!(?:a|at|At|as|As)\s)\.{{0,3}}{_CARD_WORD}(?:{_NEXT_WORD})*+")
_BID_OR_ORDINAL = r"\d(?:NT|st|nd|rd|th|[SHDCN])\b"  # 3NT or 4th
_MISTYPED = re.compile(rf"(?<![\w'’])(?=\w*[^\W\d])(?=\w*\d)(?!{_BID_OR_ORDINAL})\w+")  # K95y2
_LONGEST_ASIDE, _SHORTEST_HAND = 5, 12  # letters and digits in a run of cards
_PICTURES = sum(1 << shift + RANKS.index(rank) for shift in SHIFTS for rank in "AKQJ")


class Typed(NamedTuple):
    hand: Hand
    note: str = ""  # if it was read in another language
    beside: Mapping[str, str] = {}  # the other cells of its row in a table, by heading


def read_hand(text: str) -> Hand:
    """The Hand in a text, typed in any usual way. Raises a BridgeError that names the cause if there is not one."""
    return read_noted(text)[0]


def read_noted(text: str, *, among_words: bool = True) -> tuple[Hand, str]:
    """A hand, and a note if it was read in another language."""
    try:
        hand, note = _read(text, whole=True)
    except BridgeError:
        is_searched = among_words and isinstance(text, str) and len(text) <= TEXT_LIMIT
        if not (is_searched and (cards := _without_words(text))):
            raise
        hand, note = _read(cards, whole=True)
    assert isinstance(hand, Hand)
    return hand, note


def read_cards(text: str) -> CardSet:
    """Any number of cards, typed as a hand would be."""
    return _read(text, whole=False)[0]


def read_any(text: str) -> tuple[CardSet, str]:
    """A hand and its note, as from `read_noted`; or failing that, any number of cards."""
    try:
        return read_noted(text)
    except CardCountError:
        return _read(text, whole=False)


def _without_words(text: str) -> str:
    """The one run of cards among words, counts and markup; empty if there is no such run, or nothing around it.

    >>> _without_words("In 4th seat I held AJ9 K9542 Q AK93 (17 HCP)")
    'AJ9 K9542 Q AK93'
    """
    plain = _AROUND.sub(" ", with_signs(text))
    sized = [(run[0].strip(), len(re.findall(r"\w", run[0]))) for run in _CARD_RUN.finditer(plain)]
    (run, size), *others = [(run, size) for run, size in sized if size > _LONGEST_ASIDE] or [("", 0)]
    if others or size < _SHORTEST_HAND or run.strip(".") == with_signs(text).strip().strip("."):
        return ""
    return "" if _MISTYPED.search(plain.replace(run, " ")) else run


def is_one_suit(line: str) -> bool:
    """Whether a line could be one of the four lines of a hand."""
    return len(line) < 80 and bool(_ONE_SUIT.fullmatch(_tidied(line)))


def _tidied(text: str) -> str:
    text = "\n".join(with_signs(text).upper().splitlines()).strip(" \"'`“”‘’")
    return text.replace("VOID", "-").replace("NONE", "-")


def _read(text: str, *, whole: bool) -> tuple[CardSet, str]:
    if not isinstance(text, str):
        raise CardFormatError(f"a hand is read from text, not {type(text).__name__}")
    if len(text) > TEXT_LIMIT:
        raise CardFormatError(f"the text is too long for a hand; the limit is {TEXT_LIMIT:,} characters")
    if text.count(".") == 3:  # the usual form, without the search
        with suppress(BridgeError):
            return _cards(text.split("."), whole), ""
    if whole and text.count(" ") == 12:  # likewise the strict form
        with suppress(BridgeError):
            return Hand(text), ""
    text = _tidied(text)
    if seat := _SEAT.match(text):
        text = text[seat.end() :].lstrip(" ")
    if not text.strip():
        return _cards([""] * 4, whole), ""
    labelled = re.search(rf"[{SIGNS}SC]|^\W*[HD]|[HD]\W*$", text)
    signed = text if re.search(f"[{SIGNS}]", text) else text.translate(LETTERS_TO_SIGNS)
    try:
        return _in_order(_cards(_by_label(signed) if labelled else _by_position(text), whole), signed), ""
    except BridgeError as error:
        return _foreign(text, whole, error)


def _foreign(text: str, whole: bool, english_error: BridgeError) -> tuple[CardSet, str]:
    readings: dict[CardSet, str] = {}
    errors = [english_error]
    for holdings in _foreign_layouts(text):
        for language, english in translations(holdings):
            try:
                readings.setdefault(_cards(english, whole), language)
            except BridgeError as error:
                errors.append(error)
    if len(readings) > 1:
        both = listing((f"{cards.dotted} in {language}" for cards, language in readings.items()), "or")
        raise CardFormatError(f"this hand has two readings: {both}; write the honours as A K Q J")
    for cards, language in readings.items():
        return cards, language_note(language)
    # A reading that got as far as counting the cards understood the text best.
    raise next((error for error in errors if not isinstance(error, CardFormatError)), english_error)


def _foreign_layouts(text: str) -> Iterator[list[str]]:
    """Layouts in which D, H, K and R may be honours. A suit letter must then stand alone, or end a card."""
    with suppress(BridgeError):
        yield _by_label(text) if re.search(f"[{SIGNS}]", text) else _by_position(text)
    words = _words(text)
    for letters in _SUIT_LETTERS:
        signs = dict(zip(letters, SIGNS, strict=True))
        with suppress(BridgeError):
            if all(words.count(letter) == 1 for letter in letters):
                yield _by_label(" ".join(signs.get(word, word) for word in words))
            elif letters == "SHDC" and all(len(tidy(word)) == 2 and word[-1] in signs for word in words):
                yield _by_label(" ".join(word[:-1] + signs[word[-1]] for word in words))


def _words(text: str) -> list[str]:
    return re.findall(rf"[^\s{re.escape(_PUNCTUATION)}]+", text)


def _by_position(text: str) -> list[str]:
    for candidate in text.strip(), text, text.strip().strip("()[]").removesuffix("."):
        for separator in _SEPARATORS:
            holdings = [holding.strip().strip(",;") for holding in re.split(separator, candidate)]
            if len(holdings) == 4 and not any(re.search(r"[.;/|]|\w\s*-|-\s*\w", each) for each in holdings):
                return [holding.replace(",", "") for holding in holdings]
    parts = text.split(".") if "." in text else _words(text)
    for word in _words(text.replace("-", " ")):
        check_ranks(tidy(word), quote(word))
    cards = len(tidy("".join(_words(text.replace("-", " "))).replace("-", "")))
    raise CardCountError(
        f"{plural(cards, 'card')} in {plural(len(parts), 'suit')}; "
        "give spades, hearts, diamonds and clubs, with - for a void"
    )


def _by_label(text: str) -> list[str]:
    """Holdings that follow their labels or precede them, or single cards either way round."""
    words = _words(text.replace("-", " "))
    groups = _single_cards(words)
    if len(groups) < len(words):
        parts = re.split(f"([{SIGNS}])", " ".join(words))
        if parts[0].strip() and parts[-1].strip():
            raise _unlabelled(_words(text))
        groups = list(zip(parts[1::2], parts[:-1:2] if parts[0].strip() else parts[2::2], strict=True))
    holdings = []
    for suit in SUITS:
        given = [tidy(ranks) for sign, ranks in groups if sign == suit.symbol]
        if len(given) > 1 and any(len(ranks) > 1 for ranks in given):
            check_ranks("".join(given), suit.plural)
            raise CardFormatError(f"{suit.plural} are given twice, as {listing(map(quote, given[:4]))}")
        holdings.append("".join(given))
    return holdings


def _single_cards(words: list[str]) -> list[tuple[str, str]]:
    """The sign and the rank of each word that is one card."""
    return [(card[2] or card[3], card[1] or card[4]) for card in map(_CARD.fullmatch, words) if card]


def _unlabelled(words: list[str]) -> CardFormatError:
    letters = [word.translate(str.maketrans(SIGNS, "SHDC")) for word in words]
    if len(words) == 4:  # more likely a slip in a hand without labels
        for word in letters:
            check_ranks(tidy(word), quote(word))
    stray = next((word for word, marked in zip(letters, words, strict=True) if word == marked), letters[0])
    return CardFormatError(f"{quote(stray)} has no suit; label every suit or card, or none")


def _cards(holdings: list[str], whole: bool) -> CardSet:
    cards = read_holdings(holdings)
    if whole and len(cards) != 13:
        lengths = (plural(cards.shape.length(suit), suit.plural[:-1]) for suit in SUITS)
        raise wrong_count(len(cards), f" ({', '.join(lengths)})")
    for suit, shift in zip(SUITS, SHIFTS, strict=True):
        if (cards.small & _PICTURES) >> shift & WHOLE_SUIT:
            raise CardCountError(f"there are not so many small {suit.plural}; name the honours")
    return cards


def _in_order(cards: CardSet, signed: str) -> CardSet:
    """The cards, in the order typed if they were typed one by one, as `Hand` keeps them."""
    found = _single_cards(_words(signed))
    if len(found) != 13 or len(cards) != 13 or cards.small:
        return cards
    names = (rank.replace("T", "10") + "SHDC"[SIGNS.index(sign)] for sign, rank in found)
    return hand_of(cards.bits, 0, tuple(CARD_NUMBERS[name] for name in names))
