"""Fit the models, measure them and every method, and rewrite what the package and docs hold of the results.

python -m study [counts] [four-hands] [two-hands] [measure]    fits only those named; it always measures
"""

import json
import sys

import numpy as np

from bridge.methods.fitted import table_path
from bridge.tricks import estimates, forecasts
from study import counts, four_hands, page, partnership
from study.data import split
from study.league import calibration, league, ship

fitting, testing = split()
jobs = sys.argv[1:] or ["counts", "four-hands", "two-hands"]
if "counts" in jobs:
    table_path("fitted").write_text(json.dumps(counts.fit(fitting), indent=0) + "\n")
if "four-hands" in jobs:
    print("Training the four-hand network", flush=True)
    np.savez_compressed(forecasts.WEIGHTS, **four_hands.train(fitting))
if "two-hands" in jobs:
    print("Training the two-hand network", flush=True)
    np.savez_compressed(estimates.WEIGHTS, **partnership.train())

ship(fitting, testing)
entries = league(fitting, testing)  # the package reads its tables on first use, which is here
errors = {entry.name: entry.errors.round(3).tolist() for entry in entries if " " not in entry.name}
table_path("errors").write_text(json.dumps(errors).replace("], ", "],\n ") + "\n")
page.write(entries, calibration(testing))
page.write_forecasts(testing)
for name, (notrump, suit), _ in entries:
    print(f"{name:20} {notrump:.3f} {suit:.3f}")
