import io
from importlib import import_module

import nbformat
import pandas as pd
import polars as pl
import pytest
from nbclient import NotebookClient

from bridge import Board, batch, method
from bridge.auction import Auction
from bridge.board import Result
from bridge.formats import read_deals, read_hand
from bridge.odds import Deals
from bridge.reports.rendering import for_notebook
from tests.cli.test_boards import CLUB
from tests.formats.test_files import TAG
from tests.released import MODULES
from tests.support import ROOT

HAND = read_hand("AKJ52.QT4.A3.K54")


def test_the_example_runs():
    notebook = nbformat.read(ROOT / "examples" / "notebook.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    shown = [
        output["data"] for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output
    ]
    assert any("image/png" in each for each in shown)
    html = "".join(each.get("text/html", "") for each in shown)
    assert all(words in html for words in ("North deals", "with-tens", "At IMPs"))


def test_a_frame_has_the_rows_of_the_csv(cli):
    columns = batch.frame(CLUB, ["hcp", "cccc", "hcp(spades)"])
    out = cli("boards", CLUB, "-m", "hcp,cccc,hcp(spades)", "--format", "csv").out
    theirs = pd.read_csv(io.StringIO(out), keep_default_na=False)
    pd.testing.assert_frame_equal(pd.DataFrame(columns)[theirs.columns], theirs)
    assert pl.DataFrame(columns).group_by("vulnerable").len()["len"].to_list() == [16] * 4
    assert columns["shape"][0] == str(next(read_deals(CLUB)).hands[0].shape)
    assert batch.frame(read_deals(CLUB))["hand"] == columns["hand"]
    assert batch.frame(Deals(north="hcp 20").sample(3))["hcp"][::4].tolist() == [20] * 3


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_with_gaps(library):
    text = (
        f'[Board "A"][Deal "E:A... - K... -"]\n\n[Board "2"]{TAG}[DoubleDummyTricks "23332a3332aaaabaaaab"]'
    )
    columns = batch.frame(io.StringIO(text), "hcp")
    assert (columns["hcp"][:3], columns["dd-NT"], columns["board"][2]) == (
        [None, None, 17],
        [None, None, 2, 10, 10, 10],
        "2",
    )
    assert library.DataFrame(columns).shape == (6, 20)
    assert library.DataFrame(batch.frame([])).shape == (0, 13)


def test_every_measure_of_a_condition(cli):
    names = ["spades", "aces", "hcp(spades)", "top3(hearts)", "keycards", "aces+kings"]
    assert [int(each[0]) for each in batch.columns(names, [HAND.bits], "S").values()] == [5, 2, 8, 1, 3, 4]
    out = cli("count", HAND.dotted, "-m", ",".join(names), "--trump", "S", "--format", "csv").out
    assert out.split() == [f"hand,{','.join(names)}", f"{HAND.dotted},5,2,8,1,3,4"]


def test_values_show_as_html():
    deal = next(read_deals(CLUB))._replace(board="<b>")
    assert "A K J 5 2" in HAND._repr_html_()
    assert "AKJ52: high cards" in method("hcp").explain(HAND)._repr_html_()
    assert "Board &lt;b&gt;" in deal._repr_html_() == Board(deal)._repr_html_()


def test_auctions_and_results_show_as_html():
    auction = Auction("1H 2H![<b>] AP", dealer="N")
    assert "<tr><td></td><td>1<span" in auction._repr_html_()  # North's column is the second
    assert "(1) &lt;b&gt;" in auction._repr_html_()
    drawn = for_notebook(Result(auction, auction.contract, 5, 150, players=("<i>", "", "", "")))
    assert all(words in drawn for words in ("&lt;i&gt; &amp; ?", "+150", "(1) &lt;b&gt;"))


@pytest.mark.parametrize("module", [import_module(name) for name in sorted({*MODULES, "bridge.worth"})])
def test_each_public_name_has_a_docstring_and_a_line_in_the_index(module):
    index = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in module.__all__:
        text = getattr(module, name).__doc__
        assert f"| `{name}" in index
        assert text and not text.startswith(f"{name}("), name
