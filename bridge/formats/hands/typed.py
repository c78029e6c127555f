"""Hands as people type them.

A letter may be a suit or an honour (D: diamonds, or a French queen), so the text is laid out as four holdings in
each way that it allows, and each layout is read in each language. English comes first.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from bridge.cards import CARD_NUMBERS, RANKS, SHIFTS, SUITS, WHOLE_SUIT, CardSet, wrong_count
from bridge.errors import BridgeError, CardCountError, CardFormatError, listing, plural, quote
from bridge.formats.hands.excerpts import excerpt
from bridge.formats.hands.holdings import check_ranks, descends, read_holdings, tidy
from bridge.formats.hands.honours import language_note, translations
from bridge.formats.hands.labels import LETTERS_TO_SIGNS, SIGNS, with_signs
from bridge.hand import Hand, hand_of

TEXT_LIMIT = 10_000

_SUIT_LETTERS = "SHDC", "PCKT", "PHKT", "SHRK"  # English, French, German and Dutch
_PUNCTUATION = ".,;:/|=()[]"
_SEPARATORS = r"\n", r"\n\s*", r"\.", "[,;]", "[/|]", r"\t", r"\s+", r"\s\s+", r"\s-\s", "-", r"\.\.+"
_SOUTH = r"S:(?=(?:[^.HDC]*\.){3}[^.HDC]*$)"  # before a dotted hand, S: is not spades
_SEAT = re.compile(rf"^(?:(?:NORTH|EAST|SOUTH|WEST)\b\s*:?|[NEW]\s*:|[NESW]\s+(?=[♠♥♦♣])|{_SOUTH}) *")
_CARD = re.compile(r"(10|[^♠♥♦♣])([♠♥♦♣])|([♠♥♦♣])(10|[^♠♥♦♣])")  # A♠ or ♠A
_ONE_SUIT = re.compile(r"[> ]*[♠♥♦♣SHDC]?[\s:]*(?:-+|(?:(?:10|[2-9AKQJTXRDVBHWEGN])[ ,]*){0,13})")  # ♠ A J 9
_RANK = "(?:10|[AKQJTXx2-9])"
_BULLET = re.compile(r"(?m)^[ \t]*(?:[•·▪◦‣]|[-*](?= +\S)|(?:> ?)+)[ \t]*")
_HYPHENED = re.compile(rf"(?<![\w-]){_RANK}(?:-{_RANK})++(?![\w-])")  # A-J-9
_NAMED_AFTER = re.compile(
    rf"\b({_RANK}++(?: {_RANK}++)*+|(?i:void|none|no))(?: of| in)? ([{SIGNS}])(?=[,;.]|$|\s)"
)  # AJ9 of ♠
_PICTURES = sum(1 << shift + RANKS.index(rank) for shift in SHIFTS for rank in "AKQJ")


class Typed(NamedTuple):
    hand: Hand
    note: str = ""  # if it was read in another language
    beside: Mapping[str, str] = {}  # the other cells of its row in a table, by heading


def read_hand(text: str) -> Hand:
    """The Hand in a text, typed in any usual way. Raises a BridgeError that names the cause if there is not one.

    >>> read_hand("In 4th seat I held AJ9 K9542 Q AK93 (17 HCP)").dotted
    'AJ9.K9542.Q.AK93'
    """
    return read_noted(text)[0]


def read_noted(text: str, *, among_words: bool = True) -> tuple[Hand, str]:
    """A hand, and a note if it was read in another language."""
    try:
        return _among_words(text) if among_words else _whole(text)
    except BridgeError:
        if (
            not isinstance(text, str)
            or len(text) > TEXT_LIMIT
            or (plain := _plainly(text)) == with_signs(text)
        ):
            raise
    return _among_words(plain) if among_words else _whole(plain)


def _whole(text: str) -> tuple[Hand, str]:
    hand, note = _read(text, whole=True)
    return cast(Hand, hand), note


def _among_words(text: str) -> tuple[Hand, str]:
    try:
        return _whole(text)
    except BridgeError:
        if not (isinstance(text, str) and 13 < len(text) <= TEXT_LIMIT and (cards := excerpt(text))):
            raise
    return _whole(cards)


def _plainly(text: str) -> str:
    """Without bullets, quoting or hyphens between ranks, and with each suit's sign before its cards.

    It is only a second reading, since a hyphen may also part suits or stand for a void.
    """
    text = _BULLET.sub("", re.sub(r"\n[ \t]*(?:> ?)+", " ", with_signs(text)))
    text = _HYPHENED.sub(lambda ranks: ranks[0].replace("-", "") if descends(ranks[0]) else ranks[0], text)
    named = [found[0] for found in _NAMED_AFTER.finditer(text)]
    if (
        len(named) == len(re.findall(f"[{SIGNS}]", text))
        or sum(" of " in each or " in " in each for each in named) >= 3
    ):
        text = _NAMED_AFTER.sub(lambda found: found[2] + re.sub(r"(?i) |void|none|no", "", found[1]), text)
    return text


def read_cards(text: str) -> CardSet:
    """Any number of cards, typed as a hand would be."""
    return _read(text, whole=False)[0]


def read_any(text: str) -> tuple[CardSet, str]:
    """A hand and its note, as from `read_noted`; or failing that, any number of cards."""
    try:
        return read_noted(text)
    except CardCountError:
        return _read(text, whole=False)


def is_one_suit(line: str) -> bool:
    """Whether a line could be one of the four lines of a hand."""
    return len(line) < 80 and any(_ONE_SUIT.fullmatch(_tidied(each)) for each in (line, _plainly(line)))


def _tidied(text: str) -> str:
    text = "\n".join(with_signs(text).upper().splitlines()).strip(" \"'`“”‘’")
    return re.sub(r" \(\d\d?\)$", "", re.sub("VOID|NONE", "-", text))  # (10) is a count, not a card


def _read(text: str, *, whole: bool) -> tuple[CardSet, str]:
    if not isinstance(text, str):
        raise CardFormatError(f"a hand is read from text, not {type(text).__name__}")
    if len(text) > TEXT_LIMIT:
        raise CardFormatError(f"the text is too long for a hand; the limit is {TEXT_LIMIT:,} characters")
    if text.count(".") == 3 and len(text.split()) == 1:  # the usual form, without the search
        with suppress(BridgeError):
            return _cards(text.split("."), whole), ""
    if whole and text.count(" ") == 12:  # likewise the strict form
        with suppress(BridgeError):
            return Hand(text), ""
    text = _SEAT.sub("", _tidied(text))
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


def _one_spelling(holding: str, *, is_sorted: bool) -> str:
    """A holding's ranks: one word, or descending like AK 10 5, or in an unsorted hand, evenly spaced."""
    pieces = _words(holding.replace("-", " "))
    gaps = {gap.strip(" ") for gap in re.findall(r"(?<=\w)\W+(?=\w)", holding)}
    are_even = len(gaps) == 1 and all(len(tidy(each)) == 1 or each == "KN" for each in pieces)
    if re.match(r"\W*-\s*[.,;]\W*\w", holding):  # a void, and then the next sentence
        raise CardFormatError(f"{quote(holding.strip())} is not one holding")
    if gaps and not ((are_even or gaps == {""}) if descends(holding) else (are_even and not is_sorted)):
        check_ranks(tidy("".join(pieces)), quote(holding.strip()))
        raise CardFormatError(f"{quote(holding.strip())} is not one holding; write a suit's cards together")
    return "".join(pieces)


def _by_position(text: str) -> list[str]:
    for candidate in text.strip(), text, text.strip().strip("()[]").removesuffix("."):
        for separator in _SEPARATORS:
            holdings = [holding.strip().strip(",;") for holding in re.split(separator, candidate)]
            if len(holdings) == 4 and not any(re.search(r"[.;/|]|\w\s*-|-\s*\w", each) for each in holdings):
                return [_one_spelling(holding, is_sorted=False) for holding in holdings]
    parts, words = text.split(".") if "." in text else _words(text), _words(text.replace("-", " "))
    for word in words:
        check_ranks(tidy(word), quote(word))
    seen = f"{plural(len(tidy(''.join(words))), 'card')} in {plural(len(parts), 'suit')}"
    raise CardCountError(f"{seen}; give spades, hearts, diamonds and clubs, with - for a void")


def _by_label(text: str) -> list[str]:
    """Holdings that follow their labels or precede them, or single cards either way round."""
    words = _words(text.replace("-", " "))
    groups = _single_cards(words)
    if len(groups) < len(words):
        parts = re.split(f"([{SIGNS}])", " ".join(words))
        # The suit signs follow their holdings in AJ9♠, and in -♠ AJ9♥.
        are_after = parts[0].strip() or re.match(rf"-+[{SIGNS}]\W[^{SIGNS}]*\w[{SIGNS}]", text)
        if are_after and parts[-1].strip():
            raise _unlabelled(_words(text))
        *closed, outer = re.split(f"[{SIGNS}]", text)[:: -1 if are_after else 1]  # no label ends the outer
        _one_spelling(outer, is_sorted=all(map(descends, closed)))
        groups = list(zip(parts[1::2], parts[:-1:2] if are_after else parts[2::2], strict=True))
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
    if stray.isalpha() and not re.fullmatch("[AKQJTXSHDC]+", stray) and len(words) > 4:
        return CardFormatError(
            "no whole hand is found among these words; give all four suits together, as in ♠AJ9 ♥K9542 ♦Q ♣AK93"
        )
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
