"""A board's results, from its PBN text and tags. A game's tags and a ScoreTable's row are read alike."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bridge.board import Board, Result
from bridge.cards import Card
from bridge.contracts import GRAND, STRAINS, Contract, Strain
from bridge.deal import SEAT_NAMES, SEATS, Deal, Seat
from bridge.errors import BridgeError, quote
from bridge.formats.pbn.calls_and_cards import TO_COME, read_auction, read_play
from bridge.formats.pbn.pairs import NAMES_TAG, in_section, names_in, players_of
from bridge.formats.pbn.score_table import FAULT, NAMES, SIDES, Row, partners, rows
from bridge.formats.pbn.sections import AGAIN, Game, games_of
from bridge.formats.records import UNKNOWN
from bridge.play import checked, for_north_south, is_lead_held, opening_leader, read_card

PLAYERS = tuple(map(str, SEATS))
_PLACES = "ScoreTable", "Auction", "Contract", "Play", "Result", "Score"  # tags that a table is found by
_POINTS = "MP_", "IMP_", "Percentage_"  # begin the columns in which ^ marks an artificial score
PASSED_OUT = re.compile(r"(?i)P|AP|(?:ALL ?)?PASS(?:ED)?(?:[ -]?OUT)?")
ADJUSTED = re.compile(
    r"(?i)\^.*|.*%.*|\d\d ?[/-] ?\d\d|(?:A|AV[EG]?|AVERAGE)(?:[-+=/ \dA].*)?|ADJ.*|ART.*"
    r"|N/?[PA]|NOT? ?PLAY.*|UNPLAYED|SKIP.*|BYE|SIT.?OUT|LATE.*"
)
# A contract, perhaps with its declarer and result.
_CONTRACT = re.compile(
    r"(?i)([1-7] ?(?:NT?|[^\W\d]|[^\w\s]\ufe0f?)) ?([X*]{0,2}|R) ?(?:(?:BY |[-:/] ?)?([NESW]))? ?(=|[-+]\d\d?)?"
)
_BY_SIDE = re.compile(r"(?i)(NS|EW)?\s*([-+]?\d{1,5})(?:\s+(NS|EW)\s*([-+]?\d{1,5}))?")


def results_of(board: Board, *, name_sections: bool = False) -> tuple[Result, ...]:
    """A pair's number has its section if the traveller has several, or with `name_sections`."""
    results = (result for _, result in placed_results(board, name_sections=name_sections))
    return tuple([each if is_lead_held(each, board.deal) else each._replace(lead=None) for each in results])


def placed_results(board: Board, *, name_sections: bool = False) -> Iterator[tuple[int, Result]]:
    """Each table's result, after the number of lines by which it follows the Deal tag; 0 if there is none."""
    games = games_of(board.pbn)
    deal_tag = games[0].get("Deal")
    earlier: Row = {}
    for game in games:
        stated = {
            name: earlier.get(name, "") if each.value == "#" else each.value.removeprefix("##")
            for name, each in game.items()
        }
        stated |= board.tags if game is games[0] else ()  # these have what was inherited, or has been changed
        earlier |= stated
        for line, result in _tables(stated, game, board.deal, name_sections):
            yield line - deal_tag.line if deal_tag else 0, result


def _tables(stated: Row, game: Game, deal: Deal, name_sections: bool) -> list[tuple[int, Result]]:
    """A game's own table and its traveller's. The game is one of those, if a row has its result."""
    listed, names = (
        list(rows(game["ScoreTable"])) if "ScoreTable" in game else [],
        names_in(stated.get(NAMES_TAG, "{}")),
    )
    name_sections |= len({row.get("Section") for _, row in listed} - {None}) > 1

    def read(row: Row, sections: Game, dealer: Seat | None = None) -> Result:
        section = row.get("Section", stated.get("Section", "")).strip(" ?-")
        result = read_result(row | {"Section": section * name_sections}, sections, dealer)
        if names and not any(result.players):
            result = result._replace(
                players=players_of(names, section, [row.get(f"PairId_{side}", "") for side in SIDES])
            )
        return checked(result, deal)

    own, traveller = read(stated, game, deal.dealer), list[tuple[int, Result]]()
    for line, row in listed:
        times = int(row["Multiplicity"]) if re.fullmatch(r"\d{1,3}", row.get("Multiplicity", "")) else 1
        result = read(row, {})
        traveller += [(line, result)] * times if result != Result() else []
    if own == Result() or (traveller and own._replace(players=Result().players, room="") == Result()):
        return traveller
    for place, (line, result) in enumerate(traveller):
        if both := _as_one(own, result):
            traveller[place] = line, both
            return traveller
    return [(next((game[name].line for name in (*_PLACES[1:], *game) if name in game), 0), own), *traveller]


def _as_one(own: Result, row: Result) -> Result | None:
    """One table from two accounts of it, unless they disagree."""
    known = {name: part for name, part in own._asdict().items() if part != Result._field_defaults[name]}
    agree = all(getattr(row, name) in (part, Result._field_defaults[name]) for name, part in known.items())
    return (
        row._replace(**known)
        if agree and (own.contract, own.passed_out) == (row.contract, row.passed_out)
        else None
    )


def read_result(stated: Row, game: Game, dealer: Seat | None = None) -> Result:
    """One table, from values under PBN's names. It is not yet checked against its deal."""
    given = {name: text for name, value in stated.items() if (text := value.strip()) not in UNKNOWN}
    faults = [text for name, text in given.items() if name.rstrip("0123456789") == FAULT]
    faults += [
        f"a second {name} tag in one game is left out; is a blank line missing?"
        for name in _PLACES
        if (again := game.get(name + AGAIN)) and (again.words or again.value != game[name].value)
    ]
    unalerted = given.get("Unalerted", "").split()
    auction = read_auction(game, dealer, unalerted, faults) if "Auction" in game else None
    if "Result" in given:
        given["Result"] = given["Result"].lstrip("^") or "^"  # the mark of a number that was agreed
    outcome = [given.get(name, "") for name in ("Contract", "Result", "Score", "Score_NS", "Score_EW")]
    awarded = [text for text in outcome if ADJUSTED.fullmatch(text)]
    awarded = awarded or [text for name, text in given.items() if text[0] == "^" and name.startswith(_POINTS)]
    adjusted = given.get("Adjusted") or " ".join(dict.fromkeys(awarded))
    reached = auction.contract if auction else None
    contract = _contract(given, reached, faults)
    played = contract or reached
    declarer = (played and played.declarer) or (reached and reached.declarer) or None
    passed_out = not contract and any(map(PASSED_OUT.fullmatch, outcome))
    has_no_tricks = _is_under_way(game) or passed_out or (auction and auction.passed_out and not contract)
    score = _score(given, declarer, faults)
    if isinstance(score, str):
        adjusted = adjusted or score
        score = None
    elif score == 0 and not played and (awarded or stated.get("Contract") in ("", "-")):
        score = None  # the filler of a board not played
    lead = given.get("Lead", "")
    if len(lead.rstrip("xX?")) > 1 and not read_card(lead):  # a bare suit is no damage, but says too little
        faults.append(f"the lead {quote(lead)} is not a card")
    (north, south), (east, west) = (partners(given[name]) if name in given else ("", "") for name in NAMES)
    north_south, east_west = (
        in_section(given.get("Section", ""), given.get(f"PairId_{side}", given.get(f"Pair{side}", "")))
        for side in SIDES
    )
    return Result(
        auction=auction,
        contract=contract,
        tricks=None if has_no_tricks else _tricks(given, played, declarer, faults),
        score=score,
        lead=read_card(lead),
        play=_play(given, game, played, declarer, faults),
        players=tuple(map(given.get, PLAYERS, (north, east, south, west))),
        pairs=(north_south, east_west),
        room=given.get("Room", ""),
        passed_out=passed_out,
        adjusted=adjusted,
        faults=tuple(faults),
    )


def _is_under_way(game: Game) -> bool:
    """Whether the play is still going on, so that Result has only the tricks so far."""
    return "Play" in game and any(TO_COME in words.text for words in game["Play"].words)


def _is_no_number(text: str) -> bool:
    return not text or bool(ADJUSTED.fullmatch(text) or PASSED_OUT.fullmatch(text))


def _contract(given: Row, reached: Contract | None, faults: list[str]) -> Contract | None:
    text, seat = given.get("Contract", ""), given.get("Declarer", "").lstrip("^").upper()
    text = text or (reached.name if reached and seat else "")  # so that the declarer is checked
    if _is_no_number(text) or text.upper() in STRAINS:  # an ending has a bare strain
        return None
    if seat and seat not in SEAT_NAMES:
        faults.append(f"the declarer {quote(seat)} is not a seat")
        seat = ""
    for found in filter(None, [_CONTRACT.fullmatch(text)]):
        with suppress(BridgeError):
            doubling = found[2].upper().replace("R", "XX").replace("*", "X")
            return Contract(f"{found[1]}{doubling} {seat or found[3] or ''}")
    faults.append(f"the contract {quote(text)} is not understood")
    return None


def _tricks(given: Row, contract: Contract | None, declarer: Seat | None, faults: list[str]) -> int | None:
    """From a total, a side's total, or the difference from the contract."""
    with_result = _CONTRACT.fullmatch(given.get("Contract", "")) if contract else None
    text = given.get("Result") or given.get("Tricks") or (with_result and with_result[4]) or ""
    if _is_no_number(text) or (text == "0" and not contract and given.keys().isdisjoint(["Declarer"])):
        return None
    tricks = -1
    if re.fullmatch(r"=|[-+]\d\d?", text):
        tricks = contract.needs + int(text.replace("=", "0")) if contract else -1
    elif (found := _BY_SIDE.fullmatch(text)) and (not found[4] or int(found[2]) + int(found[4]) == GRAND):
        if not found[1] or (declarer and declarer.letter in found[1].upper()):
            tricks = int(found[2])
        elif declarer:
            tricks = GRAND - int(found[2])
    if 0 <= tricks <= GRAND:
        return tricks
    faults.append(f"the result {quote(text)} does not give declarer 0 to 13 tricks")
    return None


def _score(given: Row, declarer: Seat | None, faults: list[str]) -> int | str | None:
    """North-South's; or the words of a split score, which gives each side its own."""
    sides = [(side, given.get(f"Score_{side}", "")) for side in ("NS", "EW")]
    text = " ".join(f"{side} {cell}" for side, cell in sides if not _is_no_number(cell)) or given.get(
        "Score", ""
    )
    if _is_no_number(text):
        return None
    if not (found := _BY_SIDE.fullmatch(text)):
        faults.append(f"the score {quote(text)} is not understood")
        return None
    scores = set()
    for side, points in found.group(1, 2), found.group(3, 4):
        if points and int(points):  # beside the other side's score, 0 is filler
            if not (seat := SEAT_NAMES[side[0].upper()] if side else declarer):
                faults.append(f"the score {quote(text)} is declarer's, and no declarer is given")
                return None
            scores.add(for_north_south(int(points), seat))
    return text if len(scores) > 1 else sum(scores)


def _play(
    given: Row, game: Game, contract: Contract | None, declarer: Seat | None, faults: list[str]
) -> tuple[Card, ...]:
    if "Play" in game and game["Play"].words:
        bare = given.get("Contract", "").upper()
        strain = contract.strain if contract else Strain(bare) if bare in STRAINS else None
        return read_play(game["Play"], declarer and opening_leader(declarer), strain, faults)
    play: list[Card] = []
    for word in given.get("PlayedCards", "").split():
        if not (card := read_card(word)):
            faults.append(f"the play stops at trick {len(play) // 4 + 1}: {quote(word)} is not a card")
            break
        play.append(card)
    return tuple(play)
