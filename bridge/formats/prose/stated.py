"""Seats, and a deal's facts (board, dealer and vulnerability), in ordinary words.

A fact counts only in a *heading*: a line in which each fact is a clause of its own, with at most a short title beside
them. In any other line it is a mere mention, which may be about another deal.
"""

import re
from typing import NamedTuple

from bridge.deal import SEATS, read_vulnerable

_SEAT_WORDS = (
    "NORTH|NOORD|NORTE|NORD|NORR|PÓŁNOC|N",
    "EAST|L?ESTE|EST|[OÖØ]ST|OOST|WSCHÓD|E",
    "SOUTH|S[UÜY]D|ZUID|SU[RL]|POŁUDNIE|[SZ]",
    "WEST|O[UV]EST|OESTE|V[EÄ]ST|ZACHÓD|W",
)
_SEAT = "|".join(_SEAT_WORDS)
SEAT = re.compile(rf"(?<![\w/'’-])(?:{_SEAT})(?![\w/'’-])")
_SIDES = {
    "NS": rf"(?:{_SEAT_WORDS[0]})(?: ?[-/&+] ?| AND | ?)(?:{_SEAT_WORDS[2]})",
    "EW": rf"(?:{_SEAT_WORDS[1]}|[OÖØ])(?: ?[-/&+] ?| AND | ?)(?:{_SEAT_WORDS[3]}|[OV])",
    "None": "NONE|NEITHER(?: SIDE)?|NOBODY|NO[ -]ONE|LOVE(?: ALL)?|NIL|PERSONNE|NIEMAND|KEINER|NESSUNO|NADIE|INGEN",
    "All": "BOTH(?: SIDES)?|EVERYONE|ALL(?:EN?|A)?|TOUS|BEIDE|TUTTI|TODOS",
}
_SIDE = rf"(?:{'|'.join(_SIDES.values())})\b"
_BOARD = r"(?:BOARD|BD|DONNE|SPEL|SPILL?|BRICKA|ROZDANIE)[\W_]{0,3}(?:(?:N[OR]?|NUM|NUMBER)\W{0,3})?"
_DEALER = r"(?:DEALER|DLR|DONNEUR|GE[VB]ER|TEILER|DADOR|MAZZIERE|GIV(?:ER|ARE)|ROZDA\w+)\b"
_VUL = r"(?:VUL(?:N\w*+)?|KWETSBAAR\w*+|GEFAHR|[ZS]ON[AE])\b"
_IS, _THEN = r"(?: (?:IS|ARE|WAS|WERE|IN|EN))?", r"(?: ?[,;/·-] ?)"
_FORMS = [  # a group's name is the fact that it gives; a digit after it only tells the forms apart
    rf"\b{_BOARD}(?P<board>\d{{1,9}})\b",  # BOARD NO. 7
    r"^[\s#]*+BOARD (?P<board3>)(?!\d+\b)[A-Z]*+\d\w*+",  # BOARD 7A: seen, to be reported
    r"^\s*+(?P<board1>\d{1,9})\.\s*$",  # 7.
    r"^[\s#]*(?:#|(?:DEAL|HAND) #?)(?P<board2>\d{1,9})\b(?!\.\S)",  # #7, or DEAL 7
    rf"\b(?P<label>{_SEAT}) ?\((?:{_DEALER}|D)\)",  # WEST (D)
    rf"\b(?P<dealer>{_SEAT})(?:,?{_IS}(?: THE)? {_DEALER}(?!\s*[:=]| (?!{_SIDE})(?:{_SEAT})\b)| DEAL[ST]\b)",
    rf"\b(?:{_DEALER}{_IS}|DEALT BY)[\s.:=|-]{{1,9}}(?P<dealer1>{_SEAT})\b"  # DEALER: WEST
    rf"(?:{_THEN}(?P<vulnerable>{_SIDE})(?! \w))?",
    rf"(?<![\w/-])(?P<dealer2>{_SEAT}|O)(?:{_THEN}|(?<=\d .) )(?P<vulnerable1>{_SIDE}|-(?!\S))(?: {_VUL})?",  # W/ALL
    rf"(?<=\d)[ \t]++(?P<dealer5>{_SEAT})[ \t]++(?P<vulnerable7>{_SIDE})(?: {_VUL})?",  # after a board: SOUTH  BOTH
    rf"\b(?P<vulnerable2>{_SIDE}){_IS} (?:{_VUL}(?!\s*[:=])|GAME\b)",  # N-S ARE VULNERABLE, or N-S GAME
    rf"\b(?:{_VUL}[\s.:=|-]{{1,9}}|GAME )(?P<vulnerable3>{_SIDE})",  # VUL: N-S, or GAME ALL
    r"\b(?P<vulnerable4>LOVE ALL)\b",
    rf"\b{_DEALER}(?: ?[:=] ?(?P<dealer3>\w+)|(?P<dealer4>))",  # DEALER: ITÄ, or the word alone: seen, to be reported
    rf"\b{_VUL}(?: ?[:=] ?(?P<vulnerable5>[\w-]+)|(?P<vulnerable6>))",
]
_STATED = re.compile("|".join(_FORMS))
_BARE = re.compile(
    rf"\W*+(?:(?P<board>\d{{1,9}})\W++)?(?P<dealer>{_SEAT})[\s,;/|]++(?P<vulnerable>{_SIDE}|-(?!\w))"
)
_FILLER = (
    rf"{_SEAT}|[SHDC]?[AKQJTX]+|WITH|AND|OF|IMPS?|MPS?|MATCHPOINTS|PAIRS|TEAMS|OPEN|CLOSED|ROOM|RUBBER|BRIDGE"
)
_WORD = re.compile(rf"(?<!\S)[^\w\s\0]*+(?!(?:{_FILLER})\b)[^\W\d]{{2,}}\b")
_FACT = "\0"  # marks where one stood
_LONGEST_TITLE = 5  # words


class Fact(NamedTuple):
    line: int
    name: str  # "board", "dealer" or "vulnerable"
    value: str  # empty for a mere mention


def seat_of(word: str) -> int | None:
    """The place from North of the seat that a word in capitals names."""
    return next((place for place, words in enumerate(_SEAT_WORDS) if re.fullmatch(words, word)), None)


def take_stated(number: int, line: str, *, is_prose: bool = False) -> tuple[str, list[Fact]]:
    """A line in capitals with spaces in place of a heading's facts, so that its columns stay; and the facts.

    >>> take_stated(1, "W/BOTH  ♠ AJ9")
    ('        ♠ AJ9', [Fact(line=1, name='dealer', value='W'), Fact(line=1, name='vulnerable', value='All')])
    """
    facts = [fact for found in _STATED.finditer(line) for fact in _facts(number, found)]
    if facts and (is_prose or not _is_heading(_STATED.sub(f" {_FACT} ", line))):
        return line, [fact._replace(value="") for fact in facts]
    return _STATED.sub(
        lambda found: (found["label"] or "").ljust(len(found[0])), line
    ) if facts else line, facts


def bare(number: int, text: str) -> list[Fact]:
    """The facts of a text that begins like "S E-W" or "7 N None"."""
    return _facts(number, found) if (found := _BARE.match(text)) else []


def _is_heading(marked: str) -> bool:
    for part in re.split(r"(?<=[.!?]) |(?<=\0 ):|(?<=[^\s\0]) {3,}|\t|\|", marked):
        clauses = re.split(r"[,;:·•&?()\[\]]| [-/] |(?<=[^\s\0])  (?!\0)", part)
        words = [len(_WORD.findall(clause)) for clause in clauses]
        if any(count and _FACT in clause for count, clause in zip(words, clauses, strict=True)):
            return False
        is_sentence = part.rstrip().endswith((".", "!", "?", ","))
        is_afterword = _FACT not in part and marked.lstrip("# ").startswith(_FACT)
        if not is_afterword and sum(words) > (0 if is_sentence and _FACT in part else _LONGEST_TITLE):
            return False
    return True


def _facts(number: int, found: re.Match[str]) -> list[Fact]:
    facts = []
    for group, text in found.groupdict().items():
        if text is not None:
            name = "dealer" if group == "label" else group.rstrip("1234567")
            if name == "dealer" and (place := seat_of(text)) is not None:
                text = SEATS[place].letter
            elif name == "vulnerable":
                sides = (side for side, words in _SIDES.items() if re.fullmatch(words, text))
                text = str(next(sides, None) or read_vulnerable(text) or text)
            facts.append(Fact(number, name, text))
    return facts
