"""The advice on a call or a lead, against its limits and beside dealer with DDS.

The dealer's side is let off lightly: it bids no auction, and DDS is timed on a sample of its deals and scaled up.
"""

from functools import partial
from pathlib import Path

from endplay.dds import calc_all_tables
from endplay.types import Deal

from benchmarks.odds import DEALER
from benchmarks.timing import BRIDGEHAND, command, deals_in, peak_megabytes, report_time, seconds
from bridge.worth.trials import AUCTION_DEALS

LIMITS = {"worth": (2, 300), "lead": (1.5, 200)}  # in seconds and megabytes
SOLVED, RUNS = 40, 5
PROBLEMS = (
    ("worth", "KQ9742.3.A86.K52", "--auction", "3H"),
    ("worth", "K84.QT95.J72.QJ3", "--auction", "1NT P", "--vul", "NS"),
    ("worth", "KJ94.5.Q8732.642", "--auction", "(1H) 1S (4H)", "--vul", "EW"),
    ("lead", "J8532.64.A72.Q83", "--auction", "1NT P 3NT AP"),
    ("lead", "74.J853.962.QT73", "--auction", "1S P 3S P 4NT P 5D X 6S AP"),
    ("lead", "QJ96.K4.T853.A72", "-c", "4H", "--rho", "opens 1H", "--lho", "3+ hearts, 6-9"),
)
PRE_EMPT = f"""predeal south SKQ9742, H3, DA86, CK52
produce {AUCTION_DEALS}
condition hearts(east) == 7 && hcp(east) >= 5 && hcp(east) <= 9 && spades(east) <= 3
action printpbn
"""  # the first problem


def run(scratch: Path) -> None:
    jobs = [(BRIDGEHAND, *problem) for problem in PROBLEMS]
    times = seconds(*(partial(command, *job) for job in jobs), runs=RUNS)
    for (name, _, _, auction, *_), job, taken in zip(PROBLEMS, jobs, times, strict=True):
        peak, (most_seconds, most_megabytes) = peak_megabytes(*job), LIMITS[name]
        mark = "met   " if taken <= most_seconds and peak <= most_megabytes else "MISSED"
        print(
            f"  {mark} {name}, {auction}: {taken:.2f} s of {most_seconds}, {peak:.0f} MB of {most_megabytes}"
        )
    if not DEALER.exists():
        print("  SKIPPED: the comparison needs: apt-get install dealer")
        return

    script = scratch / "script.txt"
    script.write_text(PRE_EMPT)
    dealt: list[str] = []
    dealing, solving = seconds(
        lambda: dealt.extend(deals_in(command(DEALER, "-s", 1, script, keep=True))),
        lambda: calc_all_tables(list(map(Deal, dealt[:SOLVED]))),
        runs=1,
    )
    assert len(dealt) == AUCTION_DEALS
    report_time(
        f"advice after 3H, beside dealer with DDS on {AUCTION_DEALS:,} deals (DDS timed on {SOLVED} of them)",
        (times[0], dealing + solving * AUCTION_DEALS / SOLVED),
        at_most=0.1,
    )
