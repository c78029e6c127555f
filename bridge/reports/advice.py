"""The advice on a call, in words and rows."""

from collections.abc import Mapping

from bridge.auction import Call
from bridge.contracts import Contract, shown
from bridge.errors import plural, printable
from bridge.reports.chances import label
from bridge.reports.contracts import odds_text
from bridge.reports.worth import against_first, edge, play_text
from bridge.worth.advising import Advice, is_noise, kept
from bridge.worth.scoring import IMPS, MATCHPOINTS, TIE

HEADING = "Call", "Experts", "Score", "IMPs", "MPs", "Usually ends in", "Shows"
_ENDINGS, _RARE = 2, 0.1  # the most that are named for a call, and the share below which a second is not


def verdict(advice: Advice) -> str:
    """Which call is best at IMPs and at matchpoints, by how much, and whether it is close, in one sentence."""
    names = [row.call.symbol for row in advice.rows]
    if not advice.leads:
        return f"{names[0]} scores about {advice.rows[0].score:+z.0f}; no other call was weighed."

    def judged(scoring: int) -> str:
        best, rival, mean, margin = advice.leads[scoring]
        again = scoring == MATCHPOINTS and best == advice.leads[IMPS].best
        choice = "it is best too" if again else f"{names[best]} is best"
        if mean < TIE[scoring] and advice.misleading[rival]:
            other = edge(2 * TIE[scoring] - mean, scoring)
            return f"{choice}, but it is close ({names[rival]}, {other}, would mislead partner)"
        close = ", but it is close" if is_noise(mean, margin, scoring) else ""
        return f"{choice}, {edge(mean, scoring)} against {names[rival]}{close}"

    return f"At IMPs {judged(IMPS)}; at matchpoints {judged(MATCHPOINTS)}."


def ending(contract: Contract | None) -> str:
    return f"{shown(contract)} {contract[-1]}" if contract else "pass-out"


def table(advice: Advice, shows: Mapping[Call, str]) -> list[list[str]]:
    """A row under HEADING for each call."""
    found = []
    for place, (row, endings) in enumerate(zip(advice.rows, advice.endings, strict=True)):
        usual = [each for rank, each in enumerate(endings.items()) if not rank or each[1] >= _RARE][:_ENDINGS]
        found.append(
            [
                row.call.symbol,
                odds_text(row.poll),
                *against_first(place, row),
                ", ".join(f"{ending(contract)} {share:.0%}" for contract, share in usual),
                shows.get(row.call, ""),
            ]
        )
    return found


def book_text(advice: Advice) -> str:
    """What the book says of this hand; empty if it has no rule for it."""
    if not advice.book:
        return ""
    call, purpose, condition = advice.book
    named = f"{call.symbol}, {printable(purpose)}" if purpose else call.symbol
    return f"The book's call is {named} ({printable(condition)}), and partner goes by the book."


def groups(advice: Advice, measure: str) -> list[list[str]]:
    """A heading, then a row for each value: each call's score and, after the first, its IMPs."""
    return [[measure, "Share", *(row.call.symbol for row in advice.rows)]] + [
        [
            label(value),
            odds_text(share),
            *(
                f"{row.score:+z.0f}" + (f" {row.imps:+z5.1f}" if place else "")
                for place, row in enumerate(rows)
            ),
        ]
        for value, (share, rows) in advice.groups.items()
    ]


def basis(advice: Advice) -> str:
    margin = max(row.imps_margin for row in advice.rows)
    against = (
        f" IMPs and matchpoints (MPs) are against the first row; sampling may be out by {margin:.1f} IMPs."
    )
    return (
        f"Estimated from {plural(advice.deals, 'deal')} fitted to the auction, each bid to its end by the book and by "
        f"a model of experts, which also gives their shares.{against if advice.leads else ''} Real tables keep about "
        f"{kept():.0%} of such a lead. {play_text(advice.play, solved=advice.solved)}"
    )
