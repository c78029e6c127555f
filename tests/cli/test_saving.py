"""No command, and no call of `write_boards`, loses a file."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bridge import BridgeError
from bridge.formats import read_boards, write_boards
from bridge.formats.writing import WRITABLE
from bridge.tricks import solver
from tests.support import ROOT, start

CLUB, HAND = ROOT / "examples" / "club.pbn", "AKJ52.QT4.A3.K54"
GOOD = CLUB.read_text("utf-8")
BAD_DEAL = '\n\n[Board "99"]\n[Deal "N:AK"]\n'
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, links and permissions")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def make(name, text=GOOD):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)


def contents(folder):
    return {each.name: each.read_text("utf-8") for each in folder.iterdir()}


@pytest.mark.parametrize(
    "job",
    [
        ("boards", "notes.txt", "-o", "week3.pbn"),
        ("boards", CLUB, "--board", 99, "-o", "club.lin"),
        ("boards", "notes.txt", "--summary", "-o", "summary.json"),
        ("boards", "notes.txt", "-o", "record.html"),
        ("boards", CLUB, "--board", "1,3", "-o", "set.bri"),
        ("count", "AKQ", "-o", "hands.csv"),
        ("tricks", "-o", "pairs.csv"),
        ("tricks", "AKQ", "x", "-o", "pair.csv"),
        ("worth", "AKQ", "-o", "worth.csv"),
        ("deal", "--north", "hcp 38+", "-o", "set.pbn"),
    ],
    ids=lambda job: job[-1],
)
def test_a_failure_with_nothing_to_write(cli, folder, job):
    make("notes.txt", "Bring biscuits.\n")
    assert (cli(*job, stdin="AKQ\n").status, os.listdir()) == (1, ["notes.txt"])
    make(job[-1])
    before = contents(folder)
    status, _, err = cli(*job, stdin="AKQ\n")
    assert (status, contents(folder)) == (1, before)
    assert f"{job[-1]} is left as it was" in err


def test_bad_deals_among_good_ones(cli, folder):
    make("mixed.pbn", GOOD + BAD_DEAL)
    make("out.lin", "old")
    assert cli("boards", "mixed.pbn", "-o", "out.lin").status == 1
    assert len(list(read_boards("out.lin"))) == len(list(read_boards(CLUB)))
    make("out.csv", "old")
    assert cli("count", "-m", "hcp", "-o", "out.csv", stdin=f"{HAND}\nAKQ\n").status == 1
    assert contents(folder)["out.csv"] == f"hand,hcp\n{HAND},17\n"


def test_nothing_matched(cli, folder):
    make("club.pbn")
    make("out.json", "old")
    assert cli("boards", "club.pbn", "--where", "hcp 37", "-o", "out.json").status == 0
    status, _, err = cli("boards", "club.pbn", "--where", "hcp 37", "-o", "./club.pbn")
    assert (status, contents(folder)) == (1, {"club.pbn": GOOD, "out.json": "[]\n"})
    assert "club.pbn is left as it was" in err


@pytest.mark.parametrize(
    ("job", "text"),
    [
        (("boards", "-", "--where", "hcp 37"), GOOD),
        (("count", "--where", "hcp 37"), f"{HAND}\n"),
        (("count",), f"{HAND}\nAKQ\n"),
    ],
    ids=["boards", "count", "a bad line"],
)
def test_standard_input_from_the_same_file(folder, job, text):
    make("a.txt", text)
    with open("a.txt", "rb") as file, start(*job, "-o", folder / "a.txt", stdin=file) as process:
        assert b"is left as it was" in process.communicate()[1]
    assert (process.returncode, contents(folder)) == (1, {"a.txt": text})


@pytest.mark.parametrize(
    ("job", "ending"),
    [
        (("boards", CLUB), each)
        for each in ["xlsx", "XLS", "ods", "doc", "Docx", "pdf", "toml", "xml", "dge", "rbn"]
    ]
    + [(("odds", "hcp 10"), each) for each in ("html", "HTM", *WRITABLE)],
)
def test_an_ending_that_promises_another_format(cli, folder, job, ending):
    make(name := f"members.{ending}")
    status, _, err = cli(*job, "-o", name)
    assert (status, contents(folder)) == (2, {name: GOOD})
    assert f"does not write .{ending.lower()} files; it writes .csv, .json" in err
    assert (".html, .pbn" in err) == (job[0] == "boards")


def test_other_endings(cli, folder):
    for name in "a.HTM", "a.html", "a.txt", "a.week3", "pdf":
        assert cli("boards", CLUB, "--board", 1, "-o", name).status == 0
    assert cli("boards", CLUB, "--format", "csv", "-o", "a.xls").status == 0
    found = contents(folder)
    assert found["a.HTM"] == found["a.html"] != found["a.txt"] == found["a.week3"] == found["pdf"]
    assert found["a.xls"] == cli("boards", CLUB, "--format", "csv").out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/a.txt", "there is no such folder"), (".", "it names a folder"), ("new/", "it names a folder")],
)
def test_an_unwritable_path_is_refused_before_the_work(cli, monkeypatch, name, cause):
    monkeypatch.setattr(solver, "has_solver", lambda: pytest.fail("the work began"))
    for job in ("boards", CLUB), ("deal",), ("worth", HAND):
        assert cli(*job, "--solve", "-o", name) == (1, "", f"bridgehand: {name} cannot be written: {cause}\n")
    assert not os.listdir()


def test_a_read_only_file(cli, folder, monkeypatch):
    make("a.pbn")
    os.chmod("a.pbn", 0o444)
    if os.access("a.pbn", os.W_OK):  # as it is for root
        monkeypatch.setattr(os, "access", lambda *_: False)
    assert "a.pbn cannot be written: Permission denied" in cli("deal", "-o", "a.pbn").err
    with pytest.raises(PermissionError):
        write_boards([], "a.pbn")
    assert contents(folder) == {"a.pbn": GOOD}


@posix
def test_links_permissions_and_devices_stay(cli, folder):
    make("a.pbn")
    os.chmod("a.pbn", 0o600)
    os.symlink("a.pbn", "link.pbn")
    assert cli("deal", "-o", "link.pbn").status == 0
    assert os.path.islink("link.pbn") and os.stat("a.pbn").st_mode & 0o777 == 0o600
    assert len(list(read_boards("a.pbn"))) == 1
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        piped = pool.submit((folder / "pipe").read_text)
        assert cli("deal", "--seed", 1, "-o", "pipe").status == 0
    assert piped.result() == cli("deal", "--seed", 1).out


def test_write_boards(folder, monkeypatch):
    make("a.pbn", GOOD + BAD_DEAL)
    with pytest.raises(BridgeError):
        write_boards(read_boards("a.pbn"), "a.pbn")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(os, "fsync", lambda _: 1 / 0)  # as a full disk fails, at the last moment
        write_boards(read_boards(CLUB), "a.pbn")
    assert contents(folder) == {"a.pbn": GOOD + BAD_DEAL}
    with pytest.raises(FileNotFoundError, match=r"b\.pbn"):
        write_boards(map(pytest.fail, ["the boards were read"]), "no/b.pbn")

    make("a.pbn")
    with ThreadPoolExecutor() as pool:  # where signals cannot be handled
        pool.submit(write_boards, read_boards("a.pbn"), "a.pbn", "lin").result()
    assert contents(folder)["a.pbn"].startswith("qx|o1|") and os.listdir() == ["a.pbn"]


def test_signal_handlers_are_as_they_were():
    for handler in signal.SIG_IGN, signal.SIG_DFL:
        earlier = signal.signal(signal.SIGTERM, handler)
        write_boards(read_boards(CLUB), "a.pbn")
        assert signal.signal(signal.SIGTERM, earlier) is handler


# The command, with a call to DDS that says when it has begun and never returns.
ENDLESS_SOLVER = """
import signal, sys, time
from endplay import dds
from bridge.cli import main

def endless(*_):
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # deaf, as C code is
    print("solving", file=sys.stderr, flush=True)
    time.sleep(600)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background may ignore these
signal.signal(signal.SIGHUP, signal.SIG_DFL)
dds.calc_all_tables = endless
sys.exit(main())
"""


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1)])
def test_a_signal_during_solving(folder, name, status):
    make("a.pbn")
    command = [sys.executable, "-c", ENDLESS_SOLVER, "deal", "--solve", "-o", folder / "a.pbn"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline() == b"solving\n"
            process.send_signal(signal.Signals[name])
            assert (process.wait(30), process.stderr.read()) == (status, b"")
        finally:
            process.kill()
    assert contents(folder) == {"a.pbn": GOOD}


@pytest.mark.parametrize(
    ("minor", "advice"), [(13, "pipx install --force"), (14, "pipx install --python 3.13")]
)
def test_how_to_get_the_solver(monkeypatch, minor, advice):
    monkeypatch.setattr(solver, "has_solver", lambda: False)
    with monkeypatch.context() as patch, pytest.raises(BridgeError, match=advice):
        patch.setattr(sys, "version_info", (3, minor, 0))
        solver.need_solver()
