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
from itertools import islice, pairwise, tee
from typing import NamedTuple
from urllib.parse import unquote

from bridge.deal import SEATS, FourHands, Seat, Vulnerability, clockwise, seated
from bridge.errors import BridgeError, listing, quote
from bridge.formats.bbo import link
from bridge.formats.bbo.page import Page
from bridge.formats.hands.holdings import DASHES, by_owner
from bridge.formats.hands.honours import language_note, translations
from bridge.formats.pbn.games import dotted_holdings, read_deal_string
from bridge.formats.played import with_results
from bridge.formats.prose.cells import DiagramLine, is_auction, parsed, seats_in
from bridge.formats.prose.diagram import NO_LINE, Diagrams, Hands, Placed
from bridge.formats.prose.played import Account
from bridge.formats.prose.stated import SEAT, Fact, bare, take_stated
from bridge.formats.records import Fault, Found, Lines, Note, Record, assumed, four_hands, no_deal

_HAND = r"(?:[\w-]{0,26}+\.){3}[\w-]{0,26}+\.?(?![\w.])"  # in any letters, so that damage is reported
_DEAL_STRING = re.compile(rf"\b[NESW]: ?(?:{_HAND}|-)(?:[ \t]++(?:{_HAND}|-(?![\w-]))){{1,4}}")  # as in PBN
_ANY_HAND = re.compile(rf"(?<![\w.-]){_HAND}")
_ENDS_IN_A_SEAT = re.compile(rf"{SEAT.pattern}\W*$")
_RANKS_ONLY = re.compile(r"[.-]*+[AKQJTX0-9][AKQJTX0-9.-]*+")
_SPACED_HAND = r"(?:[AKQJT0-9-]{0,14}+ ){3}[AKQJT0-9-]{0,14}+"  # Deal's -l, where a void is an empty field
_BARRED = re.compile(r"\|".join([_SPACED_HAND] * 3) + r"\|[AKQJT0-9 -]{13,20}+")
_OWNERS = re.compile("[0-3]{52}")  # Deal's numeric: the seat of each card from the spade ace down
_GIB_TRICKS = re.compile(r": ?[0-9A-F-]{20}")  # after a deal that begins with West
_DDS_HEAD = re.compile(r"\s*PBN ([0-3]) ([0-3]) ")  # the dealer and the vulnerability
_DDS_VULNERABLE = Vulnerability.NONE, Vulnerability.ALL, Vulnerability.NS, Vulnerability.EW
_RULE = re.compile(r"\s*(?:[-=_~─+]{5,}|\|(?=.*---)[-:| ]++)\s*")
_REMARK = r'^#(?!\d)(?=(?:[^.]*+\.){3}).*|\{[^{}"]*\}'  # a hand after #, or anything in braces
_UNREAD = re.compile(rf"{_REMARK}|[*`]|</?(?:P|BR?|PRE|H\d|STRONG)/?>")
_SPACE, _DASH = re.compile(r"[^\S\t ]|&NBSP;"), re.compile(f"[{DASHES}]")
_UNFINISHED = re.compile(r"[a-z]{2} \S+ \S*[a-z,]\s*$")  # a line whose sentence goes on
_FACT_NAMES = {"board": "board number", "dealer": "dealer", "vulnerable": "vulnerability"}
_FIRST_LINES, _SHORT_LINE = 100, 200
_MOST_FACTS = 20  # that wait for a deal
_ONE_SEAT = re.compile(r"(?:NORTH|EAST|SOUTH|WEST) HANDS:\s*$")
_ONE_SEAT_ADVICE = "this seems to be dealer's print of one seat, not deals; use its printpbn or printoneline"


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    """The deals of a text. `first` is the seat of the first hand, where the text does not name it."""
    return _Reader(first).read(lines)


def without_headings(start: str) -> str:
    """The start of a text, less the headings of deals and of auctions, which could pass for those of a table."""
    lines = start.split("\n", _FIRST_LINES)
    for place, (line, below) in enumerate(pairwise([each[:_SHORT_LINE].upper() for each in lines])):
        heads_calls = not SEAT.sub("", line).strip(" |\t") and is_auction(below)
        if heads_calls or (" " in line and not re.search(r"\w", take_stated(0, line)[0].replace("\t", "_"))):
            lines[place] = ""
    return "\n".join(lines)


class _Entry(NamedTuple):
    text: str  # as typed
    tidied: str
    facts: list[Fact]
    line: DiagramLine | None  # None if it is empty


def _entries(lines: Lines) -> Iterator[tuple[_Entry, DiagramLine]]:
    """Each line but rules, with the next if that holds only seats, and heads neither an auction nor other cards."""

    def entries() -> Iterator[_Entry]:
        before = ""
        for number, text in lines:
            tidied = _UNREAD.sub("", (unquote(text) if re.search("%[23]\\w", text) else text).upper())
            tidied = _DASH.sub("-", _SPACE.sub(" ", tidied))
            if (
                tidied.count(".") >= 9 and len(dotted := _row(tidied)) >= 3
            ):  # a whole deal, and no part of a diagram
                yield _Entry(text, tidied, [], DiagramLine(number, [], [[hand[0]] for hand in dotted], []))
                before = ""
                continue
            goes_on = _UNFINISHED.search(before[-80:]) and (text.lstrip()[:1].islower() or "." in text)
            rest, facts = take_stated(number, tidied, is_prose=bool(goes_on))
            before = "" if rest != tidied else text
            if not _RULE.fullmatch(tidied):
                line = parsed(number, rest) if tidied.strip() else None
                if line and _values(facts, "board") and not (line.cells or line.hands):
                    line = line._replace(has_words=True)  # a seat in a board's heading may be its dealer
                yield _Entry(text, tidied, facts, line)

    current, ahead = tee(entries())
    window = list(islice(ahead, 3))
    for entry in current:
        window = [*window[1:], *islice(ahead, 1)]
        below, after, *_ = [each.line for each in window if each.line] + [NO_LINE] * 2
        is_apart = bool(window) and not window[0].line
        heads_more = after.has_calls or (is_apart and (after.cells or after.hands))
        yield (
            entry,
            NO_LINE
            if below.cells or below.hands or below.has_words or below.has_calls or heads_more
            else below,
        )


class _Reader:
    def __init__(self, first: Seat | None) -> None:
        self._first, self._diagrams, self._page = first, Diagrams(), Page()
        self._facts: list[Fact] = []  # that no deal has yet
        self._held: Record | None = None  # the last deal, in case its facts come after it
        self._its_facts: list[Fact] = []
        self._facts_follow = False  # whether this text has put facts after a deal
        self._account, self._next_account = (
            Account(),
            Account(),
        )  # of the held deal's play, and the next deal's
        self._play_comes_first = False  # whether this text has told of a deal's play before its cards
        self._boards: set[str] = set()  # that have had a deal, which a later heading may only discuss

    def read(self, lines: Lines) -> Iterator[Found]:
        entries = _entries(lines)
        for entry, below in entries:
            is_early = not self._held or self._play_comes_first or _values(self._facts, "board")
            (self._next_account if is_early else self._account).take(entry.text)
            if not (line := entry.line):
                yield from self._placed(self._diagrams.feed(None, below))
            elif _ONE_SEAT.match(entry.tidied):
                yield Fault(
                    line.number, _ONE_SEAT_ADVICE, [each.line.number for each, _ in entries if each.line]
                )
            elif found := list(self._one_line(line.number, entry.text, entry.tidied, below)):
                yield from self._placed(self._diagrams.close())
                yield from self._with_facts(found)
            elif (
                self._held
                and self._held.line == line.number - 1
                and (after := bare(line.number, entry.tidied))
            ):
                self._its_facts += after  # as BEN writes them
                self._account.take_calls(entry.text, _values(after, "dealer")[0])
            else:
                board = _values(entry.facts, "board")
                if board and not (line.cells or line.hands):
                    yield from self._placed(self._diagrams.close())
                    yield from () if board == _values(self._facts, "board") else self._end_board()
                self._facts = list({fact[1:]: fact for fact in self._facts + entry.facts}.values())[
                    -_MOST_FACTS:
                ]
                yield from self._placed(self._diagrams.feed(line, below))
        yield from self._placed(self._diagrams.close())
        yield from self._end_board(is_last=True)

    def _end_board(self, *, is_last: bool = False) -> Iterator[Found]:
        """End a board, at a heading or the text's end. Unused facts are those of the deal before, if of any."""
        if heading := next((fact for fact in self._facts if fact.name == "board" and fact.value), None):
            yield from () if heading.value in self._boards else [no_deal(heading.line, int(heading.value))]
            self._facts = []
        yield from self._release(facts_follow=is_last or not self._has_conditions())

    def _has_conditions(self) -> bool:
        own = self._held and (self._held.dealer or self._held.vulnerable)
        return bool(own) or any(fact.value and fact.name != "board" for fact in self._its_facts)

    def _release(self, *, facts_follow: bool) -> Iterator[Found]:
        """The held deal with its facts, after a note on each that is in doubt."""
        if not (held := self._held):
            return
        facts, self._held, self._its_facts = self._its_facts, None, []
        if facts_follow:
            self._facts_follow |= any(fact.value for fact in self._facts)
            facts, self._facts = facts + self._facts, []
        agreed = {}
        for name, title in _FACT_NAMES.items():
            values, seen = _values(facts, name), [fact.line for fact in facts if fact.name == name]
            if len(values) == 1:
                agreed[name] = values[0]
            elif values:
                both = listing(map(quote, values))
                yield Note(f"the {title} is given as {both}, so it is left out", seen[-1])
            elif seen and not getattr(held, name):
                yield Note(f"this may give the {title}, but not in a heading that is understood", seen[-1])
        self._boards.update(_values(facts, "board"))
        held = held._replace(  # a link's own facts win
            board=held.board or agreed.get("board"),
            dealer=held.dealer or agreed.get("dealer"),
            vulnerable=held.vulnerable or agreed.get("vulnerable"),
        )
        yield held if held.pbn else with_results(held, self._account.results())

    def _with_facts(self, found: Iterable[Found | list[Fact]]) -> Iterator[Found]:
        """The deals with their facts. Those between two go to the later, unless nearer to an earlier with none."""
        for each in found:
            if isinstance(each, list):  # from the line of the deal just given
                self._its_facts += each
            elif isinstance(each, Record | Fault) and each.line:
                last = max([each.line, *each.more_lines])
                later = [fact for fact in self._facts if fact.line > last]
                self._facts = [fact for fact in self._facts if fact.line <= last]
                is_nearer = False
                if self._held and (stated := [fact.line for fact in self._facts if fact.value]):
                    # A seat's name above a diagram does not count as part of the gap.
                    gap = each.line - max(stated) - bool(each.more_lines)
                    is_nearer = min(stated) - max([self._held.line or 0, *self._held.more_lines]) < gap
                    is_nearer |= self._facts_follow and gap >= 0
                is_taken = self._has_conditions() or _values(self._facts, "board")
                yield from self._release(facts_follow=is_nearer and not is_taken)
                if isinstance(each, Record):
                    self._held, self._its_facts = each, self._facts
                    self._play_comes_first |= bool(self._next_account) and not _values(self._facts, "board")
                    self._account, self._next_account = self._next_account, Account()
                else:  # its facts must not pass to the next deal
                    yield each
                self._facts = later
            else:
                yield each

    def _one_line(
        self, number: int, text: str, line: str, below: DiagramLine
    ) -> Iterator[Found | list[Fact]]:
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
            yield from self._dotted(number, line, below)

    def _dotted(self, number: int, line: str, below: DiagramLine) -> Iterator[Found | list[Fact]]:
        """The deals of a line with dots: any number of PBN's deal strings, or else one row of hands."""
        if strings := list(_DEAL_STRING.finditer(line)):
            for previous, each in zip([None, *strings], strings, strict=False):
                before = line[previous.end() if previous else 0 : each.start()]
                yield Record(number, partial(read_deal_string, each[0]))
                yield _facts_beside(number, before, line[each.end() :] if each is strings[-1] else "")
            return
        if len(found := _row(line)) < 3:
            return
        hands = [each[0] for each in found]
        starts, ends = [0, *(each.end() for each in found)], [*(each.start() for each in found), len(line)]
        gaps = [line[start:end] for start, end in zip(starts, ends, strict=True)]
        opening = take_stated(number, gaps[0])[0]
        named = [seats_in(gap) for gap in (opening, *gaps[1:])]
        names = self._diagrams.names([NO_LINE], len(hands), below)
        seats = names.seats
        if all(named[:-1]):
            seats = [each[-1] for each in named[:-1]]
        elif all(named[1:]):
            seats = [each[0] for each in named[1:]]
        elif len(named[0]) == len(hands) or len(named[-1]) == len(hands):  # listed before or after them all
            seats = max(named, key=len)
        elif not seats:
            usual = Seat.WEST if _GIB_TRICKS.match(gaps[-1]) else Seat.NORTH
            first = named[0][-1] if _ENDS_IN_A_SEAT.search(opening[-40:]) else None
            yield from () if first else self._assume(usual)
            seats = list(clockwise(first or self._first or usual))
            others = zip(named[1:-1], seats[1:], strict=False)
            is_trailed = not first and SEAT.fullmatch(gaps[-1].strip(" ()[]."))
            if (
                names.is_unknown_row
                or is_trailed
                or any(each not in ([], [first and seat]) for each, seat in others)
            ):
                yield Fault(number, "the seats of these hands are not clear; name each before its hand")
                return
        yield Record(number, partial(_dotted_hands, seats, hands))
        yield _facts_beside(number, gaps[0], gaps[-1])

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


def _row(line: str) -> list[re.Match[str]]:
    """The dotted hands of a line, damaged ones too, if two are sound."""
    found = list(_ANY_HAND.finditer(line))
    found = [each for each in found if each[0] != "..." or len(found) <= 4]
    return found if sum(bool(_RANKS_ONLY.fullmatch(each[0])) for each in found) >= 2 else []


def _values(facts: list[Fact], name: str) -> list[str]:
    return list(dict.fromkeys(fact.value for fact in facts if fact.name == name and fact.value))


def _facts_beside(number: int, before: str, after: str) -> list[Fact]:
    """The facts on a deal's own line: in words, or bare ones such as "7 N None"."""
    if dds := _DDS_HEAD.match(before):
        dealer, vulnerable = SEATS[int(dds[1])].letter, _DDS_VULNERABLE[int(dds[2])]
        return [Fact(number, "dealer", dealer), Fact(number, "vulnerable", vulnerable)]
    taken = [take_stated(number, text) for text in (before, after)]
    return [fact for rest, facts in taken for fact in facts + bare(number, rest)]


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


def _dotted_hands(seats: list[Seat], hands: list[str]) -> FourHands:
    if len(set(seats)) < len(seats):
        raise BridgeError("a seat is named twice on this line")
    by_seat = dict(zip(seats, map(dotted_holdings, hands), strict=False))
    return four_hands(list(map(by_seat.get, SEATS)) if len(hands) == len(seats) else [None] * len(hands))
