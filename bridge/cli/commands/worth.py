"""`bridgehand worth`: what a hand is worth, given the bidding."""

import sys
from argparse import Namespace

from bridge.cli.display import aligned, folded, show, show_bidding, show_paragraph
from bridge.cli.options import CONDITION_HELP, Parser
from bridge.cli.output import write_json, writing
from bridge.cli.progress import SHELL
from bridge.cli.table import add_table, add_trial, check_trial, slips_as_usage, table_with_hand
from bridge.cli.terminal import Faults
from bridge.jobs.worth import WorthReport, WorthRequest, worth
from bridge.reports import advice as advice_words
from bridge.reports import worth as words
from bridge.reports.csv_writing import as_text, write_csv
from bridge.worth import Advice, CallRow
from bridge.worth.opening_leads import is_on_lead
from bridge.worth.valuing import Row, Worth

_EXAMPLES = """examples:
  bridgehand worth KQ9742.3.A86.K52 --auction "3H"
  bridgehand worth KJ94.5.Q8732.642 --auction "(1H) 1S (4H)" --vul EW --call P --call 4S
  bridgehand worth KJ862.Q4.K73.J85 --partner "opens 1NT" --vul NS
  bridgehand worth AQ73.K6.J852.Q94 --auction "1NT-2C-2S"
  bridgehand worth K84.QT95.J72.Q63 --partner "opens 1NT" -c 1NT -c "3NT if north hcp 16+ else 2NT"

"""


def run(arguments: list[str]) -> int:
    parser = Parser(
        "worth",
        "Find the best call or contract for your hand, given the bidding.",
        _EXAMPLES + CONDITION_HELP,
    )
    parser.add_argument("hand", nargs="*", metavar="HAND", help="yours; you are South")
    add_table(parser)
    parser.add_argument(
        "-c",
        "--contract",
        action="append",
        help='a row: 3NT, 4S:N, 5Cx:S, 4H:W, or a plan, "A if CONDITION else B"',
    )
    parser.add_argument("--call", action="append", help="a row, where South is to call: P, X, XX or a bid")
    parser.add_argument(
        "--play", choices=("table", "dd"), help="real or double-dummy tricks (default: table with an auction)"
    )
    parser.add_argument("--by", metavar="MEASURE", help='split the answer, as by "north hcp"')
    parser.add_argument("--explain", action="store_true", help="say which of your honours are working")
    add_trial(parser)
    options = parser.read(arguments)
    if not (options.hand or options.south):
        parser.error('give your hand, as in: bridgehand worth KJ862.Q4.K73.J85 --partner "opens 1NT"')
    check_trial(parser, options)
    if options.solve and options.play == "table":
        parser.error("--solve gives double-dummy tricks, so it does not go with --play table")
    if options.explain and options.format == "csv":
        parser.error("--explain needs --format table or json")
    with writing(options, Faults()), slips_as_usage(parser):
        report = worth(_request(options), SHELL)
        if options.format == "table":
            _show(report, options)
        else:
            _write(report.worth, options)
    return 0


def _request(options: Namespace) -> WorthRequest:
    return WorthRequest(
        table_with_hand(options),
        contracts=options.contract or (),
        calls=options.call or (),
        play=options.play,
        by=options.by,
        explain=options.explain,
        solve=options.solve,
        deals=options.n,
        seed=options.seed,
        ranges=options.format == "table",
    )


def _write(found: Worth | Advice, options: Namespace) -> None:
    def record(row: Row | CallRow) -> dict[str, object]:
        if isinstance(row, Row):
            return row._asdict() | {"declarer": row.declarer and row.declarer.letter}
        assert isinstance(found, Advice)
        meaning = advice_words.explanation(found, row.call)
        words = meaning, found.objections.get(row.call, "")
        texts = map(as_text, words) if options.format == "csv" else words
        return row._asdict() | dict(zip(("meaning", "breaks"), texts, strict=True))

    records = [
        {"value": value, "share": round(share, 6)} | record(row)
        for value, (share, rows) in found.groups.items()
        for row in rows
    ] or [record(row) for row in found.rows]
    if options.explain:
        records[0]["honours"] = {str(card): round(lost, 2) for card, lost in found.honours.items()}
    if options.format == "csv":
        write_csv(sys.stdout, list(records[0]), (list(each.values()) for each in records))
    else:
        write_json(records)


def _show(report: WorthReport, options: Namespace) -> None:
    found = report.worth
    if isinstance(found, Advice):
        _show_calls(found, report, options.by)
        basis = advice_words.basis(found)
    else:
        _show_contracts(found, options.by)
        basis = words.basis(found, fitted=bool(report.bidding))
        basis += f" {words.BESIDE_TRICKS}" if report.has_both_hands and not options.contract else ""
    if options.explain:
        caption, cards = words.honours(found)
        show("", caption, style="bold")
        show(
            *aligned(cards, right={1}) or ["You have no honours." if found.leading else "Nothing is played."]
        )
    show("")
    if report.bidding:
        show_bidding(report.bidding)
        show("")
    show(*report.known, *report.understood)
    show_paragraph(basis)
    if report.bidding and is_on_lead(report.bidding.auction):
        show_paragraph(
            "You are on lead: `bridgehand lead`, with the same hand and auction, says what to lead."
        )


def _show_contracts(found: Worth, by: str) -> None:
    show_paragraph(words.verdict(found), style="bold")
    show("", *aligned([words.HEADING, *words.table(found)], right=range(2, 7)))
    if found.groups:
        show("", "Chance of making, and IMPs against the first", style="bold")
        show(*aligned(words.groups(found, by), right=range(99)))


def _show_calls(found: Advice, report: WorthReport, by: str) -> None:
    show_paragraph(advice_words.verdict(found), style="bold")
    show("", *folded([advice_words.HEADING, *advice_words.table(found, report.shows)], right=range(1, 5)))
    if found.groups:
        show("", "Score, and IMPs against the first", style="bold")
        show(*aligned(advice_words.groups(found, by), right=range(99)))
