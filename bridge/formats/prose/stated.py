"""Board, dealer and vulnerability in ordinary words. The text is in capitals."""

import re

SEAT = "NORTH|EAST|SOUTH|WEST|[NESW]"
_PAIR = r"NORTH(?:\W{1,3}| AND )SOUTH|EAST(?:\W{1,3}| AND )WEST|N[-/&+ ]?S|E[-/&+ ]?W"
_SIDE = rf"{_PAIR}|NONE|NEITHER(?: SIDE)?|NOBODY|NO ONE|BOTH(?: SIDES)?|ALL|LOVE(?: ALL)?|NIL"
_NO_SEAT_FOLLOWS = rf"(?!\s*[:=]| (?!{_PAIR})(?:{SEAT})\b)"  # in WEST DEALER SOUTH, it is South who deals
_IS_DEALER = rf",? (?:IS |WAS )?(?:THE )?DEALER\b{_NO_SEAT_FOLLOWS}| DEAL[ST]\b"
_IS_VULNERABLE = r"(?:IS |ARE |WAS |WERE )?VUL\w*+(?!\s*[:=])|GAME\b"
_FORMS = [  # a group's name is the fact that it gives; a digit after it only tells the forms apart
    r"\b(?:BOARD|BD)\W{0,3}(?:NO\W{0,2}|NUMBER\W{0,2})?(?P<board>\d{1,9})\b",  # BOARD NO. 7
    r"^\s*+(?P<board1>\d{1,9})\.\s*$",  # 7.
    r"^\s*+(?:#|(?:DEAL|HAND) #?)(?P<board2>\d{1,9})\b(?!\.\S)",  # #7, or DEAL 7
    rf"\b(?P<dealer>{SEAT})(?:{_IS_DEALER})",  # WEST IS THE DEALER, or WEST DEALS
    rf"\b(?P<label>{SEAT}) ?\((?:DEALER|DLR|D)\)",  # WEST (D)
    rf"\b(?:DEALER(?: IS)?|DLR\.?|DEALT BY)[\s:=-]{{1,6}}(?P<dealer1>{SEAT})\b",  # DEALER: WEST
    rf"(?<![\w/-])(?P<dealer2>{SEAT}) ?/ ?(?P<vulnerable>{_SIDE}|-)(?![\w/-])",  # W/BOTH
    rf"\b(?P<vulnerable1>{_SIDE}) (?:{_IS_VULNERABLE})",  # N-S ARE VULNERABLE, or N-S GAME
    rf"\b(?:VUL\w{{0,10}}+\.?[\s:=-]{{1,6}}|GAME )(?P<vulnerable2>{_SIDE})\b",  # VUL: N-S, or GAME ALL
    r"\b(?P<vulnerable3>LOVE ALL)\b",
    r"\b(?:DEALER|DLR) ?[:=] ?(?P<dealer3>\w+)",  # DEALER: ZUID, taken so that it can be reported
    r"\bVUL\w{0,10}+ ?[:=] ?(?P<vulnerable4>[\w-]+)",  # VUL: RED, likewise
]
_STATED = re.compile("|".join(_FORMS))
_NUMBER = r"(?P<board>\d{1,9})\W++"
_BARE = re.compile(rf"\W*+(?:{_NUMBER})?(?P<dealer>{SEAT})[\s,;/|]++(?P<vulnerable>{_SIDE}|-)(?![\w-])")
HEADING = re.compile(r"\s*+(?:\W{0,3}(?:BOARD|BD)\W{0,3}\d|(?:DEAL|HAND) #?\d+\s*$|\d+\.\s*$)")  # of a board
Facts = dict[str, str]  # any of "board", "dealer" and "vulnerable"


def take_stated(line: str, facts: Facts) -> str:
    """The line with spaces in place of its facts, so that its columns stay. They are added to `facts`.

    >>> take_stated("W/BOTH  ♠ AJ9", facts := {}), facts
    ('        ♠ AJ9', {'dealer': 'W', 'vulnerable': 'BOTH'})
    """

    def take(found: re.Match[str]) -> str:
        given = {name.rstrip("1234"): text for name, text in found.groupdict().items() if text}
        if label := given.pop("label", ""):  # "North (dealer)" also names the hand below it
            given["dealer"] = label
        facts.update(given)
        return label.ljust(len(found[0]))

    return _STATED.sub(take, line)


def bare(text: str) -> Facts:
    """The facts of a text that begins like "S E-W" or "7 N None"."""
    found = _BARE.match(text)
    return {name: value for name, value in found.groupdict().items() if value} if found else {}
