"""Results with no hands, joined by board number to the hand record that was given with them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import PurePath

from bridge.board import Board, Named, Result
from bridge.cards import CardSet
from bridge.deal import Deal
from bridge.errors import listing
from bridge.formats.files import DealError, no_hands, result_faults, short_name
from bridge.formats.pbn.games import heading, scoring_of
from bridge.formats.pbn.recording import as_pbn
from bridge.formats.pbn.results import placed_results
from bridge.formats.records import Note
from bridge.hand import Hand
from bridge.play import is_lead_held

_MOST_HELD = 1000  # boards that wait, in case results for them follow
# On the right hands, about one contract in twenty has so few trumps or points, and up to one lead in five is not held.
# On other hands it is half of the contracts, and three leads in four.
_FEWEST_TRUMPS, _FEWEST_POINTS, _ODD_CONTRACTS, _ODD_LEADS = 7, 19, 0.35, 0.55
_FEWEST_LEADS = 4  # that are judged


def joined(
    boards: Named,
    handless: Mapping[str, Sequence[Board]],
    on_error: Callable[[DealError], object],
    on_note: Callable[[str], object],
    *,
    wait: bool,
) -> Named:
    """The boards, with the `handless` ones of each file, which fill up as the boards are read.

    Only with `wait` are the first boards held back, so that they can be joined.
    """
    source = iter(boards)
    held = list(islice(source, _MOST_HELD if wait else 0))
    is_all, records = len(held) < _MOST_HELD and wait, dict[str, list[Board]]()
    for file, board in held if is_all else ():
        records.setdefault(file, []).append(board)
    found, used = list[tuple[str, Board]](), set[int]()
    for file, played in list(handless.items()) if is_all else ():
        if others := {name: each for name, each in records.items() if name != file}:
            for hands, board in _matched(file, played, others, on_error):
                found.append((file, board))
                used.add(id(hands))
    yield from (each for each in held if id(each[1]) not in used or each[1].results)
    notes = set()
    for file, board in found:
        for each in result_faults(board, file, None):
            notes.add(f"{short_name(file)}: {each.text}") if isinstance(each, Note) else on_error(each)
        yield file, board
    for note in notes:
        on_note(note)
    yield from source
    for file, played in handless.items():
        if not (is_all and records.keys() - {file}):
            on_error(DealError(no_hands(played), file))


def _matched(
    file: str,
    played: Sequence[Board],
    records: Mapping[str, Sequence[Board]],
    on_error: Callable[[DealError], object],
) -> Iterator[tuple[Board, Board]]:
    """Each board of the one hand record that fits, and the same with its results."""
    objections = {name: _objection(played, hands) for name, hands in records.items()}
    fitting = [name for name, objection in objections.items() if not objection]
    fitting = [name for name in fitting if PurePath(name).stem == PurePath(file).stem] or fitting
    if len(fitting) != 1:
        why = "; ".join(f"in {short_name(name)}, {each}" for name, each in objections.items())
        cause = (
            f"they fit {listing(map(short_name, fitting))}; give one of those"
            if fitting
            else f"they cannot be the same boards: {why}"
        )
        on_error(DealError(f"these results are not joined to the hands, since {cause}", file))
        return
    by_number = {each.deal.board: each for each in records[fitting[0]]}
    if lacking := [each for each in played if each.deal.board not in by_number]:
        on_error(DealError(no_hands(lacking), file))
    for each in played:
        if hands := by_number.get(each.deal.board):
            tags = tuple((heading(hands) | dict(_of_the_event(each))).items())
            yield hands, hands._replace(tags=tags, pbn=as_pbn(hands.deal, _results(each)))


def _of_the_event(board: Board) -> Iterator[tuple[str, str]]:
    return chain(heading(board).items(), [("Scoring", form)] if (form := scoring_of(board)) else [])


def _results(board: Board) -> list[Result]:
    return [result for _, result in placed_results(board)]


def _objection(played: Sequence[Board], record: Sequence[Board]) -> str:
    """Why these results were not made on these hands; empty if they may have been."""
    deals = {each.deal.board: each.deal for each in record}
    if len({(each.deal.board, each.deal.hands) for each in record}) > len(deals):
        return "one number has two deals"
    tables = [
        (result, deals[each.deal.board])
        for each in played
        if each.deal.board in deals
        for result in _results(each)
    ]
    if not tables:
        return "no board has one of their numbers"
    ours, theirs = (heading(each[0]).get("Date", "?") for each in (played, record))
    if (
        ours != theirs
        and all(each.replace(".", "").isdigit() for each in (ours, theirs))
        and len(ours) == len(theirs)
    ):
        return f"the date is {theirs}, and not {ours}"
    leads = [not is_lead_held(result, deal) for result, deal in tables if result.lead]
    if len(leads) >= _FEWEST_LEADS and sum(leads) > _ODD_LEADS * len(leads):
        return f"{sum(leads)} of the {len(leads)} opening leads are not held"
    contracts = [_is_odd(result, deal) for result, deal in tables if result.contract]
    if sum(contracts) > _ODD_CONTRACTS * len(contracts):
        return f"{sum(contracts)} of the {len(contracts)} contracts have too few trumps or points"
    return ""


def _is_odd(result: Result, deal: Deal) -> bool:
    if not (result.contract and result.declarer):
        return False
    side = [each for each in deal.hands[result.declarer.side :: 2] if isinstance(each, Hand)]
    if trumps := result.contract.strain.suit:
        return len(side) == 2 and CardSet(side[0].bits | side[1].bits).shape.length(trumps) < _FEWEST_TRUMPS
    return (
        len(side) == 2
        and result.contract.level > 1
        and sum(each.high_card_points for each in side) < _FEWEST_POINTS
    )
