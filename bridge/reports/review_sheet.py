"""What the printed review shows."""

from collections.abc import Iterable, Sequence

from bridge.methods import method
from bridge.reports import cards, charts, reviews
from bridge.reports.boards import counted
from bridge.reports.trends import occasion_text, trend
from bridge.worth.reviews.talking_points import TalkingPoint


def sheet(
    entries: Iterable[reviews.Entry],
    points: Sequence[TalkingPoint],
    reviewee: str,
    scoring: str,
    systems: tuple[str | None, str | None],
) -> dict[str, object]:
    """The context of review.html, but for its faults. The `points` are read after the entries."""
    methods, every = [method("hcp")], list(entries)
    lines = [reviews.line(each, *systems) for each in every]
    scale, unit = (1, "IMPs") if scoring == "imps" else (100, "percent of a top")
    steps = [(each.cells["Board"], [scale * part for part in each.parts]) for each in lines if each.parts]
    boards = counted([("", each.board) for each in every], methods)
    over_time = trend([each.outcome for each in lines if each.outcome], scoring)
    return {
        "title": f"Review for {reviewee}",
        "occasions": []
        if over_time
        else list(filter(None, dict.fromkeys(occasion_text(each.occasion) for each in lines)))[:3],
        "opening": reviews.opening(lines, reviewee, scoring),
        "points": reviews.talking_points(points, lines),
        "running": charts.lines(steps, adding_up=True) if steps else None,
        "trend": over_time,
        "unit": unit,
        "table": reviews.table(lines),
        "boards": zip(reviews.placed_titles(lines), lines, boards, every, strict=True),
        "methods": methods,
        "key": reviews.key(lines, scoring),
        "diagram": cards.diagram,
        "PARTS": reviews.PARTS,
    }
