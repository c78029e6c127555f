"""What the readers of played boards share, in formats other than PBN."""

from collections.abc import Sequence

from bridge.board import Result
from bridge.deal import SEAT_NAMES, Deal, read_vulnerable
from bridge.errors import BridgeError
from bridge.formats.pbn.recording import as_pbn
from bridge.formats.records import Record, read_board


def without_hands(
    line: int, board: int | str | None, tags: tuple[tuple[str, str], ...], results: Sequence[Result]
) -> Record:
    """The record of a board whose results alone are known."""
    return with_results(Record(line, lambda: (None,) * 4, board, tags=tags), results)


def with_results(record: Record, results: Sequence[Result]) -> Record:
    """The record, carrying these results as PBN."""
    if not results:
        return record
    try:
        hands = record.read()
    except BridgeError:
        return record  # which is reported when it is read again
    board = read_board(record.board) if isinstance(record.board, str) else record.board
    dealer = (
        SEAT_NAMES.get(record.dealer.strip().upper()) if isinstance(record.dealer, str) else record.dealer
    )
    deal = Deal(hands, board, dealer, read_vulnerable(record.vulnerable or "?"))
    return record._replace(read=lambda: hands, pbn=as_pbn(deal, results))
