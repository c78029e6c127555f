"""Reading PBN beside endplay, and the growth of time and memory with the file."""

import random
from pathlib import Path

from endplay.evaluate import hcp
from endplay.parsers import pbn as their_pbn
from endplay.types import Player

from benchmarks.tables import played
from benchmarks.timing import (
    BRIDGEHAND,
    command,
    peak_megabytes,
    random_hands,
    report_growth,
    report_rate,
    seconds,
)
from bridge import Board, Deal, method
from bridge.deal import cycle
from bridge.formats import read_boards, read_deals, write_boards
from bridge.formats.pbn.recording import as_pbn
from bridge.formats.writing import written


def _with_results(file: Path, deals: list[Deal]) -> None:
    """Boards with an auction and all 52 cards."""
    chance = random.Random(1)
    write_boards((Board(deal, pbn=as_pbn(deal, [played(deal, chance)])) for deal in deals), file)

    def points(deal: Deal) -> list[float]:
        return [method("hcp").value(hand) for hand in deal.hands if hand]

    def ours() -> list[tuple[int, int, list[float]]]:
        return [
            (
                len(each.auction.calls),
                len(each.play),
                points(board.deal),
            )
            for board in read_boards(file)
            for each in board.results
            if each.auction
        ]

    def theirs() -> list[tuple[int, int, list[float]]]:
        with file.open() as opened:
            return [
                (len(board.auction), len(board.play), [hcp(board.deal[seat]) for seat in Player])
                for board in their_pbn.load(opened)
            ]

    assert ours() == theirs()
    times = seconds(ours, theirs, runs=3)
    report_rate(
        "PBN deals with HCP and results, beside endplay",
        len(deals) / times[0],
        len(deals) / times[1],
        at_least=2,
    )


def run(scratch: Path) -> None:
    count, file = 10_000, scratch / "deals.pbn"
    hands = random_hands(4 * count)
    dealt = (Board(Deal(tuple(hands[4 * n : 4 * n + 4]), n + 1)) for n in range(count))
    text = "".join(written(dealt, "pbn", print, keep=False)).encode()
    file.write_bytes(text)

    def ours() -> list[float]:
        return [method("hcp").value(hand) for deal in read_deals(file) for hand in deal.hands if hand]

    def theirs() -> list[float]:
        with file.open() as opened:
            return [hcp(board.deal[seat]) for board in their_pbn.load(opened) for seat in Player]

    assert ours() == theirs()
    times = seconds(ours, theirs, runs=3)
    report_rate("PBN deals with HCP, beside endplay", count / times[0], count / times[1], at_least=5)

    _with_results(
        scratch / "played.pbn",
        [Deal(tuple(hands[4 * n : 4 * n + 4]), n + 1, *cycle(n + 1)) for n in range(count // 5)],
    )

    boards = BRIDGEHAND, "boards", "--format", "csv"
    assert command(*boards, file, keep=True).count(b"\n") == 4 * count + 1
    large = scratch / "large.pbn"
    file.write_bytes((text + b"\r\n") * 10)
    large.write_bytes((text + b"\r\n") * 100)
    peaks: dict[Path, float] = {}

    def count_all(path: Path) -> None:
        peaks[path] = peak_megabytes(*boards, path)

    report_growth(
        "boards on a million deals, beside 100,000", lambda: count_all(large), lambda: count_all(file), runs=1
    )
    print(f"         {peaks[large]:.0f} MB beside {peaks[file]:.0f} MB")
