"""Solve deals double-dummy with DDS, through endplay.

python -m study.solve check 200             solve a sample of the study's deals again, and compare
python -m study.solve random 1000 --seed 1  print new deals, in the form of the study's files
python -m study.solve freak 1000 --seed 1   the same, with long suits or great strength for North-South
"""

import argparse
import sys
from collections.abc import Iterator

import numpy as np
from endplay.dds import calc_all_tables
from endplay.types import Deal, Denom, Player

from bridge.batch import dotted
from bridge.batch.tables import Bits
from study.data import load, shuffled

_STRAINS = Denom.nt, Denom.spades, Denom.hearts, Denom.diamonds, Denom.clubs
_AT_ONCE = 32  # DDS takes at most 40


def solved(deals: Bits) -> Iterator[tuple[str, list[int]]]:
    for start in range(0, len(deals), _AT_ONCE):
        texts = [f"N:{' '.join(dotted(hands))}" for hands in deals[start : start + _AT_ONCE]]
        for text, table in zip(texts, calc_all_tables([Deal(text) for text in texts]), strict=True):
            yield text, [table[strain, seat] for seat in Player for strain in _STRAINS]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=("check", "random", "freak"))
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    if options.job == "check":
        given = load("random")
        sample = rng.choice(len(given.hands), options.count, replace=False)
        again = [tricks for _, tricks in solved(given.hands[sample])]
        agreed = int((given.tricks[sample].reshape(-1, 20) == again).all(axis=1).sum())
        print(f"DDS agrees on {agreed} of {options.count} deals")
        sys.exit(agreed != options.count)
    for text, tricks in solved(shuffled(options.count, rng, freak=options.job == "freak")):
        print(text, "".join(f"{number:x}" for number in tricks), sep="\t")


if __name__ == "__main__":
    main()
