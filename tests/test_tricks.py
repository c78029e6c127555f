from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge import BridgeError, CardSet, DuplicateCardError, Method, method
from bridge.batch import dotted, evaluate
from bridge.formats import read_hand
from bridge.methods import declared
from bridge.methods.fitted import errors
from bridge.odds import Hands
from bridge.tricks import STRAINS, accuracy, estimate
from bridge.tricks.league import DEALS, OWN_STRAIN
from study.data import split
from study.forecasts import textbook_errors
from study.kinds import shuffled
from study.league import MODEL, calibration, league
from tests.support import ROOT, deal_of

DECLARER, DUMMY = "AKJ52.QT4.A3.K54", "Q43.AK2.8752.A32"


@pytest.fixture(scope="module")
def measured():
    return {entry.name: entry.errors for entry in league()}


def test_the_errors_are_within_their_limits(measured):
    assert measured["notrump-tricks"][0] <= 1.26
    assert measured["suit-tricks"][1] <= 1.01
    assert (measured[MODEL] <= (0.98, 0.69)).all()


def test_the_errors_shown_are_those_measured(measured):
    for each in declared():
        expected = None if each.needs_trump else pytest.approx(measured[each.name], abs=0.001)
        assert errors(each.name) == expected


def test_the_chances_are_calibrated():
    fifths = calibration()
    assert len(fifths) == 10
    assert all(fifth.cases > 100 and abs(fifth.predicted - fifth.observed) <= 0.04 for fifth in fifths)


@pytest.mark.parametrize("name", OWN_STRAIN)
def test_a_higher_card_is_never_worth_less(name):
    values = [method(name).rules[0].points(CardSet(mask).dotted.strip(".")) for mask in range(8192)]
    steps = [(mask, 1 << rank) for mask in range(8192) for rank in range(12) if mask >> rank & 3 == 1]
    assert all(values[mask + step] >= values[mask] for mask, step in steps)


@pytest.mark.parametrize("name", OWN_STRAIN)
def test_the_fitted_counts_have_exact_odds(name):
    hands = Hands(f"{name} 7+ and balanced")
    balanced, tries = Hands("balanced"), 100_000
    share = (evaluate(name, balanced.sample(tries, seed=1)) >= 7).mean()
    assert hands.count / balanced.count == pytest.approx(share, abs=4 * (share / tries) ** 0.5)
    assert evaluate(name, hands.sample(200, seed=1)).min() >= 7


@given(st.permutations(range(52)), st.sampled_from(list(permutations(range(4)))))
def test_suits_are_interchangeable(numbers, order):
    hands = [hand.dotted for hand in deal_of(numbers).hands[:2]]
    before = estimate(*hands)
    after = estimate(*(".".join(hand.split(".")[suit] for suit in order) for hand in hands))
    places = [0, *(suit + 1 for suit in order)]
    assert after.tricks == pytest.approx(before.tricks[places], abs=1e-9)
    assert after.slam == pytest.approx(before.slam[places], abs=1e-9)


def test_freak_hands_stay_in_range():
    hands = shuffled(5000, np.random.default_rng(7), freak=True)
    tricks, game, slam = estimate(hands[:, 0], hands[:, 2])
    assert ((tricks >= 0) & (tricks <= 13) & (slam >= 0) & (game >= slam) & (game <= 1)).all()


@pytest.mark.parametrize(
    ("declarer", "dummy", "strain", "least", "most"),
    [
        ("AKQJT98765432...", ".5432.65432.5432", "S", 12, 13),
        ("AKQJT98765432...", ".5432.65432.5432", "NT", 0, 2),
        ("AKQJ.AKQ.AKQ.AKQ", "432.5432.432.432", "NT", 13, 13),
        ("765.432.5432.432", "AKQJT98.AKQ.AK.A", "NT", 13, 13),
        ("AKQJT98.AKQ.AKQ.", "765.432.5432.432", "NT", 0, 9),  # the clubs are cashed first
        ("AKQJT98.AKQJT9..", "32.32.65432.5432", "S", 12, 13),
        ("5432.432.432.432", "876.8765.765.765", "NT", 0, 0.5),
    ],
)
def test_plain_cases(declarer, dummy, strain, least, most):
    assert least <= estimate(declarer, dummy).tricks[STRAINS.index(strain)] <= most


def test_a_singleton_is_worth_more_opposite_small_cards():
    declarer = "AQJ52.K84.3.KJ54"
    fitting, wasted = estimate([declarer] * 2, ["K943.A32.875.Q32", "9843.732.AKQ.732"]).tricks[:, 1]
    assert fitting > wasted + 0.5


def test_game_needs_more_in_a_minor():
    major, minor = estimate(DECLARER, DUMMY), estimate("K54.QT4.A3.AKJ52", "A32.AK2.8752.Q43")
    assert major.game[1] > minor.game[4] > minor.slam[4]


def test_arrays_agree_with_single_pairs():
    hands = shuffled(1100, np.random.default_rng(0))
    texts = dotted(hands[:, 0]), dotted(hands[:, 2])
    whole = np.array(estimate(hands[:, 0], hands[:, 2]))
    assert np.array_equal(whole, estimate(*texts))
    for row in 0, 511, 512, 1099:
        assert np.allclose(whole[:, row], estimate(read_hand(texts[0][row]), texts[1][row]))
    assert estimate([], []).tricks.shape == (0, 5)


def test_the_small_cards_of_two_hands_are_different_cards():
    found = estimate("AKJxx.QTx.Ax.Kxx", "Qxx.AKx.xxxx.Axx")
    assert found.tricks == pytest.approx(estimate("AKJ32.QT2.A2.K32", "Q54.AK3.6543.A54").tricks)


@pytest.mark.parametrize(
    ("declarer", "dummy", "kind", "message"),
    [
        (DECLARER, "A43.AK2.8752.A32", DuplicateCardError, "both hands hold AS"),
        ([DECLARER] * 2, [DUMMY, "A43.AK2.8752.A32"], DuplicateCardError, "row 1: both hands hold AS"),
        ([DECLARER] * 2, [DUMMY], BridgeError, "2 declarers but 1"),
        (DECLARER, [DUMMY], BridgeError, "two hands, or two arrays"),
        (CardSet(7), DUMMY, BridgeError, "3 cards"),
        ([7], [56], BridgeError, "row 0"),
    ],
)
def test_refusals(declarer, dummy, kind, message):
    with pytest.raises(kind, match=message):
        estimate(declarer, dummy)


def test_all_the_weights_together_are_small():
    assert 0 < sum(file.stat().st_size for file in (ROOT / "bridge").rglob("*.npz")) < 10_000_000


def test_accuracy_is_the_leagues():
    """Beside a plain reckoning from the study's own files."""
    sums = [evaluate("hcp", each.hands.ravel()).reshape(-1, 2, 2).sum(axis=1).ravel() for each in split()]
    tricks = [each.tricks[..., 0].reshape(-1, 2, 2).max(axis=1).ravel() for each in split()]
    errors = np.polyval(np.polyfit(sums[0], tricks[0], 1), sums[1]) - tricks[1]
    found = accuracy(Method("own", method("hcp").rules))
    assert found.notrump == pytest.approx(np.sqrt((errors**2).mean()), abs=0.001)
    assert f"| `hcp` | {found.notrump:.3f} ± {found.notrump_margin:.3f} | {found.suit:.3f}" in (
        ROOT / "docs" / "study.md"
    ).read_text("utf-8")
    assert DEALS.stat().st_size < 500_000


def test_sure_things_look_sure(cli):
    assert (textbook_errors() <= 0.1).mean() >= 0.96
    assert estimate("AKQJT98.AKQ.AK.A", "765.432.5432.432").slam[0] > 0.97
    assert estimate("AKQJT98.KQJ.2.32", "765.432.AKQ.KQJT").slam[0] < 0.05
    assert "best: grand slam, 7" in cli("tricks", "AKQJT9.AKQ.32.32", "876.432.AKQ4.AK4").out
