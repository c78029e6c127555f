"""The worked examples in the source are true."""

import doctest

import pytest

from bridge.conditions import tree
from bridge.odds import halves, pairs, spreads


@pytest.mark.parametrize("module", [tree, halves, pairs, spreads], ids=lambda module: module.__name__)
def test_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
