"""`bridgehand boards`: count every hand in files of deals."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from bridge.board import Board, Named
from bridge.cli.options import Parser
from bridge.cli.output import is_read, writing
from bridge.cli.progress import progress
from bridge.cli.sources import add_sources, chosen_boards, named_files
from bridge.cli.terminal import Faults, warn
from bridge.cli.writers import WRITERS, Output, add_record, record_request
from bridge.formats.bbo.lin import has_commentary
from bridge.formats.files import DealError, format_of, short_name
from bridge.formats.writing import WRITABLE
from bridge.jobs.boards import BoardsRequest, prepare_boards
from bridge.jobs.listener import Listener
from bridge.reports.boards import Counted, Marking, marking


def run(arguments: list[str]) -> int:
    parser = Parser(
        "boards",
        "Count, solve, print or convert the deals in PBN, LIN, machine, spreadsheet or text files, or BBO links.",
        "examples:\n  bridgehand boards club.pbn --solve -o record.html\n"
        "  bridgehand boards match.lin --results\n"
        "  bridgehand boards a.lin b.lin --renumber -o set.dup",
    )
    add_sources(parser)
    parser.add_counting(["hcp"])
    parser.add_argument("--renumber", action="store_true", help="number the boards from 1, as one set")
    parser.add_argument(
        "--results", action="store_true", help="show each table's auction, contract and score"
    )
    parser.add_argument(
        "--leads", action="store_true", help="with --results and --solve: the tricks after each lead"
    )
    parser.add_argument("--tricks", action="store_true", help="estimate the tricks that each side can expect")
    parser.add_argument("--dd", action="store_true", help="show the file's own double-dummy results and par")
    add_record(parser)
    parser.add_argument(
        "--keep", action="store_true", help="in PBN or LIN, keep the alerts, results and all else that fits"
    )
    parser.add_argument(
        "--no-verdict", action="store_true", help="leave the fairness verdict off a hand record"
    )
    parser.add_argument("--summary", action="store_true", help="say whether the boards look fairly dealt")
    parser.add_format(*WRITERS)
    options = parser.read(arguments)
    methods, where = parser.methods(options), _where(parser, options)
    _refuse_clashes(parser, options)

    files, faults = named_files(options), Faults()
    in_place = _rewrites_whole(options, files)
    options.keep |= in_place
    boards = chosen_boards(files, options, faults, check_results=options.results)
    is_own_lin = in_place and options.format == "lin"  # whose writer drops commentary and damaged results
    if is_own_lin and len(files) == 1 and not (options.renumber or options.title):
        why = "LIN holds no double-dummy results" if options.solve else "no change is asked for"
        warn(f"{short_name(options.output)} stays as it is, since {why}")
        return 0
    if is_own_lin and has_commentary(Path(options.output).read_bytes()):
        faults(
            f"{short_name(options.output)} is left as it was, so that its commentary is not lost; name another file"
        )
        return faults.status
    if options.keep:
        boards = _noting_damage(boards, faults if is_own_lin else warn)
    with writing(options, faults, files, in_place=in_place):
        if options.summary:
            from bridge.cli.summary import write_summary

            write_summary((board.deal for _, board in faults.answers(boards)), options.format)
        else:
            request = record_request(boards, methods, options)._replace(
                where=where,
                renumber=options.renumber,
                results=options.results,
                writes_results=options.keep,
            )
            _write(request, options, faults, name_files=len(files) > 1)
    return faults.status


def _rewrites_whole(options: Namespace, files: list[str]) -> bool:
    """Whether -o is a PBN or LIN file that is read, and is written again in its format with every board and hand."""
    if options.format not in ("pbn", "lin") or options.board or options.where or options.seats:
        return False
    return is_read(options.output, files) and (options.source or format_of(options.output)) == options.format


def _refuse_clashes(parser: Parser, options: Namespace) -> None:
    if options.summary and (options.where or options.format not in ("table", "csv", "json")):
        parser.error("--summary judges all the boards, as a table, csv or json")
    if options.tricks and (options.summary or options.format in WRITABLE):
        parser.error("--tricks has no place in a summary or in a file of deals")
    if options.summary and (options.solve or options.dd or options.seats):
        parser.error("--solve, --dd and --seats have no place in a summary")
    if options.keep and options.format not in WRITABLE:
        parser.error("--keep is for a file of deals, such as --format pbn")
    if options.leads and not (options.results and options.solve):
        parser.error(
            "--leads solves each lead against the contracts played, so it needs --results and --solve"
        )
    if options.leads and options.seats:
        parser.error("--leads would show the cards that --seats hides")
    if options.results and options.summary:
        parser.error("--results has no place in a summary")
    if options.results and options.format in WRITABLE:
        parser.error("--results is for a table, html, csv or json; --keep keeps the results in PBN or LIN")
    counts_hands = options.method or options.all or options.explain or options.tricks
    if options.results and counts_hands and options.format in ("csv", "json"):
        parser.error(
            "--results has a row for each table, so -m, --all, --explain and --tricks have no column"
        )


def _write(request: BoardsRequest, options: Namespace, faults: Faults, *, name_files: bool) -> None:
    judged: list[Board] = []
    if options.format == "html":  # the faults come before the boards
        faults.kept = []
        request = request._replace(boards=list(request.boards))
        judged = [] if options.no_verdict else [board for _, board in request.boards]
    found = prepare_boards(request)
    if options.leads:
        found = _with_leads(list(found))
    if options.results:
        found = _noting_unplayed(found)
        if options.format in ("csv", "json"):  # a board without rows does not count as output
            found = (board for board in found if board.results)
    elif options.format in ("csv", "json"):
        found = (board for board in found if any(board.deal.hands))
    if options.seats and (options.keep or options.format == "lin"):
        found = _noting_play(found)
    found = faults.answers(found, chosen=bool(options.where))
    WRITERS[options.format](Output(found, request.methods, options, name_files, judged, faults.kept or ()))


def _with_leads(boards: list[Counted]) -> Iterator[Counted]:
    from bridge.tricks.solved_boards import after_leads

    with progress("Solving leads", len(boards)) as advance:
        for place, each in enumerate(boards):
            boards[place] = each._replace(leads=after_leads(each.board, each.results))
            advance(1)
    return iter(boards)


def _noting_unplayed(boards: Iterator[Counted]) -> Iterator[Counted]:
    """The same boards, with a note after those of a file if none of them has a result."""
    for file, of_file in groupby(boards, lambda board: board.file):
        is_played = False
        for board in of_file:
            is_played |= bool(board.results)
            yield board
        if not is_played:
            warn(f"{short_name(file)}: no results found; these boards have no auction, contract or score")


def _noting_damage(boards: Named, report: Callable[[DealError], None]) -> Named:
    """The same boards, with a note for each fault in their results, since another format may drop the damaged part."""
    for file, board in boards:
        for fault in (fault for result in board.results for fault in result.faults):
            report(DealError(fault, file, board=board.deal.board or board.deal.position))
        yield file, board


def _noting_play(boards: Iterator[Counted]) -> Iterator[Counted]:
    """The same boards, with a note at the first whose play gives away cards that --seats hides."""
    for each in boards:
        yield each
        if None in each.deal.hands and any(result.play for result in each.board.results):
            warn("the play is kept, and it shows cards of the hands that --seats leaves out")
            break
    yield from boards


def _where(parser: Parser, options: Namespace) -> Marking | None:
    if not options.where:
        return None
    from bridge.cli.table import slips_as_usage
    from bridge.jobs.table import TableRequest, said_back

    table = TableRequest(given=options.where, trump=options.trump, system=options.system)
    with slips_as_usage(parser):  # if one part names a seat, every part must
        condition = table.condition(options.where, "where", of_deal=table.names_seats() or None)
    for line in said_back("Where", options.where, Listener(warn)):
        if options.format in ("table", "html"):
            warn(line)  # on stderr, since a table of boards is read back as deals
    return marking(condition)
