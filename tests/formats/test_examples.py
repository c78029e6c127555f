"""The worked examples in the readers' docstrings."""

import doctest
import io
import re

import pytest

from bridge import Seat
from bridge.formats import audit, read_boards
from bridge.formats.hands import typed
from bridge.formats.pbn import export
from bridge.formats.prose import diagram, stated, text
from tests.formats.test_files import HANDS, STRING, TAG, read


@pytest.mark.parametrize("module", [typed, stated])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


def test_the_diagram():
    drawn = "\n".join(line[:48] for line in diagram.__doc__.splitlines()[-6:])
    assert read(drawn)[:2] == ([(None, None, None, HANDS)], [])


def test_the_facts_between_deals():
    shown = [line[:32].strip().replace("(two empty lines)", "\n") for line in text.__doc__.splitlines()[-5:]]
    deals, _, _ = read("\n".join(STRING if line.startswith("N:") else line for line in shown))
    assert [dealer for _, dealer, _, _ in deals] == ["E", "W"]


def test_the_amended_board():
    rows = [line.replace("N:AJ9.K9542.Q.AK93 ...", "DEAL") for line in export.__doc__.splitlines()[-4:]]
    before, after = zip(*(re.split(r" {4,}", row, maxsplit=2)[-2:] for row in rows), strict=True)
    (board,) = read_boards(io.StringIO("\n".join(before).replace("DEAL", STRING)))
    (out,) = export.write([board._replace(deal=board.deal._replace(dealer=Seat.EAST))], print)
    assert out.replace(STRING, "DEAL").splitlines()[1:] == list(after)


def test_the_audit():
    lines = [line[7:41].strip() for line in audit.__doc__.splitlines()[-4:]]
    _, (error,), _ = read("\n".join([TAG.strip(), *lines[1:]]))
    assert error.startswith("line 4: this looks like cards")
