import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings

from bridge import Adjustment, ByShape, Method, MethodError, PerSuit, Suit, method, method_names
from bridge.batch import evaluate
from bridge.cards import holding_of
from bridge.formats import read_hand
from bridge.formats.hands.typed import read_cards
from bridge.reports.wording import meaning, x_note
from tests import methods_page
from tests.support import hands, vectors

ROWS = vectors("methods.tsv")
HAND = read_hand("AKJ2.QT4.76543.K")


@pytest.mark.parametrize("name", list(ROWS[0])[2:])
def test_vectors(name):
    for row in ROWS:
        assert str(method(name, row["trump"]).value(read_hand(row["hand"]))) == row[name], row["hand"]


def test_published_examples():
    for row in vectors("published.tsv"):
        chosen = method(row["method"], row["context"].partition("trump=")[2] or None)
        count = chosen.explain(read_cards(row["hand"]))
        items = [item for item in count.items if row["context"] != "holding" or item.suit is Suit.SPADE]
        assert sum(Fraction(str(item.points)) for item in items) == Fraction(row["value"]), row


@settings(max_examples=30)
@given(hands)
def test_items_add_up(hand):
    for name in method_names():
        chosen = method(name, Suit.HEART)
        total, items = chosen.explain(hand)
        assert total == evaluate(chosen, [hand.bits])[0]
        assert sum(Fraction(str(item.points)) for item in items) == Fraction(str(total))


def test_explanation_in_words():
    assert method("goren").explain(HAND).items[-3:] == (
        ("K alone: high cards", Suit.CLUB, 3),
        ("K alone: shortness", Suit.CLUB, 2),
        ("K alone: unguarded honour", Suit.CLUB, -1),
    )


def test_no_published_rule_looks_below_the_eight():
    rules = {
        rule for name in method_names() for rule in method(name, "S").rules if not isinstance(rule, ByShape)
    }
    for rule in rules:
        function = rule.points if isinstance(rule, PerSuit) else rule.tally
        seen = {}
        for mask in range(8192):
            points = function(holding_of(mask))
            assert seen.setdefault((mask >> 6, mask.bit_count()), points) == points, rule.label


def test_names():
    assert method("knr") is method("Kaplan-Rubens") is method("cccc")
    assert method("losers").name == "ltc"
    with pytest.raises(MethodError, match='did you mean "bergen"'):
        method("burgen")
    with pytest.raises(MethodError, match="needs a trump suit"):
        method("bergen-dummy")


def test_thresholds():
    assert meaning(method("zar"), 26) == "opens (26 or more)"
    assert meaning(method("zar"), 25) == "may open, with the spade suit (25 or more)"
    assert meaning(method("goren"), 12) == "not an opening (needs 13 or more)"
    assert meaning(method("ltc"), 7) == "opening strength (7 or fewer)"
    assert meaning(method("ltc"), 8) == "not an opening (needs 7 or fewer)"


def test_methods_pickle_and_do_not_change():
    for name in method_names():
        assert pickle.loads(pickle.dumps(method(name, "D"))).value(HAND) == method(name, "D").value(HAND)
    with pytest.raises(AttributeError):
        method("hcp").unit = 2


def test_a_method_of_ones_own():
    own = Method(
        "own",
        lambda trump: [
            PerSuit("trumps", lambda suit: 0.1 * len(suit), (trump,)),
            ByShape("longest", max),
            Adjustment("kings", lambda suit: suit.held("K"), lambda kings: kings**2),
        ],
        unit=0.1,
    )
    assert method(own, trump=Suit.HEART).value(HAND) == 9.3


@pytest.mark.parametrize("points", [0.5, None, "1", float("nan")])
def test_a_rule_must_keep_to_the_unit(points):
    with pytest.raises(MethodError, match=r'"odd" gave .* unit=1'):
        Method("own", [PerSuit("odd", lambda _: points)]).value(HAND)


@pytest.mark.parametrize(
    ("text", "name", "depends"),
    [
        ("AKxx.QTx..KJxxxx", "cccc", True),
        ("AKxx.QTx..KJxxxx", "hcp", False),
        ("AK98x.Axx.x.AKQJ", "kleinman", False),
        ("AKQJ.AKQ.AKQJ.Tx", "kleinman", True),
        ("xxxxxxxx.AKQJ.A.", "cccc", False),
    ],
)
def test_when_an_x_matters(text, name, depends):
    assert bool(x_note(read_hand(text), [method(name)])) is depends


def test_the_methods_page_is_current():
    assert methods_page.PAGE.read_text(encoding="utf-8") == methods_page.text()


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("AKQJT9.QJT6.QJ.x", 25.5),
        (".AKJT9.87654.Qxx", 19),
        ("Kxx.Kxx.KTx.KT98", 13),
        ("AQJT9.QJT6.JT.QT", 18.5),
        ("A.K.AJ.Qxxxxxxxx", 23),
        ("AJT32.765.KQT9.7", 15.5),
        ("AJx.KJx.AKxx.Axx", 19.5),
        ("Kxxx.Kxx.QJx.ATx", 12.5),
        ("Jxxx.xxx.xxx.xxx", -1.5),
    ],
)
def test_the_optimal_point_count(hand, points):
    assert method("opc").value(read_hand(hand)) == points
