"""Every reader's input passes through here, so that no hand in it can go unmentioned.

A reader accounts for a line by making a deal of it, by reporting it, or by calling it an aside. Whatever looks like a
hand on any other line is a fault, unless a board nearby has those cards. So is a further hand on a deal's own line.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from bridge.deal import FourHands
from bridge.formats.found import Fault, Lines
from bridge.formats.hands.sightings import Sighting, all_hands, plain_hands

_AT_ONCE = 300  # lines
_ONE_DEAL = 84  # characters; a line no longer than this has no room for a fifth hand
_SHORT_TAG = 21  # nor has a tag no longer than this for one
_ONE_LAYOUT = 15  # lines; as a diagram is one fault, not four


class Audit:
    def __init__(self) -> None:
        self._lines: list[tuple[int, str]] = []
        self._dealt: dict[
            int, str
        ] = {}  # lines that became deals, each with a dotted hand if it has all four
        self._partial: set[int] = set()  # those that are all of a deal with an unknown hand
        self._excused: set[int] = set()  # lines that were reported, or are asides
        self._hands: set[int] = set()
        self._earlier_hands: set[int] = set()

    def watch(self, lines: Lines) -> Lines:
        for entry in lines:
            if len(entry[1]) > _SHORT_TAG or not entry[1].endswith('"]'):  # which is most lines of PBN
                self._lines.append(entry)
            yield entry

    def excuse(self, lines: Iterable[int]) -> None:
        self._excused.update(lines)

    def dealt(self, lines: Sequence[int], hands: FourHands) -> None:
        known = [hand for hand in hands if hand is not None]
        self._dealt.update(dict.fromkeys(lines, known[0].dotted if len(known) == 4 else "none"))
        self._partial.update(lines if len(known) < 4 and len(lines) == 1 else ())
        self._hands.update([hand.bits ^ hand.small for hand in known])

    def faults(self, before: int | None = None) -> list[Fault]:
        """Those before a line, where the reader has finished, once enough lines wait; or at the end, all."""
        if before and len(self._lines) < _AT_ONCE:
            return []
        end = bisect_left(self._lines, (before, "")) if before else len(self._lines)
        if before and end < len(self._lines) // 2:  # a reader that holds a whole document is far behind
            return []
        lines = [entry for entry in self._lines[:end] if entry[0] not in self._excused]
        unread = [entry for entry in lines if entry[0] not in self._dealt]
        doubtful = [  # a short line that holds a hand of its own deal needs no search
            (line, text)
            for line, text in lines
            if line in self._dealt and (len(text) > _ONE_DEAL or self._dealt[line] not in text)
        ]
        partial = [entry for entry in lines if entry[0] in self._partial]
        strays = {
            some[each.line][0]: each.layout
            for some, search in ((unread, all_hands), (doubtful, plain_hands), (partial, all_hands))
            for each in search("\n".join([text for _, text in some]))
            if self._is_stray(each) and (each.cards or some is unread)
        }
        del self._lines[:end]
        self._dealt = {line: hand for line, hand in self._dealt.items() if line >= (before or 0)}
        self._excused = {line for line in self._excused if line >= (before or 0)}
        self._partial &= self._dealt.keys()
        self._earlier_hands, self._hands = self._hands, set()
        return list(_reported(strays))

    def _is_stray(self, sighting: Sighting) -> bool:
        return sighting.cards not in self._hands and sighting.cards not in self._earlier_hands


def _reported(strays: dict[int, str]) -> Iterator[Fault]:
    last = -_ONE_LAYOUT
    for line, layout in sorted(strays.items()):
        if "diagram" not in layout or line - last >= _ONE_LAYOUT:
            last = line
            advice = "mend the line, or put another format in a file of its own, as plain text"
            yield Fault(line, f"this looks like cards ({layout}) that were not read as a deal; {advice}")
