"""One table's calls, cards and outcome, as BBO writes them in LIN, links and pages."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from bridge.auction import Auction, Call
from bridge.board import Result
from bridge.cards import Card
from bridge.contracts import GRAND, Contract
from bridge.deal import Seat
from bridge.errors import BridgeError, quote
from bridge.formats.pbn.results import ADJUSTED, PASSED_OUT
from bridge.play import CARD_NAMES

CARDS = {name: card for card, name in CARD_NAMES.items()}  # LIN has the suit first
_CALL = re.compile(  # calls may be run together, as in 1Np2c!(Stayman)p; a dash or a ? only fills a place
    r"(?P<call>(?:[1-7](?:NT?|[SHDC])|pass|r?dbl|ap|xx?|[pdr])[!*]?)\s*(?:\((?P<words>(?:[^()]|\([^()]*+\))*+)\))?"
    r"|[\s,?-]+|\{[^}]*+\}|(?P<damage>.+)",
    re.IGNORECASE | re.DOTALL,
)
_CARD = re.compile(r"[SHDC][AKQJT2-9]|[^\s,]{1,2}")
_OUTCOME = re.compile(  # an rs has the double after the declarer, and a page before
    r"(?P<bid>[1-7](?:NT?|[SHDC♠♥♦♣]))(?P<early>X{0,2})(?P<seat>[NESW]?)(?P<late>X{0,2})(?P<over>=|[+-]\d\d?)?"
)


@dataclass
class TableRecord:
    """The text of a table's records. Damage ends the auction or the play there, and costs nothing else."""

    calls: list[Call | str] = field(default_factory=list)  # text that is not a call is left as it is
    cards: list[str] = field(default_factory=list)
    claim: str = ""

    def take(self, tag: str, value: str) -> None:
        """Add one of LIN's mb, an, pc or mc; or ub or up, which take back so many calls or cards."""
        if tag == "pc":
            value = value.upper()
            self.cards += [value] if value in CARDS else _CARD.findall(value.replace("10", "T"))
        elif tag == "mb":
            self.calls += _short_calls(value) if len(value) < 4 else _calls(value)
        elif tag in ("ub", "up"):
            made = self.calls if tag == "ub" else self.cards
            if re.fullmatch(r"\d{1,3}", value) and int(value) <= len(made):
                del made[len(made) - int(value) :]
            else:
                made.append(f"{tag}|{value}")  # which is reported as damage
        elif tag == "mc":
            self.claim = value
        elif self.calls and isinstance(last := self.calls[-1], Call):
            self.calls[-1] = Call(last, explanation=value.replace("\xa0", " "))

    @property
    def played_cards(self) -> str:
        """The value of the PlayedCards tag."""
        return " ".join([card for card in self.cards if card in CARDS])

    def result(self, dealer: Seat, stated: Result) -> Result:
        """Its result. What is `stated` elsewhere fills the gaps, and is a fault where it disagrees."""
        faults = list(stated.faults)
        auction, play, claim = self._auction(dealer, faults), self._play(faults), self._claim(faults)
        if auction and auction.finished and (stated.contract or stated.passed_out):
            listed, bid = stated.contract, auction.contract
            if listed not in (bid, bid and bid.name):
                faults.append(f"the list of results gives {_by(listed)}, but the auction gives {_by(bid)}")
                stated = stated._replace(tricks=None, score=None)
        if claim is not None and stated.tricks not in (None, claim):
            faults.append(f"the list of results gives {stated.tricks} tricks, but the claim is of {claim}")
            stated = stated._replace(score=None)
        if auction and auction.finished:
            stated = stated._replace(contract=auction.contract, passed_out=auction.passed_out)
        return stated._replace(
            auction=auction,
            tricks=stated.tricks if claim is None else claim,
            lead=play[0] if play else stated.lead,
            play=play,
            faults=tuple(faults),
        )

    def _auction(self, dealer: Seat, faults: list[str]) -> Auction | None:
        if not self.calls:
            return None
        with suppress(BridgeError):
            return Auction(self.calls, dealer)
        auction = Auction(dealer=dealer)
        for place, call in enumerate(self.calls, 1):
            try:
                auction = Auction([*auction.calls, call], dealer)
            except BridgeError as error:
                where = "" if isinstance(call, Call) else f"call {place}: "
                faults.append(f"in the auction, {where}{error}")
                break
        return auction if auction.calls else None

    def _play(self, faults: list[str]) -> tuple[Card, ...]:
        sound = next((place for place, card in enumerate(self.cards) if card not in CARDS), len(self.cards))
        if sound < len(self.cards):
            faults.append(f"in the play, trick {sound // 4 + 1}: {quote(self.cards[sound])} is not a card")
        return tuple([CARDS[card] for card in self.cards[:sound]])

    def _claim(self, faults: list[str]) -> int | None:
        if re.fullmatch("0?[0-9]|1[0-3]", self.claim):
            return int(self.claim)
        faults += [f"the claim {quote(self.claim)} is not of 0 to 13 tricks"] if self.claim else []
        return None


def _by(contract: Contract | None) -> str:
    if not contract:
        return "Pass"
    return f"{contract.name} by {contract.declarer.letter}" if contract.declarer else contract.name


def _calls(text: str) -> Iterator[Call | str]:
    with suppress(BridgeError):
        yield Call(text)
        return
    for each in _CALL.finditer(text):
        if word := each["call"]:
            yield word if word.upper().startswith("AP") else Call(word, explanation=each["words"] or "")
        elif each["damage"]:
            yield each["damage"]


@lru_cache(maxsize=512)
def _short_calls(text: str) -> tuple[Call | str, ...]:
    return tuple(_calls(text))


def read_outcome(text: str) -> Result:
    """A result in a word, such as 4SWx-4, 3NxN=, PASS or the adjusted A==."""
    word = "".join(text.upper().replace("\ufe0f", "").split())
    if not word.strip("-?"):
        return Result()
    if PASSED_OUT.fullmatch(word):
        return Result(passed_out=True)
    if ADJUSTED.fullmatch(word):
        return Result(adjusted=text.strip())
    if (found := _OUTCOME.fullmatch(word)) and not (found["early"] and found["late"]):
        contract = Contract(f"{found['bid']}{found['early']}{found['late']} {found['seat']}")
        if not found["over"]:
            return Result(contract=contract)
        if 0 <= (tricks := contract.needs + int(found["over"].replace("=", "0"))) <= GRAND:
            return Result(contract=contract, tricks=tricks)
    return Result(faults=(f"the list of results gives {quote(text)}, which is not a result",))


def as_outcome(contract: Contract, tricks: int | None) -> str:
    """As an rs has it."""
    over = "" if tricks is None else f"{tricks - contract.needs:+}".replace("+0", "=")
    declarer = contract.declarer.letter if contract.declarer else ""
    return f"{contract.level}{contract.strain[0]}{declarer}{'x' * contract.doubled}{over}"
