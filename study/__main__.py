"""Fit the counts and the network, measure every method, and rewrite what the package and docs hold of the results."""

import json

import numpy as np

from bridge.methods.fitted import table_path
from bridge.tricks.estimates import WEIGHTS
from study import counts, page, partnership
from study.data import load, split
from study.league import calibration, league

fitting, testing = split()
print("Fitting the two counts", flush=True)
table_path("fitted").write_text(json.dumps(counts.fit(fitting), indent=0) + "\n")
print("Training the network; this takes some minutes", flush=True)
np.savez_compressed(WEIGHTS, **partnership.train(fitting, load("freak")))

entries = league(fitting, testing)  # the package reads its tables on first use, which is here
errors = {entry.name: entry.errors.round(3).tolist() for entry in entries if " " not in entry.name}
table_path("errors").write_text(json.dumps(errors).replace("], ", "],\n ") + "\n")
page.write(entries, calibration(testing))
for name, (notrump, suit), _ in entries:
    print(f"{name:20} {notrump:.3f} {suit:.3f}")
