"""`bridgehand lead`: what to lead, given the bidding."""

import sys

from bridge.cli.display import aligned, show, show_bidding, show_paragraph
from bridge.cli.options import CONDITION_HELP, Parser
from bridge.cli.output import write_json, writing
from bridge.cli.progress import SHELL
from bridge.cli.table import add_table, add_trial, check_trial, slips_as_usage, table_with_hand
from bridge.cli.terminal import Faults
from bridge.jobs.lead import LeadReport, LeadRequest, lead
from bridge.play import CARD_NAMES
from bridge.reports import leads as words
from bridge.reports.csv_writing import write_csv
from bridge.worth.opening_leads import LeadRow

_EXAMPLES = """examples:
  bridgehand lead J8532.64.A72.Q83 --auction "1NT P 3NT P P P"
  bridgehand lead KQT4.863.J752.94 --auction "1H P 2H P 4H AP" --vul NS --card SK --card H3
  bridgehand lead QJ96.K4.T853.A72 -c 4H:E --rho "opens 1H" --lho "3+ hearts, 6-9"

"""


def run(arguments: list[str]) -> int:
    parser = Parser("lead", "Find the best opening lead from your hand.", _EXAMPLES + CONDITION_HELP)
    parser.add_argument("hand", nargs="*", metavar="HAND", help="yours; you are South, and East declares")
    add_table(parser, dealer_help="who made the first call written (default: so that East declares)")
    parser.add_argument("-c", "--contract", help="East's contract, if you give no auction: 3NT, 4H or 5Cx")
    parser.add_argument("--card", action="append", help="a row: SK, KS, S10 or ST")
    parser.add_argument(
        "--lead-style",
        metavar="STYLE",
        help='fourth (the default), third-fifth or second; and ace (the default) or king, as "third-fifth, king"',
    )
    add_trial(parser)
    options = parser.read(arguments)
    if not (options.hand or options.south) or options.auction is options.contract is None:
        parser.error(
            'give your hand and the auction, as in: bridgehand lead J8532.64.A72.Q83 --auction "1NT P 3NT"'
        )
    check_trial(parser, options)
    with writing(options, Faults()), slips_as_usage(parser):
        request = LeadRequest(
            table_with_hand(options),
            contract=options.contract,
            cards=options.card or (),
            style=options.lead_style,
            solve=options.solve,
            deals=options.n,
            seed=options.seed,
            ranges=options.format == "table",
        )
        report = lead(request, SHELL)
        rows = [[CARD_NAMES[row.card], *row[1:]] for row in report.advice.rows]
        if options.format == "csv":
            write_csv(sys.stdout, LeadRow._fields, rows)
        elif options.format == "json":
            write_json(dict(zip(LeadRow._fields, row, strict=True)) for row in rows)
        else:
            _show(report)
    return 0


def _show(report: LeadReport) -> None:
    show_paragraph(words.verdict(report.advice), style="bold")
    show("", *aligned([words.HEADING, *words.table(report.advice)], right=range(1, 7)), "")
    if report.bidding:
        show_bidding(report.bidding)
        show("")
    show(*report.known)
    show_paragraph(words.basis(report.advice))
