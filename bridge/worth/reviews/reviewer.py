"""A session's results, each split into bidding, luck and play for one player, pair or side."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import IO, NamedTuple

import numpy as np

from bridge.auction import Auction
from bridge.bidding.interpretation import SystemName, read_bidders
from bridge.board import Board, Result, as_boards
from bridge.cards import card_numbers
from bridge.contracts import Contract, imps
from bridge.deal import Seat, Vulnerability
from bridge.errors import BridgeError, quote
from bridge.formats.files import read_boards
from bridge.play import for_north_south, lawful_play
from bridge.systems.openings import language
from bridge.tricks.solved_boards import bits_of, is_solvable
from bridge.tricks.solver import has_solver
from bridge.worth.reviews.card_verdicts import Judged, judge
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.costly_cards import CostlyCard, SolvedPlay, solved_play
from bridge.worth.reviews.own_calls import OwnCall
from bridge.worth.reviews.players import Reviewee, Roster
from bridge.worth.reviews.sessions import CLOSED, OPEN, SCORINGS, Session, TableResult
from bridge.worth.reviews.splitting import LAYOUTS, Verdict, split
from bridge.worth.scoring import earnings

THEIR_SYSTEM = "expert"  # since a file does not say what the opponents play
NO_RESULTS = "no results found; these boards have no auction, contract or score to review"
_NO_TRICKS = "no tricks are recorded"
CARDS_ALONE = "reviewed from the cards alone"


class ReviewRow(NamedTuple):
    """One result, from the reviewed side: score = best_score + bidding + luck + play, in points.

    The figures from `best` to `best_declarer` are estimates, and None if `note` says that it cannot be reviewed.
    """

    board: int | str
    contract: str | None  # such as "4Sx" or "Pass"
    declarer: str | None
    tricks: int | None
    score: int | None
    best: str | None = None
    best_score: int | None = None
    bidding: int | None = None
    luck: int | None = None
    play: int | None = None
    bidding_imps: float | None = None
    luck_imps: float | None = None
    play_imps: float | None = None
    bidding_matchpoints: float | None = None  # as shares of a top
    luck_matchpoints: float | None = None
    play_matchpoints: float | None = None
    best_declarer: str | None = None
    side: str | None = None  # "NS" or "EW"
    room: str | None = None
    file: str | None = None
    swing: int | None = None  # IMPs, in a two-room match
    field: float | None = None  # against the other tables, in `scoring`: cross-IMPs, or a share of a top
    scoring: str = SCORINGS[0]
    note: str | None = None


class Reviewed(NamedTuple):
    """A row with what lies behind it. A result that cannot be reviewed has no verdict, and perhaps no case."""

    row: ReviewRow
    case: Case | None = None
    verdict: Verdict | None = None
    solved: SolvedPlay | None = None  # if the solver is installed
    calls: Sequence[OwnCall] = ()  # if they were asked for
    cards: Sequence[Judged] = ()  # likewise

    @property
    def our_cards(self) -> list[CostlyCard]:
        """The pair's cards that cost a trick."""
        costly = self.solved.costly if self.solved else ()
        return [each for each in costly if self.case and each.seat in self.case.pair]

    def our_play(self, measure: str) -> float | None:
        """What those cost, if all the play is known. The rest of the part for play is the opponents'."""
        return (
            self.verdict.cost(self.our_cards, measure)
            if self.verdict and self.solved and self.solved.is_whole
            else None
        )


class Reviewer:
    """Reviews a session's results for whoever was chosen."""

    def __init__(
        self,
        session: Session,
        reviewee: Reviewee,
        *,
        scoring: str | None = None,
        system: SystemName = None,
        their_system: SystemName = None,
        seed: int | None = None,
        layouts: int | None = None,
    ) -> None:
        if scoring not in (None, *SCORINGS):
            raise BridgeError(f"{quote(scoring)} is not a form of scoring; write imps or matchpoints")
        if (seed is not None and seed < 0) or (layouts is not None and layouts < 1):
            raise BridgeError("the seed must be at least 0, and the layouts at least 1")
        self._session, self._reviewee, self._layouts = session, reviewee, layouts or LAYOUTS
        self._their_deals = {
            each[0].deal_key for each in session.travellers() if any(map(reviewee.sides, each))
        }
        self.scoring = scoring or next(iter(session.scorings), SCORINGS[0])
        self._seed = int(np.random.default_rng().integers(2**63)) if seed is None else seed
        theirs = their_system or THEIR_SYSTEM
        words = language(system=system, their_system=theirs)
        self._bidders = read_bidders(system, theirs, Vulnerability.NONE, words)

    def results(self) -> Iterator[TableResult]:
        """Those that get a row: theirs, and any that name nobody on a board where none is theirs."""
        return (each for each in self._theirs_or_first() if not self._is_others(each))

    def missed(self) -> Iterator[TableResult]:
        """One for each board that only others played."""
        return filter(self._is_others, self._theirs_or_first())

    def _is_others(self, played: TableResult) -> bool:
        names = played.result.pairs if self._reviewee.kind == "pair" else played.result.players
        return any(names) and not self._reviewee.sides(played)

    def _theirs_or_first(self) -> Iterator[TableResult]:
        """Their results, and the first of each deal on which they have none."""
        covered = set(self._their_deals)
        for played in self._session.wanted():
            if self._reviewee.sides(played) or played.deal_key not in covered:
                covered.add(played.deal_key)
                yield played

    def review(self, played: TableResult) -> Reviewed:
        result, deal, sides = played.result, played.board.deal, self._reviewee.sides(played)
        side = sides[0] if len(sides) == 1 else None
        row = ReviewRow(
            deal.position if deal.board is None else deal.board,
            _written(result.contract) if result.contract or result.passed_out else None,
            result.declarer and result.declarer.letter,
            result.tricks,
            for_north_south(played.score, side) if side and played.score is not None else None,
            side=side and side.letter + side.partner.letter,
            room=result.room or None,
            file=played.file or None,
            scoring=self.scoring,
        )
        if side:
            row = self._compared(row, played, side)
        obstacle = _obstacle(played, sides)
        if not side or obstacle not in (None, _NO_TRICKS):
            return Reviewed(row._replace(note=f"not reviewed: {obstacle}"))

        (hands,), (auction, notes) = bits_of([played.board]), _bidding(played)
        _, _, vulnerable = deal.numbered()
        if not deal.vulnerable:
            notes.append(f"no vulnerability is stated, so it follows the board's number: {vulnerable.words}")
        ours, theirs = self._bidders.books
        books = (ours, theirs) if side is Seat.NORTH else (theirs, ours)
        bidders = self._bidders._replace(books=books, vulnerable=vulnerable)
        play = card_numbers(lawful_play(result))
        case = Case(hands, (side, side.partner), auction, result.contract, bidders, result.tricks, play)
        solved = solved_play(case) if case.contract and has_solver() else None
        if obstacle or row.score is None:
            return Reviewed(row._replace(note=f"not reviewed: {obstacle}"), case, None, solved)
        verdict = split(case, row.score, solved, self.generator(case), self._layouts)
        row = _with_parts(row, verdict)._replace(note="; ".join([*notes, *result.faults]) or None)
        return Reviewed(row, case, verdict, solved)

    def generator(self, case: Case, *purpose: int) -> np.random.Generator:
        """One for this result alone, so that no other board changes its figures."""
        return np.random.default_rng([self._seed, case.pair[0].value, *case.hands, *purpose])

    def judged(self, case: Case, cards: Iterable[CostlyCard]) -> list[Judged]:
        return [
            judge(case, each, self.scoring, self.generator(case, each.place, each.after)) for each in cards
        ]

    def _compared(self, row: ReviewRow, played: TableResult, side: Seat) -> ReviewRow:
        """With its swing against the other room, or else its result against the field."""
        others = self._session.others(played)
        scored = [
            (for_north_south(score, side), tables)
            for (_, score), tables in others.items()
            if score is not None
        ]
        if row.score is None or not scored:
            return row
        scores, tables = zip(*scored, strict=True)
        if others.total() == 1 and {played.room, *(room for room, _ in others)} == {OPEN, CLOSED}:
            return row._replace(swing=imps(row.score - scores[0]))
        earned = earnings(row.score - np.array(scores))[SCORINGS.index(self.scoring)]
        return row._replace(field=round(float(np.average(earned, weights=tables)), 4))


def _written(contract: Contract | None) -> str:
    return contract.name if contract else "Pass"


def _obstacle(played: TableResult, sides: list[Seat]) -> str | None:
    """Why a result cannot be reviewed, if it cannot."""
    result = played.result
    obstacles = {
        f"adjusted or not played ({result.adjusted})": result.adjusted,
        "no result is recorded": result == Result(),
        "no contract is recorded": not (result.contract or result.passed_out),
        "the file does not say who sat where": not sides,
        "that name or number is on both sides": len(sides) > 1,
        "not all 52 cards are known": not is_solvable(played.board),
        "no declarer is recorded": result.contract and not result.declarer,
        _NO_TRICKS: result.contract and result.tricks is None,
    }
    return next((reason for reason, holds in obstacles.items() if holds), None)


def _bidding(played: TableResult) -> tuple[Auction | None, list[str]]:
    """The auction, if it can be trusted; and otherwise a note."""
    result, auction = played.result, played.result.auction
    if auction and auction.finished and auction.contract == result.contract:
        return auction, []
    if not (auction and auction.calls):
        if result.passed_out:
            return Auction("AP", played.board.deal.numbered()[1]), []
        return None, [f"no auction, so {CARDS_ALONE}"]
    fault = "disagrees with the contract" if auction.finished else "is unfinished"
    return None, [f"the auction {fault}, so {CARDS_ALONE}"]


def _with_parts(row: ReviewRow, verdict: Verdict) -> ReviewRow:
    contract, (bidding, luck, play) = verdict.best.chosen, map(round, verdict.points)
    in_imps, in_matchpoints = (
        [round(part, digits) + 0.0 for part in parts]  # the sum turns -0.0 into 0.0
        for parts, digits in ((verdict.imps, 2), (verdict.matchpoints, 4))
    )
    return row._replace(
        best=_written(contract),
        best_declarer=contract.declarer.letter if contract and contract.declarer else None,
        best_score=verdict.score - bidding - luck - play,
        bidding=bidding,
        luck=luck,
        play=play,
        bidding_imps=in_imps[0],
        luck_imps=in_imps[1],
        play_imps=in_imps[2],
        bidding_matchpoints=in_matchpoints[0],
        luck_matchpoints=in_matchpoints[1],
        play_matchpoints=in_matchpoints[2],
    )


def review(
    source: str | os.PathLike[str] | IO[str] | IO[bytes] | Board | Iterable[Board],
    *,
    player: str | None = None,
    pair: int | str | None = None,
    side: str | None = None,
    scoring: str | None = None,
    system: SystemName = None,
    their_system: SystemName = THEIR_SYSTEM,
    seed: int | None = None,
    layouts: int = LAYOUTS,
) -> list[ReviewRow]:
    """A row for each result of a player, pair or side, from a path, link, open file or Boards.

    With none of the three, it is the one player who is on every board. `pandas.DataFrame` takes the rows as they are.
    """
    file = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    is_file = isinstance(source, str | os.PathLike) or hasattr(source, "read")
    boards = read_boards(source) if is_file else as_boards(source)  # type: ignore[arg-type]
    with closing(Session((file, board) for board in boards)) as session:
        if not session.has_results:
            raise BridgeError(NO_RESULTS)
        reviewee = Roster(session).choose(player, None if pair is None else str(pair), side)
        reviewer = Reviewer(
            session,
            reviewee,
            scoring=scoring,
            system=system,
            their_system=their_system,
            seed=seed,
            layouts=layouts,
        )
        return [reviewer.review(played).row for played in reviewer.results()]
