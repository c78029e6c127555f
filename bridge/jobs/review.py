"""Where a player's, pair's or team's points went."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bridge.board import Board
from bridge.deal import Seat
from bridge.errors import BridgeError, listing, plural, printable
from bridge.jobs.listener import Listener, reading
from bridge.play import for_north_south
from bridge.reports.reviews import Entry
from bridge.tricks.solved_boards import is_solvable, solved
from bridge.tricks.solver import need_solver
from bridge.worth.reviews.own_calls import own_calls
from bridge.worth.reviews.players import Reviewee, Roster
from bridge.worth.reviews.reviewer import NO_RESULTS, Reviewer
from bridge.worth.reviews.sessions import Session
from bridge.worth.reviews.talking_points import TalkingPoint, TalkingPoints

_MOST_NAMED = 20  # boards, in a note


class ReviewRequest(NamedTuple):
    session: Session  # which must stay open while the entries are taken
    player: str | None = None
    pair: str | None = None
    side: str | None = None
    scoring: str | None = None  # "imps" or "matchpoints"; by default, the files'
    system: str | None = None
    their_system: str | None = None
    seed: int | None = None
    layouts: int | None = None  # for each result
    solve: bool = False  # add par
    calls: bool = True  # also look at each of the pair's calls, and find the talking points
    cards: bool = False  # also judge each card that changed the result

    def of(self, reviewee: Reviewee) -> "ReviewRequest":
        """The same request, for one of a Roster's choices."""
        named = {reviewee.kind: reviewee.name}
        return self._replace(player=named.get("player"), pair=named.get("pair"), side=named.get("side"))


class ReviewReport(NamedTuple):
    reviewee: Reviewee
    scoring: str
    total: int  # of entries
    entries: Iterator[Entry]  # each is worked out as it is taken
    points: list[TalkingPoint]  # is filled once the last entry has been taken


def review(request: ReviewRequest, listener: Listener) -> ReviewReport:
    session = request.session
    if not session.has_results:
        raise BridgeError(NO_RESULTS)
    if request.solve or request.cards:
        need_solver()
    with reading("whom"):
        reviewee = Roster(session).choose(request.player, request.pair, request.side)
    with reading("system"):
        reviewer = Reviewer(
            session,
            reviewee,
            scoring=request.scoring,
            system=request.system,
            their_system=request.their_system,
            seed=request.seed,
            layouts=request.layouts,
        )
    if len(session.scorings) > 1 and not request.scoring:
        listener.note(
            f"the boards are scored in both ways; all are reviewed at the first, {reviewer.scoring}"
        )
    if session.copies:
        listener.note(f"left out {plural(session.copies, 'repeated result')}, so that each is counted once")
    deals = (each.board.deal for each in islice(reviewer.missed(), _MOST_NAMED + 1))
    if missed := [printable(str(deal.board or deal.position)) for deal in deals]:
        named = missed[:_MOST_NAMED] + ["others"] * (len(missed) > _MOST_NAMED)
        listener.note(f"{reviewee.title} did not play board{'s' * (len(missed) > 1)} {listing(named)}")
    count = sum(1 for _ in reviewer.results())
    points: list[TalkingPoint] = []
    return ReviewReport(
        reviewee, reviewer.scoring, count, _entries(reviewer, count, request, listener, points), points
    )


def _entries(
    reviewer: Reviewer, count: int, request: ReviewRequest, listener: Listener, points: list[TalkingPoint]
) -> Iterator[Entry]:
    @lru_cache(maxsize=1)  # a board's tables mostly come together
    def with_par(board: Board) -> Board:
        return next(solved([board], listener.note, lambda _: None))

    costliest = TalkingPoints(reviewer)
    with listener.progress("Reviewing", count + request.calls) as advance:
        for played in reviewer.results():
            found, board, par = reviewer.review(played), played.board._replace(tricks=None, par=None), None
            if request.solve and is_solvable(board):
                board = with_par(board)
            if board.par and found.row.side:
                par = for_north_south(board.par.score, Seat.NORTH if found.row.side == "NS" else Seat.EAST)
            if request.calls and found.case and found.verdict:
                found = found._replace(calls=list(own_calls(found.case, found.verdict.best.chosen)))
            if request.cards and found.case and found.solved:
                found = found._replace(cards=reviewer.judged(found.case, found.solved.costly))
            costliest.add(found)
            advance(1)
            yield Entry(found, board, played.result, par)
        points += costliest.chosen() if request.calls else []
