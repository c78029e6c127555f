"""Board, dealer and vulnerability in ordinary words. The text is in capitals."""

import re

SEAT = "NORTH|EAST|SOUTH|WEST|[NESW]"
_PAIR = r"NORTH(?:\W{1,3}| AND )SOUTH|EAST(?:\W{1,3}| AND )WEST|N[-/&+ ]?S|E[-/&+ ]?W"
_SIDE = rf"{_PAIR}|NONE|NEITHER(?: SIDE)?|NOBODY|NO ONE|BOTH(?: SIDES)?|ALL|LOVE(?: ALL)?|NIL"
_FORMS = [  # a group's name is the fact that it gives; a digit after it only tells the forms apart
    r"\b(?:BOARD|BD)\W{0,3}(?:NO\W{0,2}|NUMBER\W{0,2})?(?P<board>\d{1,9})\b",
    r"^\s*+(?P<board1>\d{1,9})\.\s*$",
    r"^\s*+(?:#|(?:DEAL|HAND) #?)(?P<board2>\d{1,9})\b(?!\.\S)",
    rf"\b(?P<dealer>{SEAT})(?:,? (?:IS |WAS )?(?:THE )?DEALER\b(?!\s*[:=]| (?!{_PAIR})(?:{SEAT})\b)| DEAL[ST]\b)",
    rf"\b(?P<label>{SEAT}) ?\((?:DEALER|DLR|D)\)",
    rf"\b(?:DEALER(?: IS)?|DLR\.?|DEALT BY)[\s:=-]{{1,6}}(?P<dealer1>{SEAT})\b",
    rf"(?<![\w/-])(?P<dealer2>{SEAT}) ?/ ?(?P<vulnerable>{_SIDE}|-)(?![\w/-])",
    rf"\b(?P<vulnerable1>{_SIDE}) (?:(?:IS |ARE |WAS |WERE )?VUL\w*+(?!\s*[:=])|GAME\b)",
    rf"\b(?:VUL\w{{0,10}}+\.?[\s:=-]{{1,6}}|GAME )(?P<vulnerable2>{_SIDE})\b",
    r"\b(?P<vulnerable3>LOVE ALL)\b",
    r"\b(?:DEALER|DLR) ?[:=] ?(?P<dealer3>\w+)",
    r"\bVUL\w{0,10}+ ?[:=] ?(?P<vulnerable4>[\w-]+)",
]
_STATED = re.compile("|".join(_FORMS))
_BARE = re.compile(
    rf"\W*+(?:(?P<board>\d{{1,9}})\W++)?(?P<dealer>{SEAT})[\s,;/|]++(?P<vulnerable>{_SIDE}|-)(?![\w-])"
)
HEADING = re.compile(r"\s*+(?:\W{0,3}(?:BOARD|BD)\W{0,3}\d|(?:DEAL|HAND) #?\d+\s*$|\d+\.\s*$)")


def take_stated(line: str, facts: dict[str, str]) -> str:
    """Add a line's facts to `facts`, and give the line with spaces in their place, so that its columns stay."""

    def take(found: re.Match[str]) -> str:
        given = {name.rstrip("1234"): text for name, text in found.groupdict().items() if text}
        if label := given.pop("label", ""):  # "North (dealer)" also names the hand below it
            given["dealer"] = label
        facts.update(given)
        return label.ljust(len(found[0]))

    return _STATED.sub(take, line)


def bare(text: str) -> dict[str, str]:
    """The facts of a text that begins like "S E-W" or "7 N None"."""
    found = _BARE.match(text)
    return {name: value for name, value in found.groupdict().items() if value} if found else {}
