"""The advice on bidding problems where books agree. They are model-labelled: no human expert has checked them."""

from bridge import Call
from bridge.odds import Deals
from bridge.worth import advise
from tests.support import vectors

DEALS = 200
LEAST_RIGHT = 0.9


def test_nine_textbook_problems_in_ten_are_answered_right():
    problems, missed = vectors("problems.tsv"), []
    for problem in problems:
        table = Deals(south=problem["hand"], auction=problem["auction"])
        advised = advise(table, vulnerable=problem["vulnerable"], n=DEALS, seed=1).rows[0].call
        if advised not in map(Call, problem["accepted"].split()):
            missed.append(f"{problem['hand']} after {problem['auction']}: {advised}")
    assert 1 - len(missed) / len(problems) >= LEAST_RIGHT, missed
