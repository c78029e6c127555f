import codecs
import re
import tracemalloc
from itertools import chain, pairwise, repeat
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge import method
from bridge.decoding import decode_unicode as decode
from bridge.stream import scorer as stream
from bridge.stream.scorer import Scorer
from tests.support import CARDS, FIRST, card_lists, strict

GOOD = "HAND 1 TOTAL POINTS 21"


def score(*pieces, lenient=False, name="total-points"):
    warnings = []
    scorer = Scorer(method(name), warnings.append, lenient=lenient)
    data = (piece.encode() if isinstance(piece, str) else piece for piece in pieces if piece)
    answers = "".join(scorer.score(decode(data))).splitlines()
    return answers, warnings + list(filter(None, [scorer.unfinished()]))


def plain_answer(number, cards):
    """The specification, written without the library."""
    if any(card not in CARDS for card in cards):
        return "BAD FORMAT"
    if len(cards) != 13:
        return "WRONG NUMBER OF CARDS"
    if len(set(cards)) != 13:
        return "DUPLICATE CARDS"
    aces, kings, queens, jacks = (sum(card[0] == face for card in cards) for face in "AKQJ")
    points = (
        4 * aces + 3 * kings + 2 * queens + jacks + (aces == 4) - (aces == 0) - (kings + queens + jacks == 1)
    )
    for suit in "CDHS":
        length = sum(card[-1] == suit for card in cards)
        points += max(0, length - 4) + max(0, 3 - length)
    return f"HAND {number} TOTAL POINTS {points}"


def plain_scorer(text):
    answers, cards = [], []
    for line in re.split("\r\n|\r|\n", text):
        if line.strip() == ".":
            answers.append(plain_answer(len(answers) + 1, cards))
            cards = []
        else:
            cards += line.replace(",", " ").split()
    return answers


@st.composite
def inputs(draw):
    junk = ["as", "TS", "0S", "1S", "110S", "A10S", "ASKS", ".", "..", "A♠", "\0", "x" * 40, "AS;KS", "AS."]
    gaps = st.sampled_from([" ", " ", ",", ", ", "\n", "\r\n", "\r", "\t", "\xa0", "\u2003", " ,\n\n"])
    ends = st.sampled_from(
        ["\n.\n", "\n.\n", "\r\n.\r\n", "\r.\r", "\n \t. \n", "\n.\n.\n", "\n.,\n", "\n\xa0.\n"]
    )
    text = ""
    for cards in draw(st.lists(card_lists, max_size=8)):
        if draw(st.integers(0, 2)) == 2:
            place = draw(st.integers(0, 13))
            cards[place : place + 1] = draw(st.lists(st.sampled_from(junk + cards), max_size=2))
        text += draw(gaps).join(cards) + draw(ends)
    return text + draw(st.sampled_from(["", ".", "AS"]))


def cut(data, places):
    return [
        data[a:b] for a, b in pairwise([0, *sorted(place % (len(data) + 1) for place in places), len(data)])
    ]


@pytest.mark.parametrize(
    ("dotted", "points"),
    [
        ("A432.432.432.432", 4),  # an ace, and nothing to adjust
        ("5432.432.432.432", -1),  # no ace
        ("A432.A32.A32.432", 12),  # three aces earn nothing more
        ("A432.A32.A32.A32", 17),  # all four
        ("AK32.432.432.432", 6),  # a lone king, queen or jack
        ("AQ32.432.432.432", 5),
        ("AJ32.432.432.432", 4),
        ("AK32.Q32.432.432", 9),  # two of them
        ("AK32.K32.432.432", 10),
        ("J432.432.432.432", -1),  # both deductions
        ("A432.5432.432.32", 5),  # doubleton
        ("A432.5432.5432.2", 6),  # singleton
        ("A5432.5432.5432.", 8),  # void, fifth card
        ("AKQJT98765432...", 28),
    ],
)
def test_each_rule(dotted, points):
    assert score(strict(dotted), "\n.\n") == ([f"HAND 1 TOTAL POINTS {points}"], [])


@pytest.mark.parametrize("word", ["as", "TS", "1S", "S10", "A♠", "ASKS", b"A\xffS", ".", "010S", "AS\0"])
def test_strict_cards(word):
    answers, warnings = score("\n", FIRST[3:], " ", word, "\n.\n")
    assert answers == ["BAD FORMAT"]
    assert warnings[0].startswith("hand 1, line 2: ")
    assert warnings[0].isprintable()


def test_precedence_and_numbering():
    answers, warnings = score(f"AS AS TS\n.\nAS AS\n.\n.\n{FIRST[3:]}\nKD\n.\n{FIRST}\n.\nAS")
    assert answers == [
        "BAD FORMAT",
        *["WRONG NUMBER OF CARDS"] * 2,
        "DUPLICATE CARDS",
        "HAND 5 TOTAL POINTS 21",
    ]
    assert warnings == [
        'hand 1, line 1: "TS" is not a card; write the ten as 10',
        "hand 2, line 3: 2 cards; a hand has 13",
        "hand 3, line 5: 0 cards; a hand has 13",
        "hand 4, line 7: KD appears more than once",
        "hand 6, line 11: 1 card not scored; end each hand with a line holding only a dot",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_how_the_file_was_saved(encoding, end):
    data = f"\ufeff{end}{FIRST.replace(' ', ',, ')}\u3000{end}{end}\t. ".encode(encoding)
    assert score(data) == score(*(bytes([byte]) for byte in data)) == ([GOOD], [])


def test_joined_files_and_a_cut_mark():
    data = codecs.BOM_UTF8 + f"{FIRST}\n.\n".encode()
    assert score(data * 2)[0] == [GOOD, "HAND 2 TOTAL POINTS 21"]
    assert score(b"\xff")[0] == []


def test_lenient():
    text = "3h;5♠ kd K♧ ts A♦\ufe0f 4D 6S qS Th KS jD 2s"
    assert score(text, lenient=True) == ([GOOD], [])
    assert score(text, "\n.\n")[0] == score("1S", lenient=True)[0] == ["BAD FORMAT"]


@given(inputs())
def test_against_a_plain_scorer(text):
    assert score(text)[0] == plain_scorer(text)


@given(
    inputs(), st.lists(st.integers(0, 999), max_size=40), st.sampled_from(["utf-8", "utf-16"]), st.booleans()
)
def test_any_cut_gives_the_same(text, places, encoding, lenient):
    assert score(*cut(text.encode(encoding), places), lenient=lenient) == score(text, lenient=lenient)


@pytest.mark.parametrize(
    ("filler", "answer"),
    [(b"A", "BAD FORMAT"), (b"AS ", "WRONG NUMBER OF CARDS"), (b" ", "WRONG NUMBER OF CARDS")],
)
def test_an_endless_hand_is_not_kept(filler, answer):
    data = chain(repeat(filler * (2000 // len(filler)), 400), [f"\n.\n{FIRST}\n.\n".encode()])
    scorer = Scorer(method("total-points"), lambda _: None)
    tracemalloc.start()
    answers = "".join(scorer.score(decode(data)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answers == f"{answer}\nHAND 2 TOTAL POINTS 21\n"
    assert peak < 400_000  # half of the hand's text


@settings(max_examples=200)
@given(
    st.lists(inputs(), min_size=1, max_size=3).map(f"\n.\n{FIRST}\n.\n".join),
    st.lists(st.integers(0, 9999), max_size=3),
    st.booleans(),
    st.sampled_from(["total-points", "cccc"]),
)
def test_blocks_give_the_same_as_single_hands(text, places, lenient, name):
    expected = score(text, lenient=lenient, name=name)
    with mock.patch.multiple(stream, _BLOCK_AT=0, _ARRAYS_AT=0):
        assert score(*cut(text.encode(), places), lenient=lenient, name=name) == expected


def test_blocks_take_large_input_and_miss_no_bad_byte():
    good = f"{FIRST}\n.\n"
    damaged = [
        good[:at] + sign + good[at + size :]
        for at in range(len(good))
        for sign in "01 .\nS\0é"
        for size in (0, 1)
    ]
    text = (good * 8).join(damaged)
    with mock.patch.object(stream, "hand_of", wraps=stream.hand_of) as one_by_one:
        answers, warnings = score(text)
    assert one_by_one.call_count < len(answers) / 10
    assert answers == plain_scorer(text)
    assert warnings == score(*text.splitlines(keepends=True))[1]
