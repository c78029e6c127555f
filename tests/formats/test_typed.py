import pickle
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import bridge
from bridge import BridgeError, CardCountError, CardFormatError, DuplicateCardError, Hand
from bridge.formats import read_hand
from bridge.formats.hand_lists import hands_by_line
from bridge.formats.hands.typed import Typed
from bridge.reports.wording import holdings
from tests.support import FIRST, deal_of, hands, vectors

HAND = "AKJ2.QT4..KJ5432"


@pytest.mark.parametrize(
    "text",
    [
        "AKJ2 Q104 - KJ5432",
        "akj2, q104, void, kj5432.",
        "2JKA/4TQ/none/2345JK",
        "AKJ2.QT4.—.KJ5432\r\n",
        "AKJ2-QT4--KJ5432",
        "AKJ2 - QT4 - void - KJ5432",
        "A K J 2, Q 10 4, -, K J 5 4 3 2",
        "A K J 2   Q 10 4   --   K J 5 4 3 2",
        "AKJ2\tQT4\t\tKJ5432",
        "A K J 2\r\nQ 10 4\r\n-\r\nK J 5 4 3 2\r\n",
        "AKJ2\nQT4\n\nKJ5432",
        "AKJ2\n\nQT4\n\n-\n\nKJ5432",
        '"AKJ2.QT4..KJ5432"',
        "N:AKJ2.QT4..KJ5432",
        "S:AKJ2.QT4..KJ5432",
        "South: ♠AKJ2 ♥Q104 ♦- ♣KJ5432",
        "♣KJ5432♠AKJ2♥Q104",
        "♠\ufe0f A K J 2 ♥\ufe0f Q 10 4 ♦\ufe0f void ♣\ufe0f K J 5 4 3 2",
        "♤AKJ2 ♡QT4 ♢ ♧KJ5432",
        "AKJ2♠ QT4♥ KJ5432♣",
        "!sAKJ2 !HQT4 !D !CKJ5432",
        "\\SAKJ2 \\HQT4 \\CKJ5432",
        "&spades;AKJ2 &hearts;QT4 &diams;&mdash; &clubs;KJ5432",
        "Spades: A, K, J, 2; Hearts: Q, 10, 4; Diamonds: none; Clubs: K, J, 5, 4, 3, 2",
        "S: AKJ2\nH: QT4\nD: void\nC: KJ5432",
        "S-AKJ2 H-QT4 D-- C-KJ5432",
        "h QT4 s AKJ2 c KJ5432",
        "S2JKAH4TQDC2345JK",
        "SAKJ2.HQT4.D.CKJ5432",
        "AS KS JS 2S QH 10H 4H KC JC 5C 4C 3C 2C",
        "sa,sk,sj,s2,hq,ht,h4,ck,cj,c5,c4,c3,c2",
        "A♠ ♠K JS 2♠ Q♥ ♥10 4♥ K♣ J♣ 5♣ 4♣ 3♣ 2♣".replace("JS", "J♠"),
        "ASKSJS2SQHTH4HKCJC5C4C3C2C",
        "ARV2.D104..RV5432",
        "♠AKB2 ♥D104 ♦- ♣KB5432",
        "AHB2 V104 - HB5432",
        "S ARV2 H D104 D - C RV5432",
        "P ARV2 C D104 K - T RV5432",
        "Pik AKB2 Herz D104 Treff KB5432",
        "AS RS VS 2S DH 10H 4H RC VC 5C 4C 3C 2C",
    ],
)
def test_forms(text):
    assert read_hand(text).dotted == HAND


@pytest.mark.parametrize(
    ("text", "dotted"),
    [
        ("♠AKxx ♥Q10x ♦- ♣KJxxxx", "AKxx.QTx..KJxxxx"),
        ("AXx2 xxx xxx xxx", "A2xx.xxx.xxx.xxx"),
        ("- AKQJT98765432 - -", ".AKQJT98765432.."),
        ("-AKQ32-5432-5432", ".AKQ32.5432.5432"),
        ("AKQJxxxxxxxxx…", "AKQJxxxxxxxxx..."),
        ("D432 A32 K32 B32", "Q432.A32.K32.J32"),
        ("H432 A32 V32 32H", "K432.A32.Q32.K32"),
        ("D AKQJT98765432", "..AKQJT98765432."),
        ("-♠ AKQ32♥ 5432♦ 5432♣", ".AKQ32.5432.5432"),
        ("I held -S AKQ32H 5432D 5432C today", ".AKQ32.5432.5432"),
        ("AKQ32 5432 5432 void", "AKQ32.5432.5432."),
    ],
)
def test_more_forms(text, dotted):
    assert read_hand(text).dotted == dotted


def test_an_x_is_the_lowest_free_card_and_stays_an_x():
    hand = read_hand("A3xx.xxx.xxx.xxx")
    assert hand == read_hand("A432.432.432.432")
    assert str(hand).startswith("AS xS 3S xS")
    assert (
        pickle.loads(pickle.dumps(hand)).dotted
        == eval(repr(hand), dict(vars(bridge))).dotted
        == "A3xx.xxx.xxx.xxx"
    )


def test_a_card_list_keeps_its_order():
    assert read_hand(FIRST.lower()).cards == Hand(FIRST).cards


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("AKJ2.QT4..KJ543", CardCountError, r"12 cards \(4 spades, 3 hearts, 0 diamonds, 5 clubs\)"),
        ("S AK2 H 432 D 987 C 543", CardCountError, "12 cards"),
        ("SAK2H432D987C543", CardCountError, "12 cards"),
        ("ARV2.D104..RV543", CardCountError, "12 cards"),
        ("AKJ2 QT4 KJ5432", CardCountError, "13 cards in 3 suits"),
        ("", CardCountError, "0 cards"),
        ("xxxxxxxxxx.AKQ..", CardCountError, "not so many small spades"),
        ("AKJ2.QQ4..KJ5432", DuplicateCardError, "QH"),
        (FIRST.replace("5S", "KD"), DuplicateCardError, "KD"),
        ("AKJ2.QZ4..KJ5432", CardFormatError, '"Z" in hearts'),
        ("AKJ2 Q14 - KJ5432", CardFormatError, '"1" in hearts'),
        ("AKJ2 QS4 - KJ5432", CardFormatError, '"S"'),
        ("AKJ2.Q\x1b4..KJ5432", CardFormatError, r'"\\x1b"'),
        ("♠AKJ2 ♥QT4 ♠987 ♣432", CardFormatError, "spades are given twice"),
        ("AKJ2 ♥QT4 ♣KJ5432", CardFormatError, '"AKJ2" has no suit'),
        ("AV32.432.432.432", CardFormatError, "AJ32.* in French or AQ32.* in Dutch"),
        (HAND + " " * 10_000, CardFormatError, "10,000"),
    ],
)
def test_refusals_name_the_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        read_hand(text)


@given(
    hands,
    st.permutations(range(4)),
    st.sampled_from(["SHDC", "♠♥♦♣", "shdc"]),
    st.sampled_from(["", " ", ": "]),
)
def test_labelled_round_trip(hand, order, labels, gap):
    holdings = hand.dotted.split(".")
    assert read_hand(" ".join(labels[suit] + gap + holdings[suit] for suit in order)) == hand


@settings(max_examples=500)
@given(st.text("AKQJTx1098 2.,-/\n:SHDCRVB♠♥!é", max_size=30))
def test_any_text_is_a_hand_or_a_bridge_error(text):
    with suppress(BridgeError):
        assert len(read_hand(text)) == 13


FOUR = ["AKJ2", "QT4", "-", "KJ5432"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([*FOUR, *FOUR, "", HAND], [HAND] * 3),
        (["♠ A K J 2", "", "♥ Q 10 4", "", "♦", "", "♣ KJ5432"], [HAND]),
        (["AKQ", *FOUR, HAND], ["line 1", HAND, HAND]),
        (["AKJ2", "QT4", "-", "KJ543", *FOUR], ["lines 1-4", HAND]),
        (["AKJ", "QT4", "-", "KJ5432", "2", "AQ432", "K432", "432"], ["lines 1-4", "2.AQ432.K432.432"]),
        (["AKQJ T98 765 432", "AKJ2", HAND], ["AKQJ.T98.765.432", "line 2", HAND]),
        (["♠AKQJT98765432", "♥-", "♦-", "♣-", "♥AKQJT98765432"], ["AKQJT98765432...", ".AKQJT98765432.."]),
    ],
)
def test_hands_by_line(lines, expected):
    found = [
        each.hand.dotted if isinstance(each, Typed) else str(each).split(":")[0]
        for group in hands_by_line([line] for line in lines)
        for each in group
    ]
    assert found == expected


@pytest.mark.parametrize("row", vectors("reading/typed.tsv"), ids=lambda row: row["shows"])
def test_as_people_type_them(cli, row):
    text = row["text"].replace("\\n", "\n")
    assert read_hand(text).dotted == row["hand"]
    for result in cli("count", text, "--format", "csv"), cli("count", "--format", "csv", stdin=text):
        assert (result.status, result.out.split()[1].split(",")[0]) == (0, row["hand"])
        assert (f"{row['shows']} honours" in result.err) == (row["shows"] in ("Polish", "Swedish", "Danish"))


@pytest.mark.parametrize(
    "text",
    [
        f"You hold {HAND}. Your call?",
        "As dealer at pairs I had a nice one, “♠AKJ2 ♥Q104 ♦– ♣KJ5432”, and opened",
        "Partner opens 1NT and you have S AKJ2 H Q104 D - C KJ5432 with 14 points",
        "> AKJ2 Q104 - KJ5432",
        "I sat with SAKJ2, HQT4, CKJ5432 at pairs",
    ],
)
def test_words_around_a_hand(text):
    assert read_hand(text).dotted == HAND


@pytest.mark.parametrize(
    "text", [f"either {HAND} or Q3.A763.AKQ5.AJ9", "I hold ♠AKJ2 ♥Q104 ♦7 ♣KJ5432 today", f"{HAND} z3"]
)
def test_words_hide_no_cards(text):
    with pytest.raises(BridgeError):
        read_hand(text)


@pytest.mark.parametrize("row", vectors("reading/refused.tsv"), ids=lambda row: row["shows"])
def test_prose_does_not_make_up_a_short_hand(cli, row):
    for result in cli("count", row["text"]), cli("count", stdin=row["text"]):
        assert (result.status, result.out) == (1, "")
        assert f"{row['shows'].split(',')[0]} (" in result.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("♠K2 ♥QJ975 ♦AT4 ♣86 (10)", "12 cards"),
        ("K2.QJ975.AT4.86 10", "may or may not"),
        ("♠ K 2 ♥ Q J 9 7 5 ♦ A 10 4 ♣ 8 6 10", "not one holding"),
        ("♠ K 2 ♥ Q J 9 7 5 ♦ A 10 4 ♣ 8 6 4 tricks", '"4" may or may not'),
        ("Board 7 AK5 J932 QT764", '"7" may or may not'),
        ("AK5 J9432 QT764 - what now?", '"-" may or may not'),
        ("K2 QJ975 AT4 863 opposite ♠AQ3 ♥K2 ♦K9876 ♣AK", "two hands"),
    ],
)
def test_doubtful_ends_are_refused(text, cause):
    with pytest.raises(BridgeError, match=cause):
        read_hand(text)


def signed(suits, labels="♠♥♦♣", gap=""):
    return " ".join(label + gap + ranks for label, ranks in zip(labels, suits, strict=True))


SPELLINGS = [
    signed,
    lambda suits: signed(suits, gap=" ").replace("T", "10").replace(" ", "\xa0"),
    lambda suits: signed(map(" ".join, suits), gap=" ").replace("T", "10"),
    lambda suits: signed(suits, "SHDC", ": "),
    " ".join,
    ", ".join,
    ".".join,
]
BEFORE = [
    "",
    "I held ",
    "Board 7: ",
    "At the club, ",
    "After 1♠ 2♥ you have ",
    "On 14/03/2026 I had ",
    "Q. 10\n",
]
AFTER = [
    *(
        "",
        ". A difficult hand.",
        " A difficult hand",
        ", 7 losers",
        " 4 tricks",
        " (10)",
        " 10 HCP",
        " J. Smith",
    ),
    *(". X or pass?", " at the table", " 1♠ 2♥", " 2♥ pass", " 4 hearts made", "\n1♦ - 1♥", " and I passed"),
    *(" 5-3 fit", "\n4=3=3=3", "? K led"),
]


def in_prose(suits, spell, before, after):
    with suppress(BridgeError):
        return read_hand(before + spell([ranks or "-" for ranks in suits]) + after)


settings_in_prose = st.tuples(*map(st.sampled_from, (SPELLINGS, BEFORE, AFTER)))


@settings(max_examples=300)
@given(hands, settings_in_prose)
def test_a_hand_in_prose_is_itself_or_refused(hand, setting):
    assert in_prose(hand.holdings, *setting) in (hand, None)


@settings(max_examples=300)
@given(hands, st.integers(0, 12), settings_in_prose)
def test_a_hand_less_a_card_is_never_whole(hand, place, setting):
    card = hand.cards[place]
    suits = list(hand.holdings)
    suit = "SHDC".index(card.suit.letter)
    suits[suit] = suits[suit].replace(card.value.replace("10", "T"), "")
    assume(setting[2] != " J. Smith" or setting[0] is not SPELLINGS[2])  # ♣ K Q J. Smith is a whole holding
    assert in_prose(suits, *setting) is None


def test_most_hands_in_prose_are_read():
    chance = Random(1)
    read = [
        in_prose(deal_of(chance.sample(range(52), 52)).hands[0].holdings, *setting)
        for setting in product(SPELLINGS, BEFORE, AFTER)
    ]
    assert read.count(None) < len(read) / 5


@given(hands)
def test_what_is_printed_reads_back(hand):
    shown = signed(holdings(hand), gap=" ")
    for text in str(hand), repr(hand), hand.dotted, f"{hand.dotted},12", shown:
        assert read_hand(text) == hand
    if max(hand.shape) < 13:  # a lone suit among words is commentary
        assert read_hand(f"{shown}\n{hand.shape}, balanced") == hand


@pytest.mark.parametrize("text", ["♠AK5 ♥J932 ♦QT764 ♣-. A", "♠AK52 ♥J9432 ♦QT76 plus ♣A2"])
def test_a_void_is_not_filled_from_prose_nor_made_by_it(text):
    with pytest.raises(BridgeError):
        read_hand(text)
