"""The examples in the README and docs/ run as written."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from importlib import import_module

import pytest

from tests.support import ENV, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BY_A_NETWORK = re.compile(r"bridgehand (worth|lead|tricks|review|bid)|--(auction|tricks|solve)")
# A decimal, a percentage, or a signed score that is too large to be a count of IMPs.
ESTIMATE = re.compile(r"(?<![\w.])(?:[-+]?\d+\.\d+(?![\w]|\.\w)|\d+(?=%)|[-+](?:[3-9]\d|\d{3,})\b)")


def is_shown(shown, printed, *, estimated):
    """Whether the output is as the page shows it. On another processor, an estimate may round the other way."""
    if estimated:
        figures = ESTIMATE.findall(shown)
        parts = ["".join(text.split()) for text in ESTIMATE.split(shown)]
        pattern = "".join(
            re.escape(text).replace(re.escape("..."), ".*") + either
            for text, either in zip(parts, [*map(within_rounding, figures), ""], strict=True)
        )
        return bool(re.fullmatch(pattern, "".join(printed.split())))
    return doctest.OutputChecker().check_output(shown, printed, FLAGS)


def within_rounding(figure):
    """A pattern for this figure, or the next one up or down in its last digit."""
    places = len(figure.partition(".")[2])
    near = [round(float(figure) + step / 10**places, places) for step in (-1, 0, 1)]
    signs = ["-" if each < 0 else r"\+?" if each else "[-+]?" for each in near]
    sizes = [
        re.escape(f"{abs(each):.{places}f}".rstrip("0" if places else "")) + "0*" * bool(places)
        for each in near
    ]
    return f"(?:{'|'.join(map(str.__add__, signs, sizes))})"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


SHELL_EXAMPLES = [
    example.partition("\n")[::2]
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(os.name != "posix", reason="the examples use a POSIX shell")
@pytest.mark.parametrize(("command", "shown"), SHELL_EXAMPLES, ids=[command for command, _ in SHELL_EXAMPLES])
def test_shell_examples(command, shown):
    estimated = bool(BY_A_NETWORK.search(command))
    command = re.sub(r"\bbridgehand\b|python3 -m bridge", f"{shlex.quote(sys.executable)} -m bridge", command)
    env = ENV | {"COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    result = subprocess.run(command, shell=True, cwd=ROOT, env=env, capture_output=True, input=b"")
    printed = result.stdout.decode() + result.stderr.decode()
    assert is_shown(shown, printed, estimated=estimated), printed
    assert result.returncode == int(status[1] if (status := re.search(r"# status (\d)", command)) else 0)


@pytest.mark.parametrize(
    ("printed", "is_right"),
    [
        ("4♥ N 9.7 62% +342 0.0 +13 and so on", True),
        ("4♥ N 9.8 61% +343 -0.1 +13", True),
        ("4♠ N 9.7 62% +342 0.0 +13", False),
        ("4♥ N 9.9 62% +342 0.0 +13", False),
        ("4♥ N 9.7 60% +342 0.0 +13", False),
        ("4♥ N 9.7 62% -342 0.0 +13", False),
        ("4♥ N 9.7 62% +342 0.0 +12", False),
    ],
)
def test_only_an_estimate_may_round_the_other_way(printed, is_right):
    assert is_shown("4♥ N 9.7 62% +342 0.0 +13...", printed, estimated=True) == is_right
    assert not is_shown("33.72%", "33.73%", estimated=False)


def index_of_the_library():
    """The names that docs/library.md lists under each module."""
    index = (ROOT / "docs" / "library.md").read_text(encoding="utf-8").partition("## Index")[2]
    tables = [re.findall(r"^\| `([\w.]+)", table, re.MULTILINE) for table in index.strip().split("\n\n")]
    return {module: names for module, *names in tables}


@pytest.mark.parametrize(("module", "names"), index_of_the_library().items())
def test_every_name_in_the_index_imports_from_its_module(module, names):
    assert names
    assert [name for name in names if not hasattr(import_module(module), name)] == []


def test_every_public_name_is_in_the_index():
    packages = [f"bridge.{file.parent.name}" for file in ROOT.glob("bridge/*/__init__.py")]
    modules = [import_module(name) for name in ["bridge", *packages]]
    public = {module.__name__: sorted(module.__all__) for module in modules if hasattr(module, "__all__")}
    assert public == {module: sorted(names) for module, names in index_of_the_library().items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
