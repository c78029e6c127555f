"""`bridgehand review`: was it our bidding, our play, or luck?"""

import sys
from argparse import Namespace
from contextlib import closing

from bridge.cli.display import aligned, show, show_paragraph
from bridge.cli.options import Parser, argument_type, whole_number
from bridge.cli.output import write_json, writing
from bridge.cli.progress import SHELL
from bridge.cli.sources import add_sources, all_boards, named_files, only_chosen
from bridge.cli.table import slips_as_usage
from bridge.cli.terminal import Faults, write_text
from bridge.jobs.review import ReviewReport, ReviewRequest, review
from bridge.reports import cards, reviews
from bridge.reports.csv_writing import as_text, write_csv
from bridge.reports.trends import trend
from bridge.worth.reviews.players import read_side
from bridge.worth.reviews.reviewer import THEIR_SYSTEM
from bridge.worth.reviews.sessions import SCORINGS, Session
from bridge.worth.reviews.splitting import LAYOUTS

_MOST_LAYOUTS = 20_000
_EXAMPLES = """examples:
  bridgehand review myhands.lin --player NAME --cards
  bridgehand review club.pbn --pair 7NS
  bridgehand review match.lin --side NS -o review.html"""


def run(arguments: list[str]) -> int:
    parser = Parser("review", "Split each of your results into bidding, luck and play.", _EXAMPLES)
    add_sources(parser)
    reviewee = parser.add_mutually_exclusive_group()
    reviewee.add_argument(
        "--player", metavar="NAME", help="in any seat (default: the one who is on every board)"
    )
    reviewee.add_argument("--pair", metavar="NUMBER", help="such as 7, or 7NS where each direction has a 7")
    reviewee.add_argument(
        "--side",
        type=argument_type(read_side),
        metavar="NS|EW",
        help="in a match, as you sat in the open room",
    )
    parser.add_argument("--scoring", type=str.lower, choices=SCORINGS, help="default: the file's, or imps")
    parser.add_system()
    parser.add_argument(
        "--their-system", metavar="NAME|FILE", help=f"the opponents' (default: {THEIR_SYSTEM})"
    )
    parser.add_argument("--solve", action="store_true", help="add each board's par")
    parser.add_argument(
        "--cards", action="store_true", help="name each card that cost a trick, as an error or a guess"
    )
    parser.add_argument("-n", type=whole_number, help=f"layouts for each result (default: {LAYOUTS})")
    parser.add_argument("--seed", type=whole_number, metavar="K", help="the same seed gives the same figures")
    parser.add_format("table", "csv", "json", "html")
    options = parser.read(arguments)
    if options.n is not None and not 1 <= options.n <= _MOST_LAYOUTS:
        parser.error(f"-n must be from 1 to {_MOST_LAYOUTS:,}")

    files, faults = named_files(options), Faults()
    faults.kept = [] if options.format == "html" else None
    with writing(options, faults, files), slips_as_usage(parser):
        boards = all_boards(files, options, faults, check_results=True)
        with closing(Session(boards, lambda read: only_chosen(read, options, faults))) as session:
            if session.has_results or not faults.status:  # or else the fault has said why there are none
                report = review(_request(session, options), SHELL)
                _write(report._replace(entries=faults.answers(report.entries)), options, faults)
                if options.format == "table" and session.has_play and not options.cards:
                    show_paragraph(
                        "The play is recorded: add --cards to see which cards cost, and which were errors."
                    )
    return faults.status


def _request(session: Session, options: Namespace) -> ReviewRequest:
    return ReviewRequest(
        session,
        player=options.player,
        pair=options.pair,
        side=options.side,
        scoring=options.scoring,
        system=options.system,
        their_system=options.their_system,
        seed=options.seed,
        layouts=options.n,
        solve=options.solve,
        cards=options.cards,
        calls=options.format in ("table", "html"),
    )


def _write(report: ReviewReport, options: Namespace, faults: Faults) -> None:
    systems = options.system, options.their_system
    heading = cards.FIELDS if options.cards else reviews.fields(par=options.solve)
    rows = (
        row
        for each in report.entries
        for row in (
            cards.records(each.reviewed) if options.cards else [reviews.record(each, par=options.solve)]
        )
    )
    if options.format == "csv":
        write_csv(
            sys.stdout,
            heading,
            ([as_text(each) if isinstance(each, str) else each for each in row] for row in rows),
        )
    elif options.format == "json":
        write_json(dict(zip(heading, row, strict=True)) for row in rows)
    elif not report.total:
        faults("there is nothing to review")
    elif options.format == "html":
        from bridge.reports.rendering import single_file
        from bridge.reports.review_sheet import sheet

        paper = sheet(report.entries, report.points, report.reviewee.title, report.scoring, systems)
        write_text(single_file("review", **paper, faults=faults.kept))
    else:
        _show([reviews.line(each, *systems) for each in report.entries], report, with_cards=options.cards)


def _show(lines: list[reviews.EntryText], report: ReviewReport, *, with_cards: bool) -> None:
    totals, *meaning = reviews.opening(lines, report.reviewee.title, report.scoring)
    show_paragraph(totals, style="bold")
    for words in meaning:
        show_paragraph(words)
    if points := reviews.talking_points(report.points, lines):
        show("", "Worth talking over", style="bold")
        for words in points:
            show_paragraph(words, indent="  ")
    if over_time := trend([each.outcome for each in lines if each.outcome], report.scoring):
        show("", "Over time", style="bold")
        show(*aligned(*over_time.sessions), "", *aligned(*over_time.kinds), "")
        for words in over_time.words:
            show_paragraph(words)
    show("", *aligned(*reviews.table(lines)), "")
    for title, each in zip(reviews.placed_titles(lines), lines, strict=True):
        for note in reviews.notes(each):
            show_paragraph(f"{title}: {note}", indent="  ")
        for flag in each.flags:
            show_paragraph(f"{title}: {flag.words}", indent="  ")
            show(f"  {flag.command}")
    if any(each.flags or reviews.notes(each) for each in lines):
        show("")
    if with_cards:
        _show_cards(lines)
    show_paragraph(reviews.key(lines, report.scoring))


def _show_cards(lines: list[reviews.EntryText]) -> None:
    for title, each in zip(reviews.placed_titles(lines), lines, strict=True):
        if each.cards:
            show(f"{title}, {each.cells['Contract']}", style="bold")
        for words in each.cards:
            show_paragraph(f"  {words}", indent="    ")
    if not any(each.cards for each in lines):
        show("No card that is recorded changed the double-dummy result.")
    show("")
