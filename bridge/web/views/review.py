"""The Review view: played boards, whom to review, and the review's sheet."""

from contextlib import closing
from functools import partial

from bridge.errors import BridgeError
from bridge.jobs.listener import Listener
from bridge.jobs.review import ReviewRequest, review
from bridge.reports.review_sheet import sheet
from bridge.tricks.solver import has_solver
from bridge.web import queues
from bridge.web.form import Context, Form
from bridge.web.replay_links import replay_address
from bridge.web.solving import NO_SOLVER
from bridge.web.uploads import Upload, first_few
from bridge.worth.reviews.players import Reviewee, Roster
from bridge.worth.reviews.reviewer import NO_RESULTS
from bridge.worth.reviews.sessions import Session

MOST_REVIEWED, MOST_READ = 100, 3000  # results: of those who are reviewed, and of all the tables
SEED = 1  # so that the same boards always get the same figures


def view() -> str:
    form, notes = Form(), list[str]()
    upload, systems, shown = Upload(form), (form.system(), form.their_system()), Context(choices={})
    if upload.contents and not form.errors:
        with form.reading("answer"):
            shown |= queues.FILES.run(partial(_answer, form, upload, systems, queues.listener(notes)))
    return form.page(
        "review_form", most=MOST_REVIEWED, notes=first_few(notes, "note"), **upload.shown, **shown
    )


def _answer(form: Form, upload: Upload, systems: tuple[str, str | None], listener: Listener) -> Context:
    """The players, pairs and sides in the boards; and their review, once it is known whose it is."""
    with form.reading(upload.field):
        boards, faults, notes = upload.read(check_results=True)
        if not (count := sum(len(board.results) for _, board in boards)):
            raise BridgeError("\n".join([NO_RESULTS, *first_few(faults, "fault")]))
        if count > MOST_READ:
            raise BridgeError(f"the page reads up to {MOST_READ:,} results, and these are {count:,}")
    if form.errors:
        return {}
    for note in notes:
        listener.note(note)
    with closing(Session(boards)) as session:
        roster = Roster(session)
        choices = {f"{each.kind}:{each.name}": each for each in roster.choices}
        reviewee = choices.get(form.text("whom")) or roster.obvious  # the choice may date from another file
        shown: Context = {"choices": choices, "whom": reviewee, "faults": first_few(faults, "fault")}
        if reviewee:
            with form.reading("answer"):
                scoring, (ours, theirs) = form.text("scoring") or None, systems
                request = ReviewRequest(
                    session, scoring=scoring, system=ours, their_system=theirs, seed=SEED, cards=has_solver()
                )
                shown |= _sheet(request, reviewee, listener)
        else:
            form.errors["whom"] = "the boards are read; now choose whom to review"
    return shown


def _sheet(request: ReviewRequest, reviewee: Reviewee, listener: Listener) -> Context:
    report = review(request.of(reviewee), listener)
    if report.total > MOST_REVIEWED:
        raise BridgeError(
            f"the page reviews up to {MOST_REVIEWED} results at a time, and these are {report.total:,}; "
            "choose one player or pair, or fewer files"
        )
    if not request.cards:
        listener.note(f"{NO_SOLVER}, so the cards are not judged")
    systems = request.system, request.their_system
    found = sheet(report.entries, report.points, report.reviewee.title, report.scoring, systems)
    return found | {"replay": replay_address}
