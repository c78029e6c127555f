"""Auctions as people type them: with spaces, dashes or round brackets, or as a grid. `Auction` says what is legal."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from bridge.auction import ALL_PASS, PASS, Auction, Call
from bridge.cards import SYMBOLS
from bridge.deal import SIDES, Seat
from bridge.errors import BridgeError, Remedy, quote, with_remedy
from bridge.formats.auction_grids import AWAITED, DASHES, read_grid
from bridge.formats.remarks import with_meanings

_TOKEN = re.compile(
    rf"""(?P<meaning>\[[^\[\]]*+\]) | (?P<alert>[!*]+) | (?P<dash>[{DASHES}]+) | (?P<comma>[,;:])
    | (?P<call>all[{DASHES}\s]*+pass\b | [1-7]\ (?:NT|[NSHDC{"".join(SYMBOLS)}])\ufe0f?(?!\w)
        | [^{DASHES}\s,;:!*?()\[\]]+)
    | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_LISTED = re.compile(
    r"""\s*(?:\[(?:\s*['"]?\w+['"]?\s*,?)*+\]|\((?:\s*['"]\w+['"]\s*,?)++\))\s*"""
)  # as in Python
_ONE_SIDE = re.compile(r"(?i)\s*opener\s+responder\s")  # as two columns are headed
_CLOSING = "AP"  # stands among the calls for the passes that end the auction
_US = SIDES["N-S"]


class TypedAuction(NamedTuple):
    auction: Auction  # a meaning in square brackets is its call's explanation
    notes: tuple[str, ...] = ()
    meanings: Container[
        str
    ] = ()  # those that were typed in square brackets; any others are remarks, perhaps in prose


class _Written(NamedTuple):
    call: str  # a Call, or _CLOSING
    bracketed: bool


def read_auction(text: str, dealer: Seat | None) -> TypedAuction:
    """The auction in a text. `dealer` made the first call written; without one, or a grid, South calls next."""
    if not isinstance(text, str):
        raise BridgeError(f'an auction is text such as "1NT P 2C", or an Auction, not {type(text).__name__}')
    text = _tidied(text)
    meanings = {" ".join(each.split()) for each in re.findall(r"\[([^\[\]]*+)\]", text)}
    return _read(text, dealer)._replace(meanings=meanings)


def _tidied(text: str) -> str:
    text = re.sub("[\ufeff\u200b]", "", text)  # invisible characters that come with a paste
    text = re.sub(r"(?i)(?<=[1-7])!([SHDC])\b", r"\1", text)  # BBO's signs for the suits
    if _LISTED.fullmatch(text):
        return re.sub(r"""[][()'",]""", " ", text)
    if found := _ONE_SIDE.match(text):
        return " - ".join(text[found.end() :].split())
    return text


def _read(text: str, dealer: Seat | None) -> TypedAuction:
    if grid := read_grid(text, dealer):
        notes = (
            f"{quote(' '.join(line.split()))} holds no calls, and is passed over" for line in grid.passed_over
        )
        return TypedAuction(grid.auction, tuple(notes))
    written, dashed = _written(text)
    if any(each.bracketed for each in written):
        typed = TypedAuction(_contested(written, dealer))
    elif dashed and written:
        typed = _one_side(written, dealer)
    else:
        typed = TypedAuction(_seated([each.call for each in written], dealer))
    if typed.auction.finished and not dealer:
        hint = " (dashes list one side's calls, and spaces all four seats')" if dashed else ""
        raise BridgeError(
            with_remedy(f"the auction has ended{hint}, so South cannot be next to call", Remedy.NAME_DEALER)
        )
    return typed


def read_for_lead(text: str, dealer: Seat | None) -> TypedAuction:
    """An auction with any missing final passes added. Where nothing fixes the seats, East declares."""
    text = _tidied(text)
    grid = read_grid(text, dealer)
    written, dashed = ([], False) if grid else _written(text)
    is_seated, has_sides = bool(dealer or grid), any(each.bracketed for each in written)
    guess = (
        Seat.EAST if written and written[0].bracketed else Seat.NORTH
    )  # which only has to be of the right side
    typed, notes, meanings = read_auction(text, dealer if is_seated else guess)
    if len(written) > 1 and not (dashed or has_sides) and all(call.level for call in typed.calls):
        doubt = f"write {'-'.join(typed.calls)} if these calls are all one side's"
        if typed.calls[-1].strain == typed.calls[-2].strain:
            raise BridgeError(f"{doubt}, or end with AP if they are each seat's in turn")
        notes += (f"the calls are read as each seat's in turn; {doubt}",)
    if not any(call.level for call in typed.calls):
        raise BridgeError("this auction has no bid, so there is nothing to lead against")
    auction = Auction([*typed.calls, _CLOSING], typed.dealer)
    assert auction.contract and auction.contract.declarer
    name, declarer = auction.contract.name, auction.contract.declarer
    if has_sides and declarer in _US:
        raise BridgeError(f"by the round brackets, {name} is your side's, so you are not on lead")
    if not is_seated:
        auction = Auction(auction.calls, auction.dealer.turned(Seat.EAST.value - declarer.value))
    if not typed.finished:
        notes += (f"the auction is taken to end in {name}, with the final passes added",)
    return TypedAuction(auction, notes, meanings)


def _written(text: str) -> tuple[list[_Written], bool]:
    """The calls, and whether a dash or a colon stands among them."""
    written, inside = list[_Written](), False
    before: str | None = None  # the kind of the last token
    text = with_meanings(text)
    tokens, parts = list(_TOKEN.finditer(text)), re.sub(r"\[[^\]]*+\]", "", text).split(":")
    dashed = len(parts) > 1 and all(
        len(part.split()) < 4 for part in parts
    )  # or else colons part whole rounds
    for token in tokens:
        kind, word = token.lastgroup, token[0]
        where = f"after {written[-1].call}" if written else "at the start"
        if kind == "call":
            is_closing = re.fullmatch(ALL_PASS, re.sub(f"[{DASHES}]", "", word))
            written.append(_Written(_CLOSING if is_closing else Call(word), inside))
        elif kind in ("meaning", "alert"):
            call, bracketed = written.pop() if written else ("", False)
            if not isinstance(call, Call) or before in ("dash", "comma") or (inside and not bracketed):
                raise BridgeError(f"{quote(word)} must come straight after its call, as in 2D![5+ hearts]")
            if kind == "meaning" and call.explanation:
                raise BridgeError(f"{call} has two meanings; put them in one pair of square brackets")
            meaning = " ".join(word[1:-1].split()) if kind == "meaning" else ""
            written.append(_Written(Call(call, kind == "alert", meaning), bracketed))
        elif kind == "dash":
            if before == "dash" or not written:
                raise BridgeError(f"a dash {where} stands for no call; write P for a pass")
            dashed = True
        elif word == (")" if inside else "("):
            if inside and not (written and written[-1].bracketed and before):
                raise BridgeError(f"the round brackets {where} are empty; write (P) for a pass")
            inside = not inside
        elif word in "()[]":
            raise BridgeError(f"the {quote(word)} {where} has no matching bracket")
        elif word == AWAITED and token is not tokens[-1]:
            raise BridgeError(f'the "?" {where} marks the call to come, so it must be last')
        before = kind
    if inside:
        raise BridgeError('a "(" has no matching bracket')
    return written, dashed


def _seated(calls: Sequence[str], dealer: Seat | None) -> Auction:
    """Every seat's calls. Without a dealer, South is next."""
    return Auction(calls, dealer or Seat.SOUTH.turned(-len(calls)))


def _with_passes(written: Sequence[_Written], dealer: Seat | None, *, silent: bool = False) -> Auction:
    """With an opponent's pass between any two calls of ours.

    One follows our last call too, if that makes it South's turn or the opponents are `silent` throughout.
    """
    calls, is_their_turn = list[str](), False
    for call, bracketed in written:
        calls += [PASS, call] if is_their_turn and not bracketed and call != _CLOSING else [call]
        is_their_turn = not bracketed and call != _CLOSING
    north_was_last = not dealer or dealer.turned(len(calls)) is Seat.EAST
    try:
        ends = is_their_turn and (silent or north_was_last)
        auction = _seated(calls, dealer or Seat.SOUTH.turned(-len(calls) - ends))
    except BridgeError as error:
        if len(calls) == len(written):
            raise
        raise BridgeError(f"with the opponents' passes put in, {error}") from None
    return auction.then(PASS) if ends and not auction.finished else auction


def _contested(written: Sequence[_Written], dealer: Seat | None) -> Auction:
    """Calls in round brackets are East-West's, and the rest North-South's."""
    for one, following in pairwise(written):
        if one.bracketed and following.bracketed and following.call != _CLOSING:
            raise BridgeError(
                f"our side's call is missing between ({one.call}) and ({following.call}); write P for a pass"
            )
    first = written[0]
    if dealer and first.bracketed == (dealer in _US):
        whose = (
            f"({first.call}), is East's or West's"
            if first.bracketed
            else f"{first.call}, is North's or South's"
        )
        raise BridgeError(
            f"the dealer is given as {dealer}, but by the round brackets the first call, {whose}"
        )
    try:
        return _with_passes(written, dealer)
    except BridgeError as error:
        raise BridgeError(f"{error} (every call outside round brackets is our side's)") from None


def _one_side(written: Sequence[_Written], dealer: Seat | None) -> TypedAuction:
    """Dashes list one side's calls, unless only all four seats' would be legal."""
    calls = [each.call for each in written]
    note = "the calls between the dashes cannot be one side's alone, so they are read as all four seats'"
    try:
        auction = _with_passes(written, dealer, silent=True)
    except BridgeError:
        if len(calls) > 2 and set(calls[1::2]) == {
            PASS
        }:  # these are plainly all four seats' calls, so the error is reported for that reading
            return TypedAuction(_seated(calls, dealer), (note,))
        with suppress(BridgeError):
            return TypedAuction(_seated(calls, dealer), (note,))
        raise
    if auction.finished and not dealer and set(calls[1::2]) == {PASS}:  # as 1NT-P, with South still to call
        return TypedAuction(_seated(calls, dealer), (note,))
    if auction.dealer not in _US:
        return TypedAuction(auction, (f"{dealer} made the first call, so the calls written are East-West's",))
    return TypedAuction(auction)
