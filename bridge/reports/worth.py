"""A hand's worth, in words and rows."""

from bridge.contracts import shown
from bridge.errors import plural
from bridge.reports.chances import label
from bridge.reports.contracts import odds_text
from bridge.worth.plans import Plan
from bridge.worth.valuing import Lead, Row, Worth

HEADING = "Contract", "By", "Tricks", "Makes", "Score", "IMPs", "MPs"
CAVEAT = "Play is double-dummy: real declarers do better in notrump part scores and games, and a little worse in slams."
_MODEL_NOISE = 0.25, 0.02  # a lead that the model's error could make: in IMPs, and in share of matchpoints


def name(plan: Plan) -> str:
    text = plan.text(symbols=True)
    text = f"“{text}”" if len(plan.branches) > 1 else text
    return f"{text} by {plan.declarer}" if plan.declarer else text


def verdict(worth: Worth) -> str:
    """Which contract is best at IMPs and at matchpoints, in one sentence."""
    names = list(map(name, worth.plans))
    if not worth.leads:
        return f"{names[0]} makes about {odds_text(worth.rows[0].make)} of the time."

    def judged(lead: Lead, scoring: int, *, again: bool = False) -> str:
        best, rival = "it" if again else names[lead.best], names[lead.rival]
        edge = f"scoring {lead.mean:.0%}" if scoring else f"gaining {lead.mean:.1f} IMPs a board"
        noise = lead.margin + (0 if worth.solved else _MODEL_NOISE[scoring])
        if lead.mean - scoring / 2 <= noise:
            return f"it is close between {names[lead.best]} and {rival}"
        return f"{best} is best{' too' if again else ''}, {edge} against {rival}"

    at_imps, at_pairs = worth.leads
    first = judged(at_imps, 0)
    if first == judged(at_pairs, 1):
        return f"At IMPs and at matchpoints {first}."
    again = at_imps.best == at_pairs.best and first.startswith(names[at_imps.best])
    return f"At IMPs {first}; at matchpoints {judged(at_pairs, 1, again=again)}."


def table(worth: Worth) -> list[list[str]]:
    return [
        [
            plan.text(symbols=True),
            row.declarer.letter if row.declarer else "",
            f"{row.tricks:.1f}",
            _makes(row, worth),
            f"{row.score:+z.0f}",
            *((f"{row.imps:+z.1f}", f"{row.matchpoints:.0%}") if place else ("", "")),
        ]
        for place, (plan, row) in enumerate(zip(worth.plans, worth.rows, strict=True))
    ]


def groups(worth: Worth, measure: str) -> list[list[str]]:
    """A heading, then a row for each value: each contract's chance of making and, after the first, its IMPs."""
    names = [
        plan.text(symbols=True) if len(plan.branches) == 1 else f"Row {n}"
        for n, plan in enumerate(worth.plans, 1)
    ]
    return [[measure, "Share", *names]] + [
        [
            label(value),
            odds_text(share),
            *(
                _makes(row, worth) + (f" {row.imps:+z5.1f}" if place else "")
                for place, row in enumerate(rows)
            ),
        ]
        for value, (share, rows) in worth.groups.items()
    ]


def honours(worth: Worth) -> tuple[str, list[tuple[str, str]]]:
    """A caption, and each honour with its tricks."""
    caption = f"Tricks lost in {shown(worth.leading)} if the honour were a small card"
    return caption, [
        (f"{card.suit.symbol}{card.value}", f"{lost:z.2f}") for card, lost in worth.honours.items()
    ]


def basis(worth: Worth, *, fitted: bool = False) -> str:
    source = "solved by DDS" if worth.solved else "with a model's tricks"
    make, imps = (max(getattr(row, field) for row in worth.rows) for field in ("make_margin", "imps_margin"))
    margins = f" Sampling may be out by {make:.1%} in a chance, or {imps:.1f} IMPs." if make else ""
    against = " IMPs and matchpoints (MPs) are against the first row." if worth.leads else ""
    deals = plural(worth.deals, "deal") + (" fitted to the auction" if fitted else "")
    return f"Estimated from {deals}, {source}; {worth.vulnerable.words} vulnerable.{against}{margins}"


def _makes(row: Row, worth: Worth) -> str:
    return f"{row.make:.0%}" if worth.solved else odds_text(row.make)
