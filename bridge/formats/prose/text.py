"""Text from solvers, generators and people: a deal on a line, in a link, or in a diagram."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

from bridge.cards import CardSet
from bridge.deal import SEAT_NAMES, SEATS, FourHands, Seat, Vulnerability, clockwise
from bridge.errors import BridgeError
from bridge.formats.bbo import link
from bridge.formats.found import Fault, Found, Lines, Note, Record, assumed, four_hands, no_deal, seated
from bridge.formats.hands.honours import language_note, translations
from bridge.formats.pbn.games import dotted_holdings, read_deal_string
from bridge.formats.prose.diagram import Diagrams, Placed
from bridge.formats.prose.stated import HEADING, SEAT, bare, take_stated

# Any letters pass for ranks here, so that a damaged deal is reported and not overlooked.
_HAND = r"(?:[\w-]{0,26}+\.){3}[\w-]{0,26}+\.?(?![\w.])"
_DEAL_STRING = re.compile(rf"\b[NESW]: ?(?:{_HAND}|-)(?:[ \t]++(?:{_HAND}|-(?![\w-]))){{1,4}}")
_SEATED_HAND = re.compile(
    rf"(?:(?<![\w/-])({SEAT})(?:[\"']?[ \t]?[:=][ \t]*+[\"']?|[ \t]++))?(?<![\w.-])({_HAND})"
)
_RANKS_ONLY = re.compile(r"[.-]*+[AKQJTX0-9][AKQJTX0-9.-]*+")
_SPACED_HAND = r"(?:[AKQJT0-9-]{0,14}+ ){3}[AKQJT0-9-]{0,14}+"  # Deal's -l, where a void is an empty field
_BARRED = re.compile(r"\|".join([_SPACED_HAND] * 3) + r"\|[AKQJT0-9 -]{13,20}+")
_OWNERS = re.compile("[0-3]{52}")  # Deal's numeric: the seat of each card from the spade ace down
_GIB_TRICKS = re.compile(r": ?[0-9A-F-]{20}")
_DDS_HEAD = re.compile(r"\s*PBN ([0-3]) ([0-3]) ")
_DDS_VULNERABLE = Vulnerability.NONE, Vulnerability.ALL, Vulnerability.NS, Vulnerability.EW
_RULE = re.compile(r" {0,3}[-=_*]{5,}\s*$")  # further in, it is part of a box
_ONE_SEAT = re.compile(r"(?:NORTH|EAST|SOUTH|WEST) HANDS:\s*$")
_ONE_SEAT_ADVICE = "this seems to be dealer's print of one seat, not deals; use its printpbn or printoneline"


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    """`first` is the seat of the first hand, where the text does not name it."""
    return _Reader(first).read(lines)


class _Reader:
    def __init__(self, first: Seat | None) -> None:
        self._first, self._diagrams = first, Diagrams()
        self._facts: dict[str, str] = {}  # stated since the last deal
        self._facts_from = self._facts_to = self._heading_at = 0  # their lines, and that of a board's heading
        self._held: Record | None = None  # the last deal, in case its facts come after it
        self._facts_follow = False

    def read(self, lines: Lines) -> Iterator[Found]:
        lines = iter(lines)
        for number, text in lines:
            line = (
                ""
                if re.match(r"#(?!\d)", text)
                else re.sub(r"\{[^{}\"]*\}", "", _unescaped(text).upper().replace("\xa0", " "))
            )
            if _ONE_SEAT.match(line):
                yield Fault(number, _ONE_SEAT_ADVICE, [each for each, _ in lines])
            elif found := list(
                link.links_in(number, text) if link.IN_TEXT.search(text) else self._one_line(number, line)
            ):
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
            self._held = _completed(self._held, after)
            return
        self._facts_from = self._facts_from if self._facts else number
        if (rest := take_stated(line, self._facts)) != line:
            self._facts_to = number
        yield from self._placed(self._diagrams.feed(number, rest))

    def _end_board(self) -> Iterator[Found]:
        """At a heading or at the end, the facts still unused are those of the deal before, if of any."""
        if self._heading_at and "board" in self._facts:
            yield no_deal(self._heading_at, int(self._facts["board"]))
            self._facts = {}
        yield from self._release(facts_follow=True)
        self._heading_at = 0

    def _release(self, *, facts_follow: bool) -> Iterator[Record]:
        if held := self._held:
            if facts_follow and self._facts.keys() - {"board"} and not (held.dealer or held.vulnerable):
                held, self._facts_follow = _completed(held, self._facts | {"board": ""}), True
                self._facts = {}
            self._held = None
            yield held

    def _with_facts(self, found: Iterable[Found]) -> Iterator[Found]:
        """Facts between two deals go to the later, unless they are nearer to the earlier and it has none."""
        for each in found:
            if isinstance(each, Record) and each.line:
                before = max([self._held.line or 0, *self._held.more_lines]) if self._held else 0
                gap = (
                    each.line - self._facts_to - bool(each.more_lines)
                )  # a diagram may have a seat's name above it
                is_nearer = self._facts_from - before < gap or (self._facts_follow and gap >= 0)
                yield from self._release(facts_follow=is_nearer and "board" not in self._facts)
                self._held, self._facts, self._heading_at = _completed(each, self._facts), {}, 0
                continue
            if isinstance(each, Fault):  # its facts must not pass to the next deal
                yield from self._release(facts_follow=False)
                self._facts, self._heading_at = {}, 0
            yield each

    def _one_line(self, number: int, line: str) -> Iterator[Found]:
        if _OWNERS.fullmatch(digits := line.strip()):
            owned = [sum(1 << 51 - card for card in range(52) if digits[card] == seat) for seat in "0123"]
            yield Record(number, partial(seated, list(map(CardSet, owned))))
        elif _BARRED.fullmatch(line):
            holdings = [(hand.split(" ") + [""] * 3)[:4] for hand in line.split("|")]
            yield from self._assume(Seat.NORTH)
            yield Record(number, partial(four_hands, holdings, self._first or Seat.NORTH))
        elif line.count(".") >= 3:
            yield from self._dotted(number, line)

    def _dotted(self, number: int, line: str) -> Iterator[Found]:
        strings = list(_DEAL_STRING.finditer(line))
        hands = [] if strings else list(_SEATED_HAND.finditer(line))
        if len(hands) > 4:
            hands = [hand for hand in hands if hand[2] != "..."]
        if not strings and (
            len(hands) < 3 or sum(bool(_RANKS_ONLY.fullmatch(hand[2])) for hand in hands) < 2
        ):
            return
        ends = [0, *(each.end() for each in strings or hands[-1:])]
        for place, start in enumerate(each.start() for each in strings or hands[:1]):
            before, after = line[ends[place] : start], line[ends[-1] :] if place == len(ends) - 2 else ""
            facts = bare(after) | bare(before) | bare(take_stated(before, {}))
            if dds := _DDS_HEAD.match(before):
                facts = {"dealer": SEATS[int(dds[1])].letter, "vulnerable": _DDS_VULNERABLE[int(dds[2])]}
            take_stated(f"{before} | {after}", facts)
            if strings:
                yield _completed(Record(number, partial(read_deal_string, strings[place][0])), facts)
                continue
            seats = [SEAT_NAMES[hand[1]] for hand in hands if hand[1]]
            if len(seats) < len(hands):
                usual = Seat.WEST if _GIB_TRICKS.match(after) else Seat.NORTH
                named = hands[0][1] and SEAT_NAMES[hands[0][1]]
                yield from () if named else self._assume(usual)
                seats = list(clockwise(named or self._first or usual))
            yield _completed(Record(number, partial(_dotted_hands, seats, hands)), facts)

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


def _unescaped(line: str) -> str:
    """Other sites put a deal in their address."""
    return unquote(line) if "%20" in line else line


def _completed(record: Record, facts: dict[str, str]) -> Record:
    return record._replace(
        board=record.board or facts.get("board"),
        dealer=record.dealer or facts.get("dealer"),
        vulnerable=record.vulnerable or facts.get("vulnerable"),
    )


def _in_english(hands: list[list[str] | None]) -> tuple[list[list[str] | None], str]:
    """A diagram's hands and, if they need translating and only one reading makes a deal, its language."""
    holdings = [ranks for hand in hands if hand for ranks in hand]
    readings: dict[FourHands, tuple[list[list[str] | None], str]] = {}
    for language, english in (
        translations(holdings) if re.search("[RDVBHWEGN]", "".join(holdings).replace("VOID", "")) else ()
    ):
        ranks = iter(english)
        translated = [hand and [next(ranks) for _ in hand] for hand in hands]
        with suppress(BridgeError):
            readings.setdefault(four_hands(translated), (translated, language))
    return next(iter(readings.values())) if len(readings) == 1 else (hands, "")


def _dotted_hands(seats: list[Seat], hands: list[re.Match[str]]) -> FourHands:
    if any(hand[1] and SEAT_NAMES[hand[1]] is not seat for hand, seat in zip(hands, seats, strict=False)):
        raise BridgeError("the seats named on this line do not run clockwise; name all four")
    if len(set(seats)) < len(seats):
        raise BridgeError("a seat is named twice on this line")
    by_seat = {seat: dotted_holdings(hand[2]) for seat, hand in zip(seats, hands, strict=False)}
    return four_hands(
        [by_seat.get(seat) for seat in SEATS] if len(hands) == len(seats) else [None] * len(hands)
    )
