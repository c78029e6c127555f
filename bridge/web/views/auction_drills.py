"""Practice's drills that have an auction: a call, a lead, and a whole deal."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bridge.auction import Auction, Call
from bridge.bidding.bidders import Bidders
from bridge.bidding.interpretation import read_bidders
from bridge.board import Board
from bridge.cards import DECK, CardSet, bits_of
from bridge.conditions.meaning import Language
from bridge.deal import SEATS, Seat, read_seat, seated, vulnerability
from bridge.errors import BridgeError
from bridge.formats.hands.typed import read_hand
from bridge.hand import Hand
from bridge.jobs.bidding_practice import Problem, mark, pose
from bridge.jobs.deal import DealRequest
from bridge.jobs.lead_practice import mark_lead, pose_lead
from bridge.jobs.lessons import find_lesson
from bridge.jobs.partner_practice import Game, debrief, new_game
from bridge.jobs.table import TableRequest
from bridge.methods import method
from bridge.reports.boards import counted
from bridge.web.form import KINDS, Context, Form
from bridge.web.queues import QUESTIONS, listener
from bridge.worth.opening_leads import is_on_lead

T = TypeVar("T")
MIX, OWN = "mix", "own"  # kinds of hand that are no conditions


def drawn(form: Form, turn: int, job: Callable[[DealRequest], T], *, is_light: bool = False) -> T | None:
    """What a job deals at this turn of the run. A light one waits in a queue only for a typed condition."""
    kind = form.text("kind")
    condition = form.text("condition").strip() if kind in (MIX, OWN) else kind
    table = TableRequest(
        given=[condition], trump=form.trump(), system=form.system(), their_system=form.their_system()
    )
    wanted = DealRequest(table, seed=[form.seed(), turn])
    with form.reading("condition"):
        return job(wanted) if is_light and condition in KINDS.values() else QUESTIONS.run(lambda: job(wanted))
    return None


def _auction(form: Form) -> Auction:
    return Auction(form.text("auction"), read_seat(form.text("dealer")))


def _bidders(form: Form, system: str) -> Bidders:
    return read_bidders(system, form.their_system(), vulnerability(form.text("vul")), Language())


def _problem(
    form: Form,
    turn: int,
    posed: Callable[[DealRequest], Problem],
    is_due: Callable[[Auction], bool],
    what: str,
) -> Problem | None:
    """The one in the address, or else a new one."""
    if not form.text("hand"):
        return drawn(form, turn, posed)
    with form.reading("hand"):
        problem = Problem(read_hand(form.text("hand")), _auction(form), _bidders(form, form.system()))
        if not is_due(problem.auction):
            raise BridgeError(f"it is not South's {what} in that auction")
        return problem
    return None


def _is_answered(form: Form) -> bool:
    return "answer" in form.values and bool(form.text("hand"))


def _bidding(form: Form, asked: int) -> Context:
    problem = _problem(form, asked, pose, lambda auction: auction.turn is Seat.SOUTH, "turn")
    if not problem or form.errors:
        return {}
    if _is_answered(form):
        with form.reading("answer"):
            call, progress = Call(form.text("answer")), listener([])
            marked = QUESTIONS.run(lambda: mark(problem, Call(str(call)), progress))
            return {"problem": problem, "marked": marked, "correct": marked.mark.has_credit}
    return {"problem": problem}


def _leading(form: Form, asked: int) -> Context:
    problem = _problem(form, asked, pose_lead, is_on_lead, "lead")
    if not problem or form.errors:
        return {}
    if _is_answered(form):
        with form.reading("answer"):
            progress = listener([])
            marked = QUESTIONS.run(lambda: mark_lead(problem.table, form.text("answer"), progress))
            return {"problem": problem, "marked": marked, "correct": marked.mark.has_credit}
    return {"problem": problem}


def _whole_deal(form: Form, _: int) -> Context:
    lesson, system, game = None, form.system(), None
    with form.reading("lesson"):
        if form.text("lesson"):
            lesson = find_lesson(form.text("lesson"))
            form.values["lesson"], system = lesson.name, lesson.with_convention(system)

    def dealt(wanted: DealRequest) -> Game:
        if lesson:
            wanted = wanted._replace(table=wanted.table._replace(given=(), system=system), lesson=lesson.name)
        return new_game(wanted, interference=bool(form.text("interference")))

    if not form.errors:
        game = _given_game(form, system) if form.text("cards") else drawn(form, 0, dealt)
    if not game or form.errors:
        return {}
    state = {"cards": _hidden_cards(game), "quiet": "1" * game.is_quiet}
    form.values |= state | {
        "seed": "",
        "auction": " ".join(game.auction.calls),
        "dealer": game.auction.dealer.letter,
        "vul": str(game.bidders.vulnerable),
    }
    screen: Context = {"problem": game.problem, "state": state, "added": system * (system != form.system())}
    if game.auction.finished:
        with form.reading("answer"):
            progress, methods = listener([]), [method("hcp")]
            screen |= {"board": next(counted([("", Board(game.deal))], methods)), "methods": methods}
            screen["debrief"] = QUESTIONS.run(lambda: debrief(game, progress))
    return screen


def _given_game(form: Form, system: str) -> Game | None:
    """The one in the address, after any call that South has just chosen."""
    game = None
    with form.reading("hand"):
        game = Game(
            _hands(form.text("cards")), _auction(form), _bidders(form, system), bool(form.text("quiet"))
        )
        game = game.after()
        if answer := form.values.pop("answer", ""):
            game = game.after(Call(str(Call(answer))))
    return game


def _hidden_cards(game: Game) -> str:
    """Who holds each card, as a number that gives nothing away to someone who glances at the address."""
    owners = (next(seat for seat, hand in enumerate(game.hands) if card in hand.cards) for card in DECK)
    return f"{sum(seat << 2 * card for card, seat in enumerate(owners)):x}"


def _hands(text: str) -> list[Hand]:
    number = int(text, 16) if re.fullmatch("[0-9a-f]{1,26}", text) else 0
    sets = [
        CardSet(bits_of(card for card in range(52) if number >> 2 * card & 3 == seat.value)) for seat in SEATS
    ]
    if any(len(each) != 13 for each in sets):
        raise BridgeError("the deal in this address is damaged; press Start for a new one")
    return [hand for hand in seated(sets) if isinstance(hand, Hand)]


class Drill(NamedTuple):
    title: str
    template: str
    screen: Callable[[Form, int], Context]  # from the form, and the number of problems asked so far


DRILLS = {
    "bidding": Drill("What do you bid?", "drills/bidding.html", _bidding),
    "lead": Drill("What do you lead?", "drills/lead.html", _leading),
    "partner": Drill("Bid it with me", "drills/partner.html", _whole_deal),
}
