import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pandas as pd
import polars as pl
import pytest

from bridge import (
    Adjustment,
    BridgeError,
    ByShape,
    Hand,
    Method,
    MethodError,
    PerSuit,
    Suit,
    method,
    method_names,
)
from bridge.batch import columns, dotted, evaluate, pack, suit_lengths, unpack
from bridge.batch.tables import CHUNK
from bridge.formats import read_hand
from tests.support import FIRST, strict, vectors

TEXTS = [row["hand"] for row in vectors("methods.tsv")]
HANDS = [Hand(strict(text)) for text in TEXTS]
BITS = np.array([hand.bits for hand in HANDS], np.uint64)
NUMBERS = list(range(13))


def beer_card(suit):
    return 0.5 * ("7" in suit)


def twos_less_threes(suit):
    return suit.held("2") - suit.held("3")


OWN = Method(
    "own",
    [
        PerSuit("beer", beer_card, (Suit.DIAMOND,)),
        ByShape("long", max),
        Adjustment("low", twos_less_threes, abs),
    ],
    unit=0.5,
)


@pytest.mark.parametrize("name", [*method_names(), OWN], ids=str)
def test_equal_to_single_hands(name):
    for trump in Suit if method(name, "S").needs_trump else [None]:
        assert evaluate(name, BITS, trump).tolist() == [method(name, trump).value(hand) for hand in HANDS]


@pytest.mark.parametrize(
    "container",
    [
        list,
        iter,
        np.array,
        partial(np.array, dtype=object),
        partial(np.array, dtype="S"),
        pd.Series,
        pl.Series,
    ],
)
def test_pack_text(container):
    others = [FIRST, "♠AKxx ♥Q10x ♦- ♣KJxxxx", "akj2.qt4..kj5432", "AKxx.QTx..KJxxxx", "AKJ2 QT4 - KJ5432"]
    others = [
        text for text in others if text.isascii() or getattr(container, "keywords", {}).get("dtype") != "S"
    ]
    bits = pack(container(TEXTS + others))
    assert bits.dtype == np.uint64
    assert bits.tolist() == BITS.tolist() + [read_hand(text).bits for text in others]


def test_unpack():
    assert unpack(pack(HANDS)) == HANDS
    assert dotted(BITS) == TEXTS
    assert suit_lengths(BITS).tolist() == [list(hand.shape) for hand in HANDS]
    assert unpack(pack([])) == evaluate("hcp", pack([])).tolist() == []


@pytest.mark.parametrize(
    ("order", "spade_ace", "heart_king", "club_two"),
    [("openspiel", 51, 46, 0), ("pgx", 0, 25, 40), ("ben", 0, 14, 51)],
)
def test_orders(order, spade_ace, heart_king, club_two):
    flags = unpack(BITS, order, flags=True)
    for name, number in ("AS", spade_ace), ("KH", heart_king), ("2C", club_two):
        assert flags[:, number].tolist() == [name in str(hand).split() for hand in HANDS]
    numbers = unpack(BITS, order)
    for rows in (
        flags,
        flags.astype(bool),
        flags.astype("f4"),
        numbers[:, ::-1],
        numbers.tolist(),
        pd.DataFrame(numbers),
        pl.DataFrame(numbers),
    ):
        assert (pack(rows, order) == BITS).all()
    with pytest.raises(BridgeError, match="need order="):
        pack(numbers)


@pytest.mark.parametrize(
    ("good", "bad", "order", "cause"),
    [
        (TEXTS[0], "AKJ2.QT4..KJ543", None, "12 cards"),
        (TEXTS[0], "AKJ2.QQ4..KJ5432", None, "QH appears"),
        (TEXTS[0], "AKJ2.QT4.KJ5432é", None, "not a rank"),
        (TEXTS[0], None, None, "missing"),
        (TEXTS[0], float("nan"), None, "missing"),
        (TEXTS[0], pd.NA, None, "missing"),
        (NUMBERS, NUMBERS[1:], "ben", "12 cards"),
        (NUMBERS, [1, *NUMBERS[1:]], "ben", "KS appears"),
        (NUMBERS, [52, *NUMBERS[1:]], "ben", '"52" is not a card number'),
        (NUMBERS, [-1, *NUMBERS[1:]], "ben", '"-1" is not a card number'),
        (NUMBERS, [0.5, *NUMBERS[1:]], "ben", '"0.5" is not a card number'),
        (NUMBERS, [None, *NUMBERS[1:]], "ben", "missing"),
        (NUMBERS, [np.nan, *NUMBERS[1:]], "ben", "missing"),
        ([1] * 13 + [0] * 39, [1] * 13 + [2] + [0] * 38, "pgx", '"2" is not 0 or 1'),
        ([1] * 13 + [0] * 39, [1] * 14 + [0] * 38, "pgx", "14 cards"),
    ],
)
def test_a_bad_row_is_named(good, bad, order, cause):
    with pytest.raises(BridgeError, match=f"row {CHUNK + 1}: .*{cause}"):
        pack([good] * (CHUNK + 1) + [bad], order)


@pytest.mark.parametrize(
    ("bits", "cause"),
    [
        (np.array([8191, 4095], np.uint64), "12 cards"),
        (np.array([8191, 4095 | 1 << 60], np.uint64), "not the bits of a hand"),
        (np.array([8191, -1]), "not the bits of a hand"),
        (pd.Series([8191, None], dtype="UInt64"), "missing"),
        (pl.Series([8191, None], dtype=pl.UInt64), "missing"),
        (np.ma.array([8191, 8191], mask=[0, 1]), "missing"),
    ],
)
def test_bad_bits_never_become_numbers(bits, cause):
    for call in partial(evaluate, "hcp"), suit_lengths, unpack:
        with pytest.raises(BridgeError, match=f"row 1: .*{cause}"):
            call(bits)


def test_columns():
    frame = pd.DataFrame(columns(["hcp", "knr", OWN], pd.Series(BITS[::2], index=range(7, 307))))
    assert list(frame) == ["hcp", "cccc", "own"]
    assert frame["hcp"].tolist() == [hand.high_card_points for hand in HANDS[::2]]
    with pytest.raises(MethodError, match="share the column"):
        columns([method("bergen-dummy", "S"), method("bergen-dummy", "H")], BITS)


def test_memory_beyond_the_output_does_not_grow():
    bits = np.tile(BITS, 3000)
    evaluate("bergen", BITS)
    tracemalloc.start()
    size = evaluate("bergen", bits).nbytes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - size < 1_500_000


def test_a_process_pool():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for chosen in method("bergen-dummy", "H"), OWN:
            parts = pool.map(partial(evaluate, chosen), np.array_split(BITS, 3))
            assert np.concatenate(list(parts)).tolist() == [chosen.value(hand) for hand in HANDS]
