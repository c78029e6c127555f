"""Solve deals double-dummy with DDS.

python -m study.solve check 200             solve a sample of the study's deals again, and compare
python -m study.solve random 1000 --seed 1  print new deals of a kind, in the form of the study's files
"""

import argparse
import sys

import numpy as np

from bridge import CardSet
from bridge.tricks.solver import AT_ONCE, solve_some
from study.data import load
from study.kinds import KINDS

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("job", choices=("check", *KINDS))
parser.add_argument("count", type=int)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
rng = np.random.default_rng(options.seed)
if options.job == "check":
    given = load("random")
    sample = rng.choice(len(given.hands), options.count, replace=False)
    agreed = int((given.tricks[sample] == solve_some(given.hands[sample])).all(axis=(1, 2)).sum())
    print(f"DDS agrees on {agreed} of {options.count} deals")
    sys.exit(agreed != options.count)
strains = [0] if options.job == "notrump" else range(5)
for deals in np.split(KINDS[options.job](options.count, rng), range(AT_ONCE, options.count, AT_ONCE)):
    for hands, tricks in zip(deals.tolist(), solve_some(deals, strains), strict=True):
        digits = "".join(
            f"{number:x}" if place % 5 in strains else "f" for place, number in enumerate(tricks.flat)
        )
        print(f"N:{' '.join(CardSet(hand).dotted for hand in hands)}\t{digits}")
