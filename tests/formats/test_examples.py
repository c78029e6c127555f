"""The worked examples in the readers' docstrings."""

import doctest

import pytest

from bridge.formats.hands import typed
from bridge.formats.prose import diagram, stated, text
from tests.formats.test_files import HANDS, STRING, read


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
