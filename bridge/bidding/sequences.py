"""How a book writes the calls so far, and the letters that stand for suits in it.

A sequence starts at the opening bid. It has all of one side's calls, and in brackets the other side's but for passes.

>>> sequence_of(Auction("P 1H 1S X P"))
('1H', '(1S)', 'X')
>>> [sequence for sequence, _ in spelt_out("1M 2M")]
[('1S', '2S'), ('1H', '2H')]
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from bridge.auction import CALLS, PASS, Auction, Call
from bridge.cards import SUITS

Calls = tuple[str, ...]  # a sequence
Letters = Mapping[str, str]  # the suit that each stands for, as S, H, D or C
ANY_START = "..."  # in place of all the calls before a Blackwood 4NT
TRUMPS = "T"
_LOWER = "w"  # a suit below the one that the first letter stands for
_ALL = "SHDC"
_CHOICES = {"M": "SH", "m": "DC", **dict.fromkeys(("x", "y", "z", _LOWER, TRUMPS), _ALL)}
_FOLLOWS = {  # letters that follow from another: its name, and a suit for each of its choices
    "O": ("M", "HS"),  # the other major
    "o": ("m", "CD"),  # the other minor
    "b": ("M", "HD"),  # the suit below the major, as in a transfer
}
LETTERS = "".join([*_CHOICES, *_FOLLOWS])
_PLURALS = {suit.letter: suit.plural for suit in SUITS}
_IN_CALL = re.compile(rf"(?<=[1-7-])[{LETTERS}]\b")
_IN_CONDITION = re.compile(rf"(?<![\w-])(?<![\dx]=)[{LETTERS}](?![\w-]|=[\dx]+=)")  # not the x of a shape
_RELATIVE = re.compile(r"(next|jump|stop)-(NT|[SHDC])")


def sequence_of(auction: Auction) -> Calls:
    """As the side whose turn it is would write it."""
    found, ours = list[str](), len(auction.calls) % 2
    for place, call in enumerate(auction.calls):
        if place % 2 != ours:
            if call != PASS:
                found.append(f"({call})")
        elif found or call != PASS:
            found.append(str(call))
    return tuple(found)


@lru_cache(maxsize=64)
def auction_of(sequence: Calls) -> Auction:
    """The shortest auction with this sequence, up to our next turn. An illegal one is refused."""
    calls, was_ours = list[str](), False
    for word in sequence:
        is_ours = word[0] != "("
        calls += [PASS] * (bool(calls) and is_ours == was_ours) + [word.strip("()")]
        was_ours = is_ours
    return Auction(calls + [PASS] * was_ours)


def spelt_out(pattern: str) -> Iterator[tuple[Calls, Letters]]:
    """Each sequence that a pattern stands for, legal or not."""
    words = re.sub(r"-(?=[\d(]|(?:P|Pass|XX?)\b)", " ", pattern).split()
    for letters in choices(words, {}):
        found: list[str] = []
        for word in words:
            is_theirs = word[0] + word[-1] == "()"
            call = (
                word if word == ANY_START else call_after(found, word[1:-1] if is_theirs else word, letters)
            )
            found.append(f"({call})" if is_theirs else str(call))
        yield tuple(found), letters


def call_after(sequence: Sequence[str], word: str, letters: Letters) -> Call | None:
    """The call that a word stands for, or None if it would be above 7NT.

    next-S is the cheapest bid in spades, and jump-S is one higher. stop-S is next-S, or a pass if we are in spades.
    """
    word = _IN_CALL.sub(lambda found: letters.get(found[0], found[0]), word)
    if not (relative := _RELATIVE.fullmatch(word)):
        return Call(word)
    manner, strain = relative.groups()
    last = next((each for each in reversed(sequence) if each.strip("(")[0].isdigit()), "XX")
    if manner == "stop" and last[1:] == strain:
        return PASS
    bids = [call for call in CALLS[Call(last.strip("()")).number + 1 :] if call[1:] == strain]
    return next(iter(bids[manner == "jump" :]), None)


def choices(words: Sequence[str], known: Letters) -> Iterator[Letters]:
    """Each way to give suits to the new letters in some calls, the highest first. No two share a suit, but for T."""
    named = [_FOLLOWS.get(letter, (letter,))[0] for word in words for letter in _IN_CALL.findall(word)]
    new = [letter for letter in dict.fromkeys(named) if letter not in known]
    for suits in product(*(_CHOICES[letter] for letter in new)):
        letters = {**known, **dict(zip(new, suits, strict=True))}
        own = {letter: suit for letter, suit in letters.items() if letter in _CHOICES and letter != TRUMPS}
        taken = list(own.values())
        if len(set(taken)) == len(taken) and (
            _LOWER not in own or _ALL.index(own[_LOWER]) > _ALL.index(taken[0])
        ):
            yield letters | {
                letter: suits[_CHOICES[first].index(letters[first])]
                for letter, (first, suits) in _FOLLOWS.items()
                if first in letters
            }


def in_condition(text: str, letters: Letters) -> str:
    return _IN_CONDITION.sub(lambda found: _PLURALS.get(letters.get(found[0], ""), found[0]), text)


def blackwood_suit(before: Calls, agreed: str | None) -> str | None:
    """The trumps for our 4NT after these calls, or None if it does not ask for aces.

    They are the suit that the book has `agreed`; or one that we have both bid, a major for choice; or our last.
    """
    if agreed:
        return agreed
    named, theirs, turn = list[tuple[int, str]](), set[str](), 0
    for word in before:
        strain = word.strip("()")[1:] if word.strip("(")[0].isdigit() else None
        if word[0] != "(":
            named += [(turn % 2, strain)] if strain and strain not in theirs else []
            turn += 1
        elif strain and strain != "NT" and all(strain != each for _, each in named):
            theirs.add(strain)
    if not named or named[-1][1] == "NT":
        return None
    raised = [suit for at, (who, suit) in enumerate(named) if suit != "NT" and (1 - who, suit) in named[:at]]
    if raised:
        return next((suit for suit in raised if suit in _CHOICES["M"]), raised[0])
    is_crowded = any(word.startswith("(4") for word in before)  # then 4NT offers a choice of suits
    return None if is_crowded else named[-1][1]
