"""The advice on problems where books agree. They are model-labelled: no human expert has checked them."""

import csv

from bridge import Call
from bridge.auction import PASS
from bridge.formats.auctions import read_for_lead
from bridge.odds import Deals
from bridge.play import CARD_NAMES
from bridge.worth import advise, leads
from study.data import ROOT

_DEALS = 300  # for each problem, to save time; the command takes more


def _read(name: str) -> list[dict[str, str]]:
    with open(ROOT / "tests" / "data" / f"{name}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def lead_rows() -> list[tuple[str, ...]]:
    problems, right, close = _read("leads"), 0, 0
    for each in problems:
        table = Deals(south=each["hand"], auction=read_for_lead(each["auction"], None).auction)
        advice = leads(table, seed=1)
        right, close = right + (CARD_NAMES[advice.best] in each["right"].split()), close + advice.is_close
    return [(f"{len(problems)}", f"{right / len(problems):.1%}", f"{close / len(problems):.0%}")]


def rows() -> list[tuple[str, ...]]:
    problems = _read("agreements")
    right = grave = close = 0
    for each in problems:
        auction, system = each["auction"].strip("-"), each["system"]
        table = Deals(south=each["hand"], auction=auction, vulnerable=each["vulnerable"], system=system)
        advice = advise(table, n=_DEALS, seed=1)
        is_right = advice.best in map(Call, each["calls"].split())
        right, close = right + is_right, close + advice.is_close
        grave += not is_right and (each["kind"] == "reply" or (each["kind"], advice.best) == ("force", PASS))
    return [(f"{len(problems)}", f"{right / len(problems):.1%}", f"{grave}", f"{close / len(problems):.0%}")]
