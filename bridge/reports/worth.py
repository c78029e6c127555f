"""A hand's worth, in words and rows."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from bridge.conditions.tree import Value
from bridge.errors import plural
from bridge.reports.chances import label
from bridge.reports.contracts import odds_text
from bridge.reports.wording import card_text
from bridge.tricks.table_play import Play
from bridge.worth.advising import Advice, CallRow
from bridge.worth.comparisons import FEW, are_too_few
from bridge.worth.opening_leads import LeadAdvice, LeadRow
from bridge.worth.plans import Plan
from bridge.worth.scoring import IMPS, MATCHPOINTS
from bridge.worth.valuing import Row, Worth

AnyRow = TypeVar("AnyRow", bound=Row | CallRow)
HEADING = "Contract", "By", "Tricks", "Makes", "Score", "IMPs", "MPs"
BESIDE_TRICKS = (
    "Contracts are weighed here by their scores, at this vulnerability; `bridgehand tricks` goes by the chance of game "
    "or slam alone, so it may name another."
)


def name(plan: Plan) -> str:
    text = plan.text(symbols=True)
    text = f"“{text}”" if len(plan.branches) > 1 else text
    return f"{text} by {plan.declarer}" if plan.declarer else text


def edge(mean: float, scoring: int) -> str:
    return f"scoring {mean:.0%}" if scoring else f"gaining {mean:z.1f} IMPs a board"


def against_first(place: int, row: Row | CallRow | LeadRow) -> list[str]:
    """A row's score; and unless it is the first, its IMPs and matchpoints."""
    return [f"{row.score:+z.0f}", *((f"{row.imps:+z.1f}", f"{row.matchpoints:.0%}") if place else ("", ""))]


def play_text(play: str, *, solved: bool) -> str:
    if play == Play.TABLE:
        return "Play is as at a real table, by a model of championship results."
    source = ", solved by DDS" if solved else ""
    return (
        f"Play is double-dummy{source}: real declarers do better in notrump part scores and games, and a little worse "
        "in slams."
    )


def real_gain_text(share: float) -> str:
    """`share` is how much of a simulated gain players were measured to win."""
    if share >= 1:
        return "At real tables, gains have been about as large as those shown."
    return f"At a real table, expect about {share:.0%} of any gain shown."


def make_text(chance: float) -> str:
    odds = odds_text(chance)
    return {"<": "less than ", ">": "more than "}.get(odds[0], "about ") + odds.lstrip("<>")


def too_few(found: Worth | Advice | LeadAdvice, what: str) -> str:
    """What stands in place of a verdict on very few deals; empty if there are enough."""
    if not are_too_few(found.deals, found.rows[0].score_margin):
        return ""
    return f"Too few deals to judge {what}: {plural(found.deals, 'deal')} may mislead, so try at least {FEW}."


def verdict(worth: Worth) -> str:
    """How the final contract does, if the auction is over; then which is best at IMPs and at matchpoints."""
    if doubt := too_few(worth, "a contract"):
        return doubt
    first, row = worth.plans[0], worth.rows[0]
    share = make_text(row.make)
    if not first.is_final:
        return _comparison(worth) if worth.leads else f"{name(first)} makes {share} of the time."
    final = f"{name(first)}, the contract reached, makes {share} of the time, and your side averages {row.score:+z.0f}."
    return f"{final} {_comparison(worth)}" if worth.leads else final


def _comparison(worth: Worth) -> str:
    names = list(map(name, worth.plans))

    def judged(scoring: int, *, again: bool = False) -> str:
        best, rival, mean, _ = worth.leads[scoring]
        if worth.is_close(scoring):
            return f"it is close between {names[best]} and {names[rival]}"
        choice = "it is best too" if again else f"{names[best]} is best"
        return f"{choice}, {edge(mean, scoring)} against {names[rival]}"

    at_imps, at_pairs = worth.leads
    first = judged(IMPS)
    if first == judged(MATCHPOINTS):
        return f"At IMPs and at matchpoints {first}."
    again = at_imps.best == at_pairs.best and first.startswith(names[at_imps.best])
    return f"At IMPs {first}; at matchpoints {judged(MATCHPOINTS, again=again)}."


def table(worth: Worth) -> list[list[str]]:
    return [
        [
            plan.text(symbols=True),
            row.declarer.letter if row.declarer else "",
            f"{row.tricks:.1f}",
            _makes(row, worth),
            *against_first(place, row),
        ]
        for place, (plan, row) in enumerate(zip(worth.plans, worth.rows, strict=True))
    ]


def groups(worth: Worth, measure: str) -> list[list[str]]:
    """A heading, then a row for each value: each contract's chance of making and, after the first, its IMPs."""
    names = [
        plan.text(symbols=True) if len(plan.branches) == 1 else f"Row {n}"
        for n, plan in enumerate(worth.plans, 1)
    ]
    return group_table(worth.groups, measure, names, lambda row: _makes(row, worth))


def group_table(
    groups: Mapping[Value, tuple[float, list[AnyRow]]],
    measure: str,
    names: list[str],
    figure: Callable[[AnyRow], str],
) -> list[list[str]]:
    found = [[measure, "Share", *names]]
    for value, (share, rows) in groups.items():
        cells = [figure(rows[0]), *(f"{figure(row)} {row.imps:+z5.1f}" for row in rows[1:])]
        found.append([label(value), odds_text(share), *cells])
    return found


def honours(worth: Worth | Advice) -> tuple[str, list[tuple[str, str]]]:
    """A caption, and each honour with its tricks."""
    contract = worth.leading.symbol if worth.leading else "the contract"
    caption = f"Tricks lost in {contract} if the opponents had the honour, and you their lowest card"
    return caption, [(card_text(card), f"{lost:z.2f}") for card, lost in worth.honours.items()]


def basis(worth: Worth, *, fitted: bool = False) -> str:
    source = "solved by DDS" if worth.solved else "with a model's tricks"
    make, imps = (max(getattr(row, field) for row in worth.rows) for field in ("make_margin", "imps_margin"))
    margins = f" Sampling may be out by {make:.1%} in a chance, or {imps:.1f} IMPs." if make else ""
    against = " IMPs and matchpoints (MPs) are against the first row." if worth.leads else ""
    play = play_text(worth.play, solved=False)
    deals = plural(worth.deals, "deal") + (" fitted to the auction" if fitted else "")
    return f"Estimated from {deals}, {source}; {worth.vulnerable.words} vulnerable.{against}{margins} {play}"


def _makes(row: Row, worth: Worth) -> str:
    return f"{row.make:.0%}" if worth.solved else odds_text(row.make)
