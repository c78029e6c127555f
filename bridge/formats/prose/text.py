"""Text from solvers, generators and people: a deal on a line, in a link, or in a diagram.

A deal's *facts* are its board, dealer and vulnerability. They may stand before it or after it, so each deal is held
back until the next one, or a board's heading, shows whose they are:

    N:AJ9.K9542.Q.AK93 ...
    East deals                  nearer to the deal above, which has none: so they are that deal's
    (two empty lines)
    N:KQ2.A87.J654.T92 ...
    West deals                  at the end of the text, so this deal's
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

from bridge.deal import SEAT_NAMES, SEATS, FourHands, Seat, Vulnerability, clockwise
from bridge.errors import BridgeError
from bridge.formats.bbo import link
from bridge.formats.bbo.page import Page
from bridge.formats.found import Fault, Found, Lines, Note, Record, assumed, four_hands, no_deal, seated
from bridge.formats.hands.holdings import by_owner
from bridge.formats.hands.honours import language_note, translations
from bridge.formats.pbn.games import dotted_holdings, read_deal_string
from bridge.formats.prose.diagram import Diagrams, Hands, Placed
from bridge.formats.prose.stated import HEADING, SEAT, Facts, bare, take_stated

_HAND = r"(?:[\w-]{0,26}+\.){3}[\w-]{0,26}+\.?(?![\w.])"  # in any letters, so that damage is reported
_DEAL_STRING = re.compile(rf"\b[NESW]: ?(?:{_HAND}|-)(?:[ \t]++(?:{_HAND}|-(?![\w-]))){{1,4}}")  # as in PBN
_SEAT_LABEL = rf"(?<![\w/-])(?P<seat>{SEAT})(?:[\"']?[ \t]?[:=][ \t]*+[\"']?|[ \t]++)"  # N, N= or "NORTH": "
_SEATED_HAND = re.compile(rf"(?:{_SEAT_LABEL})?(?<![\w.-])(?P<hand>{_HAND})")
_RANKS_ONLY = re.compile(r"[.-]*+[AKQJTX0-9][AKQJTX0-9.-]*+")
_SPACED_HAND = r"(?:[AKQJT0-9-]{0,14}+ ){3}[AKQJT0-9-]{0,14}+"  # Deal's -l, where a void is an empty field
_BARRED = re.compile(r"\|".join([_SPACED_HAND] * 3) + r"\|[AKQJT0-9 -]{13,20}+")
_OWNERS = re.compile("[0-3]{52}")  # Deal's numeric: the seat of each card from the spade ace down
_GIB_TRICKS = re.compile(r": ?[0-9A-F-]{20}")  # after a deal that begins with West
_DDS_HEAD = re.compile(r"\s*PBN ([0-3]) ([0-3]) ")  # the dealer and the vulnerability
_DDS_VULNERABLE = Vulnerability.NONE, Vulnerability.ALL, Vulnerability.NS, Vulnerability.EW
_RULE = re.compile(r" {0,3}[-=_*]{5,}\s*$")  # further in, it is part of a box
_REMARK, _BRACED = re.compile(r"#(?!\d)"), re.compile(r'\{[^{}"]*\}')  # "# a remark", but "#4" is a board
_ONE_SEAT = re.compile(r"(?:NORTH|EAST|SOUTH|WEST) HANDS:\s*$")
_ONE_SEAT_ADVICE = "this seems to be dealer's print of one seat, not deals; use its printpbn or printoneline"


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    """The deals of a text. `first` is the seat of the first hand, where the text does not name it."""
    return _Reader(first).read(lines)


class _Reader:
    def __init__(self, first: Seat | None) -> None:
        self._first, self._diagrams, self._page = first, Diagrams(), Page()
        self._facts: Facts = {}  # stated since the last deal
        self._facts_from = self._facts_to = 0  # their first and last lines
        self._heading_at = 0  # the line of a board's heading that has no deal yet
        self._held: Record | None = None  # the last deal, in case its facts come after it
        self._facts_follow = False  # whether this text has put facts after a deal

    def read(self, lines: Lines) -> Iterator[Found]:
        lines = iter(lines)
        for number, text in lines:
            line = _tidied(text)
            if _ONE_SEAT.match(line):
                yield Fault(number, _ONE_SEAT_ADVICE, [each for each, _ in lines])
            elif found := list(self._one_line(number, text, line)):
                yield from self._placed(self._diagrams.close())
                yield from self._with_facts(found)
            else:
                yield from self._other_line(number, line)
        yield from self._placed(self._diagrams.close())
        yield from self._end_board()

    def _other_line(self, number: int, line: str) -> Iterator[Found]:
        if HEADING.match(line) or _RULE.match(line):
            yield from self._placed(self._diagrams.close())
            if HEADING.match(line):
                yield from self._end_board()
                self._heading_at = number
        if self._held and self._held.line == number - 1 and (after := bare(line)):  # as BEN writes them
            self._held = completed(self._held, **after)
            return
        self._facts_from = self._facts_from if self._facts else number
        if (rest := take_stated(line, self._facts)) != line:
            self._facts_to = number
        yield from self._placed(self._diagrams.feed(number, rest))

    def _end_board(self) -> Iterator[Found]:
        """End a board, at a heading or the text's end. Unused facts are those of the deal before, if of any."""
        if self._heading_at and "board" in self._facts:
            yield no_deal(self._heading_at, int(self._facts["board"]))
            self._facts = {}
        yield from self._release(facts_follow=True)
        self._heading_at = 0

    def _release(self, *, facts_follow: bool) -> Iterator[Record]:
        if held := self._held:
            if facts_follow and self._facts.keys() - {"board"} and not (held.dealer or held.vulnerable):
                held, self._facts_follow = completed(held, **self._facts | {"board": ""}), True
                self._facts = {}
            self._held = None
            yield held

    def _with_facts(self, found: Iterable[Found]) -> Iterator[Found]:
        """The deals with their facts. Those between two go to the later, unless nearer to an earlier with none."""
        for each in found:
            if isinstance(each, Record) and each.line:
                held_to = max([self._held.line or 0, *self._held.more_lines]) if self._held else 0
                gap = each.line - self._facts_to - bool(each.more_lines)  # less a seat's name above a diagram
                is_nearer = self._facts_from - held_to < gap or (self._facts_follow and gap >= 0)
                yield from self._release(facts_follow=is_nearer and "board" not in self._facts)
                self._held, self._facts, self._heading_at = completed(each, **self._facts), {}, 0
                continue
            if isinstance(each, Fault):  # its facts must not pass to the next deal
                yield from self._release(facts_follow=False)
                self._facts, self._heading_at = {}, 0
            yield each

    def _one_line(self, number: int, text: str, line: str) -> Iterator[Found]:
        if link.IN_TEXT.search(text):
            yield from link.links_in(number, text, self._page)  # as typed: an address's case matters
            return
        self._page.feed(text)
        if _OWNERS.fullmatch(digits := line.strip()):
            yield Record(number, partial(seated, by_owner(map(int, digits))))
        elif _BARRED.fullmatch(line):
            holdings = [(hand.split(" ") + [""] * 3)[:4] for hand in line.split("|")]
            yield from self._assume(Seat.NORTH)
            yield Record(number, partial(four_hands, holdings, self._first or Seat.NORTH))
        elif line.count(".") >= 3:
            yield from self._dotted(number, line)

    def _dotted(self, number: int, line: str) -> Iterator[Found]:
        """The deals of a line with dots: any number of PBN's deal strings, or else one row of hands."""
        if strings := list(_DEAL_STRING.finditer(line)):
            for previous, each in zip([None, *strings], strings, strict=False):
                before = line[previous.end() if previous else 0 : each.start()]
                facts = _facts_beside(before, line[each.end() :] if each is strings[-1] else "")
                yield completed(Record(number, partial(read_deal_string, each[0])), **facts)
            return
        hands = list(_SEATED_HAND.finditer(line))
        if len(hands) > 4:
            hands = [each for each in hands if each["hand"] != "..."]
        if len(hands) < 3 or sum(bool(_RANKS_ONLY.fullmatch(each["hand"])) for each in hands) < 2:
            return
        before, after = line[: hands[0].start()], line[hands[-1].end() :]
        seats = [SEAT_NAMES[each["seat"]] for each in hands if each["seat"]]
        if len(seats) < len(hands):
            usual = Seat.WEST if _GIB_TRICKS.match(after) else Seat.NORTH
            named = SEAT_NAMES.get(hands[0]["seat"])
            yield from () if named else self._assume(usual)
            seats = list(clockwise(named or self._first or usual))
        yield completed(Record(number, partial(_dotted_hands, seats, hands)), **_facts_beside(before, after))

    def _assume(self, seat: Seat) -> list[Note]:
        return [] if self._first else [assumed(seat)]

    def _placed(self, found: Iterator[Placed | Fault]) -> Iterator[Found]:
        for each in found:
            if isinstance(each, Fault):
                yield from self._with_facts([each])
                continue
            yield from () if each.named else self._assume(Seat.NORTH)
            hands, language = _in_english(each.hands)
            yield from [Note(language_note(language), each.lines[0])] if language else []
            read = partial(four_hands, hands, Seat.NORTH if each.named else self._first or Seat.NORTH)
            yield from self._with_facts([Record(each.lines[0], read, more_lines=each.lines[1:])])


def _tidied(text: str) -> str:
    """A line in capitals, without its comments."""
    plain = unquote(text) if "%20" in text else text  # other sites put a deal in their address
    return "" if _REMARK.match(text) else _BRACED.sub("", plain.upper().replace("\xa0", " "))


def _facts_beside(before: str, after: str) -> Facts:
    """The facts on a deal's own line. Those in words win over bare ones such as "7 N None"."""
    facts = bare(after) | bare(before) | bare(take_stated(before, {}))
    if dds := _DDS_HEAD.match(before):
        facts = {"dealer": SEATS[int(dds[1])].letter, "vulnerable": _DDS_VULNERABLE[int(dds[2])]}
    take_stated(f"{before} | {after}", facts)
    return facts


def completed(
    record: Record,
    board: int | str | None = None,
    dealer: str | Seat | None = None,
    vulnerable: str | None = None,
) -> Record:
    """The record, with these facts wherever it has none of its own."""
    return record._replace(
        board=record.board or board,
        dealer=record.dealer or dealer,
        vulnerable=record.vulnerable or vulnerable,
    )


def _in_english(hands: Hands) -> tuple[Hands, str]:
    """A diagram's hands and, if they need translating and only one reading makes a deal, its language."""
    holdings = [ranks for hand in hands if hand for ranks in hand]
    readings: dict[FourHands, tuple[Hands, str]] = {}
    is_foreign = re.search("[RDVBHWEGN]", "".join(holdings).replace("VOID", ""))
    for language, english in translations(holdings) if is_foreign else ():
        ranks = iter(english)
        translated = [hand and [next(ranks) for _ in hand] for hand in hands]
        with suppress(BridgeError):
            readings.setdefault(four_hands(translated), (translated, language))
    return next(iter(readings.values())) if len(readings) == 1 else (hands, "")


def _dotted_hands(seats: list[Seat], hands: list[re.Match[str]]) -> FourHands:
    pairs = list(zip(seats, hands, strict=False))
    if any(each["seat"] and SEAT_NAMES[each["seat"]] is not seat for seat, each in pairs):
        raise BridgeError("the seats named on this line do not run clockwise; name all four")
    if len(set(seats)) < len(seats):
        raise BridgeError("a seat is named twice on this line")
    by_seat = {seat: dotted_holdings(each["hand"]) for seat, each in pairs}
    return four_hands(list(map(by_seat.get, SEATS)) if len(hands) == len(seats) else [None] * len(hands))
