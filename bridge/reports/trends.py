"""Several sessions, in words and rows."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.errors import printable
from bridge.formats.files import short_name
from bridge.reports.charts import Lines, lines
from bridge.reports.wording import amount
from bridge.worth.reviews.splitting import Parts
from bridge.worth.reviews.trends import (
    DECLARING,
    LEADS,
    Form,
    Leaning,
    Occasion,
    Outcome,
    Total,
    by_kind,
    by_session,
    habits,
)

Table = tuple[list[list[str]], range]  # the heading and the rows; and the places of the columns with figures
_FIGURES = "Boards", *map(str.title, Parts._fields)


class Trend(NamedTuple):
    sessions: Table
    kinds: Table
    words: list[str]
    chart: Lines  # each part's mean a board, by session


def trend(outcomes: Sequence[Outcome], scoring: str) -> Trend | None:
    """There is none for a single session."""
    sessions, kinds = by_session(outcomes), by_kind(outcomes)
    if len(sessions) < 2:
        return None
    unit = (
        "Figures are total IMPs."
        if scoring == "imps"
        else "Figures are for the average board, in percent of a top."
    )
    leads = " Leads is what your opening leads cost double-dummy, guesses included." * (LEADS in kinds)
    found = [_habit(each, scoring) for each in habits(outcomes)]
    scale = 1 if scoring == "imps" else 100
    means = [
        (when.date[5:] or str(number), [scale * (each or 0) / total.boards for each in total.sums])
        for number, (when, total) in enumerate(sessions.items(), 1)
    ]
    return Trend(
        _table(
            "Session",
            {occasion_text(when) or "Other boards": each for when, each in sessions.items()},
            scoring,
        ),
        _table("Kind", kinds, scoring),
        [*(found or ["No habit stands out beyond what chance would give."]), unit + leads],
        lines(means, adding_up=False),
    )


def occasion_text(when: Occasion) -> str:
    return ", ".join(filter(None, [when.date, printable(when.event), when.file and short_name(when.file)]))


def _table(title: str, totals: dict[str, Total], scoring: str) -> Table:
    def cells(total: Total) -> list[str]:
        count = 1 if scoring == "imps" else total.boards
        return [
            str(total.boards),
            *("" if each is None else amount(each / count, scoring) for each in total.sums),
        ]

    return [[title, *_FIGURES], *([name, *cells(each)] for name, each in totals.items())], range(1, 5)


def _habit(habit: Leaning | Form, scoring: str) -> str:
    if isinstance(habit, Leaning):
        kind, missed, overbid = habit.kind.lower(), habit.missed, habit.overbid
        if missed > overbid:
            return f"You miss {kind} more often than you overbid: {missed} times against {overbid}."
        return f"You bid poor {kind} more often than you miss good ones: {overbid} times against {missed}."
    role, way = "declare" if habit.kind == DECLARING else "defend", "better" if habit.mean > 0 else "worse"
    size, margin = (amount(abs(each), scoring).lstrip("+") for each in habit[1:])
    unit = " IMPs" * (scoring == "imps")
    by = f"{size}{unit} a board, give or take {margin}"
    return f"When you {role}, the play goes {way} for you than it does for champions, by {by}."
