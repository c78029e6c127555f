"""Each format, written from its description and without the readers."""

import json
from functools import reduce
from itertools import product
from operator import xor

from bridge.formats import writing

DECK = [(suit, rank) for suit in range(4) for rank in "AKQJT98765432"]


def ours(name, deal, number):
    return "".join(writing.written([deal._replace(board=number)], name, print, keep=False))


def suits(hand):
    return hand.dotted.split(".")


def owners(deal):
    return [next(n for n, hand in enumerate(deal.hands) if rank in suits(hand)[suit]) for suit, rank in DECK]


def digits(deal):
    return "".join(f"{n:02}" for seat in range(3) for n, owner in enumerate(owners(deal), 1) if owner == seat)


def signs(deal):
    return "".join("\x06{}\x03{}\x04{}\x05{}".format(*suits(hand)) for hand in deal.hands)


def dlm(deal, number):
    held = owners(deal)
    letters = "".join(chr(97 + 4 * a + b) for a, b in zip(held[::2], held[1::2], strict=True))
    head = "[Document]\nFrom board=1\nTo board=9\n" * (number == 1)
    return f"{head}Board {number:02}={letters}{reduce(xor, letters.encode(), number):03}\n"


def link(deal, number):
    hands = (
        "{}=s{}h{}d{}c{}".format(seat, *suits(hand)) for seat, hand in zip("nesw", deal.hands, strict=True)
    )
    return f"https://www.bridgebase.com/tools/handviewer.html?{'&'.join(hands)}&b={number}\n"


def compass(labels, void):
    def write(deal, _):
        north, east, south, west = (
            [
                label + (ranks.replace("T", "10") or void)
                for label, ranks in zip(labels, suits(hand), strict=True)
            ]
            for hand in deal.hands
        )
        middle = [f"{left:32}{right}" for left, right in zip(west, east, strict=True)]
        return "\n".join(
            [*(" " * 16 + line for line in north), *middle, *(" " * 16 + line for line in south), "\n"]
        )

    return write


def three_lines(deal, _):
    north, east, south, west = (" ".join(ranks or "-" for ranks in suits(hand)) for hand in deal.hands)
    return f"{'':14}{north}\n{west:28}{east}\n{'':14}{south}\n"


def row(deal, number):
    return (
        "Board;West;North;East;South\n" * (number == 1)
        + ";".join([str(number), *(deal.hands[n - 1].dotted for n in range(4))])
        + "\n"
    )


def fields(deal):
    names = product(("north", "east", "south", "west"), ("spades", "hearts", "diamonds", "clubs"))
    return zip(map("_".join, names), (ranks for hand in deal.hands for ranks in suits(hand)), strict=True)


def usebio(deal, number):
    hands = "".join(
        "<HAND><DIRECTION>{}</DIRECTION>\n<SPADES>{}</SPADES><HEARTS>{}</HEARTS>"
        "<DIAMONDS>{}</DIAMONDS><CLUBS>{}</CLUBS></HAND>\n".format(seat, *suits(hand))
        for seat, hand in zip("NESW", deal.hands, strict=True)
    )
    return f"<BOARD><BOARD_NUMBER>{number}</BOARD_NUMBER>\n{hands}</BOARD>\n"


WRAPPERS = {"usebio": "<USEBIO><HANDSET>\n%s</HANDSET></USEBIO>\n", "acbl": '{"hand_records": [\n%s{}]}\n'}
WRITERS = {
    "table": row,
    "json lines": lambda deal, number: (
        json.dumps({"board": number} | {s: h.dotted for s, h in zip("NESW", deal.hands, strict=True)}) + "\n"
    ),
    "acbl": lambda deal, number: json.dumps({"board": number, **dict(fields(deal))}) + ",\n",
    "usebio": usebio,
    "rbx": lambda deal, number: f"B{{{number}}}H{{N:{':'.join(hand.dotted for hand in deal.hands)}}}\n",
    "bars": lambda deal, _: "|".join(" ".join(suits(hand)) for hand in deal.hands) + "\n",
    "pbn": lambda deal, number: ours("pbn", deal, number) + "\n",
    "lin": lambda deal, number: ours("lin", deal, number),
    "link": link,
    "rbn": lambda deal, number: (
        f"B {number}\nH N:{':'.join(h.dotted.rstrip('.') for h in deal.hands[:3])}:\n\n"
    ),
    "bri": lambda deal, _: digits(deal) + " " * 32 + "\0" * 18,
    "dge": lambda deal, _: signs(deal) + "\0" * 60,
    "dup": lambda deal, _: digits(deal) + signs(deal) + "YN1  0 16 ",
    "blind dup": lambda deal, _: digits(deal) + " " * 68 + "YN1  0 16 ",
    "dlm": dlm,
    "csv": lambda deal, number: (
        "".join(f'"{r}",' for h in deal.hands for r in suits(h)) + f'"{number}","N/-"\n'
    ),
    "line": lambda deal, _: " ".join(hand.dotted for hand in deal.hands) + "\n",
    "symbols": compass(["♠ ", "♥ ", "♦ ", "♣ "], ""),
    "letters": compass(["S : ", "H : ", "D : ", "C : "], "---"),
    "glued letters": compass("SHDC", ""),
    "degraded": compass(["? "] * 4, "---"),
    "bare": compass([""] * 4, "-"),
    "three lines": three_lines,
}


def written(name, deals):
    return WRAPPERS.get(name, "%s") % "".join(
        WRITERS[name](deal, number) for number, deal in enumerate(deals, 1)
    )
