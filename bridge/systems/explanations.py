"""A call explained as a player would explain it: its name, what it shows and whether it is forcing."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bridge.auction import PASS, Call
from bridge.conditions.tree import implies, meeting
from bridge.conditions.words import branch_in_words, gist_in_words, unmet_in_words
from bridge.errors import printable
from bridge.systems.agreements import Agreements
from bridge.systems.entries import Force
from bridge.systems.following import force_of
from bridge.systems.positions import named
from bridge.systems.rules import ANY, Hands, Rule

_FORCES = {
    Force.ROUND: "forcing",
    Force.REBID: "forcing, and promises another bid",
    Force.GAME: "forcing to game",
}


_BRIEFLY = (  # as on a convention card
    (r"\b0 to (\d)", r"at most \1"),
    (r"(\d) to (\d)", r"\1-\2"),
    (r"(\d) or more\b", r"\1+"),
    (r"exactly (\d) ([a-z ]+?)s?, or exactly (\d) \2s", r"\1 or \3 \2s"),
    (r"\((\d or \d [a-z ]+)\)", r"\1"),
    (r"exactly (?=\d+ (?:ace|king|key|HCP))", ""),
    (r"((?:^|\()[^,()]*), and\b", r"\1 and"),
    (r"(?:^|(?<=, or ))\(((?:(?! or )[^,()])*)\)(?=, or |$)", r"\1"),  # the commas already part the choices
)


class Meaning(NamedTuple):
    """Any part may be empty."""

    name: str
    shows: str
    force: str

    def __str__(self) -> str:
        """Such as "Transfer: 5 or more hearts; forcing"."""
        return "; ".join(filter(None, [": ".join(filter(None, [self.name, self.shows])), self.force]))


def meaning(agreements: Agreements, call: Call) -> Meaning:
    """What the caller's partner takes a call to mean: its first rule, to which any others are exceptions."""
    rules = agreements.rules_for(call)
    if not rules or (call == PASS and len({rule.purpose for rule in rules}) > 1):
        return Meaning("", "", _force(agreements, call))
    first = rules[0].hands
    is_sure = all(implies(rule.hands.condition, first.condition) for rule in rules[1:] if rule.entry)
    shows = f"{'' if is_sure else 'usually '}{_gist(first)}" if first.read else ""
    return Meaning(printable(rules[0].purpose), shows, _force(agreements, call))


@lru_cache(maxsize=4096)
def _gist(hands: Hands) -> str:
    return _briefly(gist_in_words(hands.text, hands.condition))


def _briefly(words: str) -> str:
    for long, short in _BRIEFLY:
        words = re.sub(long, short, words)
    return words


def branch_met(rule: Rule, hand: int) -> str:
    """In words, the branch of a rule that a hand meets; or nothing, if the rule is for any hand."""
    met = next((each for each in (rule.shows, rule.condition) if each and _fits(each, hand)), ANY)
    return _briefly(branch_in_words(met.text, met.condition, np.array([hand], np.uint64))) if met.read else ""


def _force(agreements: Agreements, call: Call) -> str:
    """Nobody calls a double forcing, or the answer to a question."""
    position, rule = agreements.position, next(iter(agreements.rules_for(call)), None)
    if not call.level or (position.is_asked and rule and not rule.shows):
        return ""
    force = force_of(position, call, rule)
    if position.is_game_forced and force is None and not call.is_game:
        force = Force.ROUND
    return _FORCES.get(force or Force.NONE, "")


def objection(agreements: Agreements, call: Call, duty: Rule | None, hand: int) -> str:
    """The agreement that a forbidden call breaks. `duty` is the rule that obliges the hand to make another."""
    rules, lacks = agreements.rules_for(call), ""
    if rules and not any(_fits(rule.hands, hand) for rule in rules):
        first = rules[0].hands
        unmet = unmet_in_words(first.text, first.condition, np.array([hand], np.uint64))
        lacks = f"{'' if call.level else 'a '}{named(call, '')} shows {_briefly(unmet)}"
    if call == PASS and (force := agreements.position.force):
        return f"{force}, and {lacks}" if lacks else force
    if duty and duty.call and not lacks:
        return f"the system's call with this hand is {'' if duty.call.level else 'a '}{named(duty.call, duty.purpose)}"
    return (
        lacks
        or f"the system {'keeps that call for other hands' if rules else 'has no use for that call here'}"
    )


def _fits(hands: Hands, hand: int) -> bool:
    return bool(meeting(hands.condition, np.array([hand], np.uint64))[0])
