"""What a release shows to programs. Run at a release, `python -m tests.released FOLDER` records it there."""

import inspect
import io
import json
import lzma
import pickle
import re
import shlex
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from bridge import (
    Adjustment,
    Auction,
    BridgeError,
    ByShape,
    Call,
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
    method_names,
)
from bridge.bidding import poll
from bridge.formats import DealError, read_boards, read_deals, read_hand, write_boards
from bridge.odds import ConditionError, Deals, Hands
from bridge.tricks import STRAINS, Estimate, accuracy, estimate
from bridge.web.app import create_app
from bridge.worth import advise, review, worth
from tests.support import FIRST, ROOT, run, vectors

MODULES = (
    "bridge",
    "bridge.formats",
    "bridge.batch",
    "bridge.odds",
    "bridge.tricks",
    "bridge.bidding",
    "bridge.worth",
)
COMMANDS = "", "count", "boards", "odds", "deal", "tricks", "serve", "methods", "worth", "review"
CLUB, HAND, DUMMY = "examples/club.pbn", "AKJ52.QT4.A3.K54", "Q43.AK2.8752.J32"
SYSTEM = "tests/data/released/0.2.0/system.toml"
MATCH, LATER = "examples/match.lin", "tests/data/released/0.3.0"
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
    "odds --by opening --system tests/data/released/0.2.0/acol.toml",
    f"odds 'ns fit 8+' --south {DUMMY} --north 'opens 1NT'",
    "odds --by 'west spades' --given 'ns spades = 8'",
    "deal -n 2 --north 'opens 1NT' --seed 1",
    f"boards {MATCH} --results",
    f"boards {LATER}/traveller.pbn --results",
]
ESTIMATES = [
    f"tricks {HAND} {DUMMY}",
    f"boards {CLUB} --board 2 --tricks",
    f"worth {DUMMY} --partner 'opens 1NT' -c 1NT -c '{PLAN}' -n 200 --seed 1",
    f"worth {DUMMY} --partner 'opens 1NT' -c 3NT --by 'north hcp' -n 200 --seed 1",
]  # which differ a little from one processor to another
BIDDING = [
    f"worth {HAND} --auction 3H --call P --call X --call 3S -n 100 --seed 1",
    f"worth {DUMMY} --auction '1NT P' -c 1NT -c 3NT -n 100 --seed 1",
    f"odds --south {DUMMY} --auction '1NT P 2C P 2S P'",
    f"odds 'north spades 4+' --south {DUMMY} --auction '1D 1H' --system {LATER}/club.toml",
    f"review {MATCH} --side NS -n 20 --seed 1",
    f"review {LATER}/traveller.pbn --pair 2NS -n 20 --seed 1",
]  # a better book or model of experts changes all their estimates
ADDRESSES = {  # each with some of what it shows
    f"/worth?south={HAND}&auction=3H&dealer=E&vul=NS&system=standard&call=P,X,3S": "At IMPs",
    f"/worth?south={DUMMY}&auction=1NT-2C-2S&system=acol&their_system=expert&contracts=2S,3NT": "At IMPs",
    f"/odds?condition=north+hearts+5%2B&south={DUMMY}&auction=2D[5%2B+hearts,+6-10+hcp]+P": "100%",
    f"/deal?south={HAND}&auction=1S+P+2S+P&dealer=S&n=2&seed=1&format=pbn": '[Auction "S"]',
    "/deal?lesson=stayman&n=2&seed=1&rotate=1&seats=NS": "Stayman",
    "/practice?method=bidding&hand=AQ7.K62.KJ85.K94&auction=&dealer=S&vul=None&answer=1NT": "1 right of 1",
    "/review": "<form",
}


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


def raised(action, *given):
    try:
        action(*given)
    except BridgeError as error:
        return error
    raise AssertionError(f"{given} is accepted")


def later_values():
    """The public values of auctions, results and advice, and each kind of error. Run it in the repository's root."""
    auction = Auction([Call("1NT"), Call("P"), Call("2C", True, "Stayman"), Call("X")], "S")
    heard = Deals(south=DUMMY, auction="1NT P", dealer=Seat.NORTH, vulnerable=Vulnerability.NS)
    plan = "4S if north spades 5+ or north has AS else 3NT if not north balanced and ns zar 50+ else 2NT"
    usual = [method(name, "S") for name in method_names()]
    played = [*read_boards(MATCH), *read_boards(f"{LATER}/traveller.pbn")]
    return {
        "exact": [
            *(auction, *auction.calls, Auction("1S AP", "W"), Auction("AP"), STRAINS, *usual),
            *(*played, *(result for board in played for result in board.results)),
        ],
        "estimates": [
            advise(heard, ["P", "3NT"], n=50, seed=1, by="north hcp", explain=True),
            advise(Deals(south=HAND, auction=""), n=50, seed=1),
            worth(heard, [plan, "2Hx:E"], n=50, seed=1, by="north shape", explain=True),
            *review(MATCH, side="NS", seed=1, layouts=20),
            estimate(HAND, DUMMY),
            poll(HAND, "3H"),
            heard.chance("north spades 4+"),
            heard.distribution("north spades"),
        ],
        "tables": [
            heard,
            Deals(south=Hand(FIRST), auction=auction, system=f"{LATER}/club.toml", their_system="acol"),
            Deals(south=DUMMY, auction="2D[5+ hearts] P", system=f"{LATER}/keycard.toml"),
            Deals(south=DUMMY, north="tens-held 2+", methods=[Method("tens-held", [PerSuit("tens", tens)])]),
        ],
        "borrowed rules": [
            Method("own", method(name).rules, unit=0.5) for name in ("quick-tricks", "stoppers")
        ],
        "kinds of hand": [
            Hands("opens 1NT", system=f"{LATER}/club.toml"),
            Hands("keycards 2 and (shape 5431 or top3(spades) 2+) and not has 7D", trump="S"),
        ],
        "refusals": [
            *(raised(Hand, text) for text in ("zz", "AS", " ".join(["AS"] * 13))),
            *(raised(method, name) for name in ("bogus", "bergen-dummy")),
            raised(Auction, "1S 1H"),
            raised(Hands, "balansed"),
            raised(Hands, "zar 26+ and cccc 12+ and goren 13+ and ltc 7 and bergen 13+ and suit-tricks 5+"),
            raised(list, read_deals(io.StringIO('[Deal "N:AK"]'))),
            raised(partial(write_boards, format="bri"), played[::2], io.StringIO()),
        ],
    }


def described(value):
    """A stored estimate's public attributes as plain data, to compare with what its pickle gives later."""
    if hasattr(value, "_fields"):
        private = {"leading", "leads", "book", "misleading", "samples", "spread", "plans"}
        private |= {"meanings", "objections", "force", "favourite", "is_nearest", "deferred", "makes"}
        return {name: described(getattr(value, name)) for name in value._fields if name not in private}
    if isinstance(value, dict):
        return {str(key): described(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [described(each) for each in value]
    plain = value.tolist() if hasattr(value, "tolist") else value
    return plain if type(plain) in (int, float, bool, list, type(None)) else str(plain)


def check_call(row):
    """A row of calls.tsv: a file's own rule gives that call for certain; or, after "not", no rule of the file does."""
    shares = poll(row["hand"], row["auction"], row["vulnerable"], ROOT / LATER / f"{row['system']}.toml")
    is_certain = shares[Call(row["call"].removeprefix("not "))] == 1
    assert is_certain != row["call"].startswith("not "), (row, shares)


def shown_at(address):
    return create_app().test_client().get(address, follow_redirects=True).text


if __name__ == "__main__":
    folder, recorder = (
        Path(sys.argv[1]),
        import_module("tests.released"),
    )  # so that pickles do not name __main__
    for row in vectors("released/0.3.0/calls.tsv"):
        check_call(row)
    assert not [address for address, text in ADDRESSES.items() if text not in shown_at(address)]
    stored = recorder.values() | recorder.later_values()
    jobs = [f"{job} --format {form}" for job in JOBS + ESTIMATES + BIDDING for form in ("csv", "json")]
    jobs += [f"count {HAND} -m goren --explain --format json"]
    surface = {
        "names": names(),
        "flags": {command: flags(output(f"{command} --help")) for command in COMMANDS},
        "output": {job: output(job) for job in jobs},
        "addresses": ADDRESSES,
        "estimates": described(stored["estimates"]),
        "refusals": [[type(error).__name__, str(error)] for error in stored["refusals"]],
    }
    (folder / "surface.json").write_text(json.dumps(surface).replace('], "b', '],\n"b') + "\n")
    (folder / "values.pickle.xz").write_bytes(lzma.compress(pickle.dumps(stored)))
    for form in "pbn", "lin", "dup", "bri", "dlm", "csv", "json":
        written = run("deal", "-n", "3", "--north", HAND, "--format", form).stdout
        (folder / f"deals.{form}").write_bytes(written)
    for form in "pbn", "lin":
        (folder / f"match.{form}").write_bytes(run("boards", MATCH, "--keep", "--format", form).stdout)
        dealt = run("deal", "-n", "2", "--south", HAND, "--auction", "1S P 2S P", "--format", form)
        (folder / f"auctions.{form}").write_bytes(dealt.stdout)
