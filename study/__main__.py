"""Fit the models, measure them and every method, and rewrite what the package and docs hold of the results.

python -m study [JOB ...]    runs the named JOBS, or all of them
"""

import json
import sys
from collections.abc import Callable

from bridge.bidding.network import EXPERTS, PLAYER
from bridge.methods.fitted import table_path
from bridge.tricks.networks.after_lead import WEIGHTS as AFTER_LEAD
from bridge.tricks.networks.four_hands import WEIGHTS as FOUR_HANDS
from bridge.tricks.networks.lead_poll import WEIGHTS as LEAD_POLL
from bridge.tricks.networks.real_play import WEIGHTS as REAL_PLAY
from bridge.tricks.networks.two_hands import WEIGHTS as TWO_HANDS
from study import (
    advice,
    counts,
    experts,
    four_hands,
    inference,
    lead_networks,
    leads,
    matches,
    page,
    partnership,
    player,
    problems,
    real_play,
    reviews,
)
from study.data import split
from study.league import calibration, league, ship
from study.training import save

_OF_ADVICE = "Deals", "Real gain", "Promised", "Slope"


def measure() -> None:
    ship()
    entries = league()  # the package reads its tables on first use, which is here
    errors = {entry.name: entry.errors.round(3).tolist() for entry in entries if " " not in entry.name}
    table_path("errors").write_text(json.dumps(errors).replace("], ", "],\n ") + "\n")
    page.write(entries, calibration())


def measure_leads() -> None:
    page.fill(
        "lead-safety", ("Deals", "The advised lead", "The real lead", "Difference"), leads.safety_rows()
    )
    page.fill("lead-gains", ("Choice by", *_OF_ADVICE), leads.gain_rows())
    page.fill("lead-poll", ("Guess", "Leads", "Card", "Row", "Suit"), leads.poll_rows())
    page.fill(
        "lead-chances", ("Contract", "Leads", "Given", "Beaten", "Difference"), leads.calibration_rows()
    )
    page.fill("lead-problems", ("Problems", "Right", "Called close"), problems.lead_rows())


JOBS: dict[str, Callable[[], object]] = {  # in the order in which they run
    "counts": lambda: table_path("fitted").write_text(json.dumps(counts.fit(split()[0]), indent=0) + "\n"),
    "four-hands": lambda: save(FOUR_HANDS, four_hands.train()),
    "two-hands": lambda: save(TWO_HANDS, partnership.train()),
    "experts": lambda: save(EXPERTS, experts.train()),
    "player": lambda: save(PLAYER, player.train()),
    "real-play": lambda: save(REAL_PLAY, real_play.train()),
    "lead-poll": lambda: save(LEAD_POLL, lead_networks.train_poll()),
    "after-lead": lambda: save(AFTER_LEAD, lead_networks.train_tricks()),
    "advice": advice.fit,
    "leads": leads.fit,
    "champions": reviews.fit,
    "measure": measure,
    "measure-reviews": lambda: page.fill(
        "reviews", ("Side", "Deals", "Mean luck", "Mean play"), reviews.rows()
    ),
    "measure-cards": lambda: page.fill("cards", ("Kind", "Costly", "Called errors"), reviews.card_rows()),
    "measure-advice": lambda: page.fill("advice", ("Choice by", *_OF_ADVICE), advice.rows()),
    "measure-finishing": lambda: page.fill(
        "finishing", ("The seats make", *_OF_ADVICE), advice.finishing_rows()
    ),
    "measure-leads": measure_leads,
    "measure-play": lambda: page.fill(
        "play", ("Contract", "Results", "Made", "`at_table`", "Double-dummy"), real_play.rows()
    ),
    "measure-matches": lambda: page.fill(
        "matches", ("Bidder", "Match", "Opponents silent", "Slam zone", "Rare calls"), matches.rows()
    ),
    "measure-problems": lambda: page.fill(
        "problems", ("Problems", "Right", "Forces passed or false replies", "Called close"), problems.rows()
    ),
    "measure-experts": lambda: page.fill(
        "experts", ("Test", "Measured", "With no auction"), inference.rows()
    ),
}

if __name__ == "__main__":  # a pool of processes may import this file
    asked = {*(sys.argv[1:] or JOBS)}
    if unknown := asked - JOBS.keys():
        sys.exit(f"there is no job {min(unknown)!r}; choose from {', '.join(JOBS)}")
    for name in filter(asked.__contains__, JOBS):
        print(f"Running {name}", flush=True)
        JOBS[name]()
