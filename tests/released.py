"""What a release shows to programs. Run at a release, `python -m tests.released FOLDER` records it there."""

import inspect
import io
import json
import lzma
import pickle
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path

from bridge import (
    Adjustment,
    ByShape,
    Card,
    CardSet,
    Contract,
    Hand,
    Holding,
    Method,
    PerSuit,
    Seat,
    Strain,
    Suit,
    Vulnerability,
    method,
)
from bridge.formats import DealError, read_boards, read_deals, read_hand
from bridge.odds import ConditionError, Deals, Hands
from bridge.tricks import Estimate, accuracy, worth
from tests.support import FIRST, ROOT, run

MODULES = "bridge", "bridge.formats", "bridge.batch", "bridge.odds", "bridge.tricks", "bridge.bidding"
COMMANDS = "", "count", "boards", "odds", "deal", "tricks", "serve", "methods", "worth", "review"
CLUB, HAND, DUMMY = "examples/club.pbn", "AKJ52.QT4.A3.K54", "Q43.AK2.8752.J32"
SYSTEM = "tests/data/released/da42344/system.toml"
PLAN = "3NT if north hcp 16+ else 2NT"
JOBS = [
    f"count {HAND} -m hcp,cccc --rank",
    "odds hcp 36+",
    "odds hcp 36+ --by aces",
    f"boards {CLUB} --board 2 -m hcp,zar",
    f"boards {CLUB} --summary",
    f"boards {CLUB} --board 2 --solve",
    f"count {HAND} {DUMMY} --opening --system {SYSTEM}",
    "odds --by opening",
    "odds --by opening --system acol",
    "odds --by opening --system tests/data/released/da42344/acol.toml",
    f"odds 'ns fit 8+' --south {DUMMY} --north 'opens 1NT'",
    "odds --by 'west spades' --given 'ns spades = 8'",
    "deal -n 2 --north 'opens 1NT' --seed 1",
]
ESTIMATES = [
    f"tricks {HAND} {DUMMY}",
    f"boards {CLUB} --board 2 --tricks",
    f"worth {DUMMY} --partner 'opens 1NT' -c 1NT -c '{PLAN}' -n 200 --seed 1",
    f"worth {DUMMY} --partner 'opens 1NT' -c 3NT --by 'north hcp' -n 200 --seed 1",
]  # a better model changes their figures


def arguments(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [[each.name, each.kind.name, each.default is not each.empty] for each in found]


def names():
    """Each public name and attribute, with its arguments: name, kind, and whether it may be left out."""
    found = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            is_enum = hasattr(value, "__members__")
            found[f"{module.__name__}.{name}"] = [] if is_enum else arguments(value)
            for kind in value.__mro__ if inspect.isclass(value) else ():
                for member in vars(kind) if kind.__module__.startswith("bridge") else ():
                    if not member.startswith("_"):
                        found[f"{module.__name__}.{name}.{member}"] = arguments(getattr(value, member))
    return found


def flags(text):
    """Those that a command's help lists."""
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text.partition("options:")[2])))


def output(job):
    return run(*shlex.split(job)).stdout.decode()


def solved():
    return run("boards", CLUB, "--board", "2", "--solve", "--format", "pbn").stdout


def tens(suit):
    return suit.held("T")


def trump_length(trump):
    return [PerSuit("trumps", len, (trump,))]


def values():
    hand = Hand(FIRST)
    table = Deals(north="opens 1NT", south=DUMMY, given="west hcp 5+", system="acol")
    own = Method(
        "own", [PerSuit("tens", tens), ByShape("longest", max), Adjustment("again", tens, abs)], unit=0.5
    )
    return {
        "plain": [
            *(Card("10", Suit.SPADE), Suit.HEART, Seat.WEST, Holding("AKT"), hand.shape, CardSet(7, 1)),
            *(hand, read_hand("AKxx.QTx..KJxxxx"), method("goren").explain(hand), Estimate(1, 2, 3)),
            *(method("cccc"), method("bergen-dummy", "S"), own.rules),
            *read_deals(ROOT / CLUB),
        ],
        "methods": [own, method(Method("trumps", trump_length), "S")],
        "errors": [DealError("a cause", "a.pbn", 3, 4), ConditionError("a cause")],
        "hands": Hands("hcp 15-17 and (balanced or total-points 20+)", gone="A...", held=".K.."),
        "boards": [Contract("4Sx:N"), Strain.NOTRUMP, Vulnerability.NS, *read_boards(io.BytesIO(solved()))],
        "answers": [table.chance("ns fit 8+"), table.distribution("north spades"), accuracy("hcp")],
        "openers": Hands("opens 1S", system="acol"),
        "deals": table,
        "worth": worth(table, ["4S", PLAN], "NS", 100, 1, by="north hcp", explain=True),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    jobs = [f"{job} --format {form}" for job in JOBS + ESTIMATES for form in ("csv", "json")]
    jobs += [f"count {HAND} -m goren --explain --format json"]
    surface = {
        "names": names(),
        "flags": {command: flags(output(f"{command} --help")) for command in COMMANDS},
        "output": {job: output(job) for job in jobs},
    }
    (folder / "surface.json").write_text(json.dumps(surface).replace('], "b', '],\n"b') + "\n")
    (folder / "values.pickle.xz").write_bytes(
        lzma.compress(pickle.dumps(import_module("tests.released").values()))
    )
    for form in "pbn", "lin", "dup", "bri", "dlm", "csv", "json":
        written = run("deal", "-n", "3", "--north", HAND, "--format", form).stdout
        (folder / f"deals.{form}").write_bytes(written)
