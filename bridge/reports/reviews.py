"""A review in words and rows, for the shell, the printed sheet and the page."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np

from bridge.board import Board, Result
from bridge.contracts import Contract
from bridge.errors import plural, printable
from bridge.reports import cards
from bridge.reports.talking_points import call_text, reason, talking_point
from bridge.reports.trends import occasion_text
from bridge.reports.wording import amount, whole_signed
from bridge.worth.reviews.own_calls import OwnCall
from bridge.worth.reviews.reviewer import CARDS_ALONE, THEIR_SYSTEM, Reviewed, ReviewRow
from bridge.worth.reviews.splitting import MEASURES, Parts, champions_bidding
from bridge.worth.reviews.talking_points import TalkingPoint
from bridge.worth.reviews.trends import Occasion, Outcome, occasion, summarised

PARTS = Parts._fields
BASIS = (
    "Bidding, luck and play are estimates, from deals that fit your two hands and the opponents' calls, with a model's "
    "tricks. Best is the contract with the highest average score on those deals, after the opponents' best answer. "
    "Luck is how the cards lay."
)
_SIDES_BASIS = (
    " Ours is what your side's cards cost double-dummy, guesses included. Theirs is the rest of the play: their "
    "gifts, beside what declarers usually gain on such cards."
)
_WORDS = "Session", "Board", "Room", "Contract", "Best"  # the columns that are not figures
_SIDES_FIELDS = [
    f"{side}_play{ending}" for ending in ("", "_imps", "_matchpoints") for side in ("our", "their")
]


class Entry(NamedTuple):
    """One result of a review."""

    reviewed: Reviewed
    board: Board
    result: Result
    par: int | None  # the reviewed side's, if it was asked for


class Flag(NamedTuple):
    words: str
    command: str
    place: int  # of the call, in the auction


class EntryText(NamedTuple):
    """An entry as text, which is all that a summary needs of it."""

    row: ReviewRow
    deal: int  # a hash, which the tables of one board share
    title: str
    parts: Parts | None  # in the review's scoring
    cells: dict[str, str]  # by heading
    reason: str
    flags: list[Flag]
    queries: dict[int, str]  # for the page's Worth, by the place of each of the pair's calls
    our_play: float | None  # in the review's scoring
    cards: list[str]  # a sentence for each that changed the result
    occasion: Occasion
    outcome: Outcome | None


def fields(*, par: bool) -> list[str]:
    return [*ReviewRow._fields, *["par"] * par, *_SIDES_FIELDS]


def record(entry: Entry, *, par: bool) -> list[object]:
    """A row under `fields`."""
    reviewed, sides = entry.reviewed, list[float | None]()
    wholes = reviewed.row.play, reviewed.row.play_imps, reviewed.row.play_matchpoints
    for measure, whole, digits in zip(MEASURES, wholes, (None, 2, 4), strict=True):
        if (ours := reviewed.our_play(measure)) is None or whole is None:
            sides += None, None
        else:
            sides += round(ours, digits) + 0, round(whole - round(ours, digits), digits) + 0
    return [*reviewed.row, *[entry.par] * par, *sides]


def title(row: ReviewRow) -> str:
    return printable(f"Board {row.board}" + (f" ({row.room})" if row.room else ""))


def line(entry: Entry, system: str | None = None, their_system: str | None = None) -> EntryText:
    reviewed = entry.reviewed
    row, verdict, ours = reviewed.row, reviewed.verdict, reviewed.our_play(reviewed.row.scoring)
    when = occasion(row.file or "", dict(entry.board.tags))
    parts: Parts | None = getattr(verdict, row.scoring, None)
    board, room = printable(str(row.board)), printable(row.room or "")
    is_share = row.scoring == "matchpoints"
    cells = {
        "Board": board,
        "Room": room,
        "Contract": "Pass"
        if entry.result.passed_out
        else _by(entry.result.contract, "") or _no_contract(entry.result),
        "Tricks": "" if row.tricks is None else str(row.tricks),
        "Score": whole_signed(row.score),
        "Best": _by(verdict.best.chosen, "Pass") if verdict else "",
        "Worth": whole_signed(row.best_score),
        **{name.title(): amount(getattr(parts, name), row.scoring) if parts else "" for name in PARTS},
        "Ours": "" if ours is None else amount(ours, row.scoring),
        "Theirs": amount(parts.play - ours, row.scoring) if parts and ours is not None else "",
        "Swing": whole_signed(row.swing),
        "Field": "" if row.field is None else f"{row.field:.0%}" if is_share else whole_signed(row.field, 1),
        "Par": whole_signed(entry.par),
    }
    return EntryText(
        row,
        hash((row.board, entry.board.deal.hands)),
        title(row),
        parts,
        cells,
        reason(reviewed),
        [
            Flag(_doubt(each), command(each, system, their_system), each.place)
            for each in reviewed.calls
            if each.is_flagged
        ],
        {each.place: _query(each, system, their_system) for each in reviewed.calls},
        ours,
        [cards.sentence(each, reviewed.case) for each in reviewed.cards if reviewed.case],
        when,
        summarised(reviewed, when),
    )


def table(lines: Sequence[EntryText]) -> tuple[list[list[str]], list[int]]:
    """The heading and the rows, without the columns that no line fills; and the places of those with figures."""
    several = placed_titles(lines) != [each.title for each in lines]
    cells = [
        {"Session": (each.occasion.date or occasion_text(each.occasion)) * several} | each.cells
        for each in lines
    ]
    heading = [name for name in cells[0] if any(each[name] for each in cells)]
    rows = [[each[name] for name in heading] for each in cells]
    return [heading, *rows], [place for place, name in enumerate(heading) if name not in _WORDS]


def key(lines: Sequence[EntryText], scoring: str) -> str:
    unit = "IMPs" if scoring == "imps" else "percent of a top"
    sides = _SIDES_BASIS * any(each.our_play is not None for each in lines)
    judging = f" {cards.BASIS}" * any(each.cards for each in lines)
    units = f"Score and Worth, the average for Best, are your side's points; the parts are in {unit}."
    return f"{BASIS}{sides} {units}{judging}"


def opening(lines: Sequence[EntryText], reviewee: str, scoring: str) -> list[str]:
    """The totals, and then what they mean."""
    parts = [each.parts for each in lines if each.parts]
    missing = len(lines) - len(parts)
    left_out = f" {plural(missing, 'result')} could not be reviewed." if missing else ""
    if not parts:
        return [left_out.strip()]
    means = np.mean(parts, axis=0)
    totals = means * len(parts) if scoring == "imps" else means
    figures = ", ".join(f"{name} {amount(total, scoring)}" for name, total in zip(PARTS, totals, strict=True))
    unit = "in IMPs" if scoring == "imps" else "at matchpoints, on the average board"
    champions = amount(champions_bidding(scoring), scoring)
    alone = sum(CARDS_ALONE in (each.row.note or "") for each in lines)
    return [
        f"Estimated for {reviewee} over {plural(len(parts), 'result')}, {unit}: {figures}.{left_out}",
        f"Bidding measures against seeing partner's hand, so even champions lose here: they average "
        f"{champions} a board, and you {amount(means[0], scoring)}. {_sides(lines, scoring)}"
        f"{_real(lines, scoring)}"
        + f" With no auction to go by, {plural(alone, 'result')} had to be {CARDS_ALONE}."
        * bool(alone),
    ]


def _sides(lines: Sequence[EntryText], scoring: str) -> str:
    known = [(each.our_play, each.parts.play) for each in lines if each.parts and each.our_play is not None]
    if not known:
        return "Play covers both sides' play, yours and theirs."
    ours, whole = (np.sum if scoring == "imps" else np.mean)(known, axis=0)
    return (
        f"In the {plural(len(known), 'result')} whose cards are known, your side's play comes to "
        f"{amount(ours, scoring)} and theirs to {amount(whole - ours, scoring)}."
    )


def _real(lines: Sequence[EntryText], scoring: str) -> str:
    """What was really won or lost. A team's two tables share one swing."""
    rows, words = [each.row for each in lines], ""
    if swings := {each.deal: each.row.swing for each in lines if each.row.swing is not None}:
        words += f" The real swings come to {whole_signed(sum(swings.values()))} IMPs."
    if field := [row.field for row in rows if row.field is not None]:
        earned = f"{whole_signed(sum(field), 1)} cross-IMPs" if scoring == "imps" else f"{np.mean(field):.1%}"
        words += f" Against the field you scored {earned}."
    return words


def talking_points(points: Iterable[TalkingPoint], lines: Sequence[EntryText]) -> list[str]:
    return [f"{_placed(each.reviewed.row, lines)}: {talking_point(each)}" for each in points]


def _placed(row: ReviewRow, lines: Sequence[EntryText]) -> str:
    return placed_titles(lines)[next(place for place, each in enumerate(lines) if each.row is row)]


def placed_titles(lines: Sequence[EntryText]) -> list[str]:
    """Each line's title, with its session where two sessions have such a board."""
    sessions = defaultdict(set)
    for each in lines:
        sessions[each.title].add(each.occasion)
    if all(len(each) == 1 for each in sessions.values()):
        return [each.title for each in lines]
    return [f"{each.title} of {each.occasion.date or occasion_text(each.occasion)}" for each in lines]


def notes(each: EntryText) -> list[str]:
    """Its note, unless the opening has said as much."""
    note = each.row.note
    return [printable(note)] if note and note != f"no auction, so {CARDS_ALONE}" else []


def command(own: OwnCall, system: str | None, their_system: str | None) -> str:
    """The `worth` command that sets this call beside the experts' choice, and the review's."""
    system, their_system = _systems(own, system, their_system)
    systems = [*(["--system", system] if system else []), "--their-system", their_system]
    return printable(
        f'bridgehand worth {own.hand.dotted} --auction "{_calls(own)}" '
        f"--dealer {own.auction.dealer.letter} --vul {own.vulnerable} "
        + shlex.join([*(word for call in _weighed(own) for word in ("--call", call)), *systems])
    )


def _query(own: OwnCall, system: str | None, their_system: str | None) -> str:
    """The same question as the fields of an address. If the experts agree with the call, Worth picks its rivals."""
    system, their_system = _systems(own, system, their_system)
    fields = {
        "south": own.hand.dotted,
        "auction": _calls(own),
        "dealer": own.auction.dealer.letter,
        "vul": own.vulnerable,
        "system": system,
        "their_system": their_system,
        "call": ",".join(_weighed(own)) if _weighed(own)[1:] else None,
    }
    return urlencode({name: value for name, value in fields.items() if value is not None})


def _weighed(own: OwnCall) -> list[str]:
    return list(dict.fromkeys(str(call) for call in (own.call, own.choice, own.for_best) if call))


def _systems(own: OwnCall, system: str | None, their_system: str | None) -> tuple[str | None, str]:
    return (THEIR_SYSTEM, THEIR_SYSTEM) if own.leaves_books else (system, their_system or THEIR_SYSTEM)


def _calls(own: OwnCall) -> str:
    return " ".join(own.auction.calls).replace("Pass", "P")


def _doubt(own: OwnCall) -> str:
    excuse = " It may fit the agreement that partner alerted." if own.follows_alert else ""
    doubt = f"few experts would choose {call_text(own)}"
    return f"{doubt}; their choice is {own.choice.symbol}.{excuse}"


def _no_contract(result: Result) -> str:
    return printable(result.adjusted) or ("Not played" if result.score is None else "Not given")


def _by(contract: Contract | None, otherwise: str) -> str:
    if not contract:
        return otherwise
    return f"{contract.symbol} {contract.declarer.letter}" if contract.declarer else contract.symbol
