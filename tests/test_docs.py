"""The examples in the README and docs/ run as written."""

import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.support import ENV, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(os.name != "posix", reason="the examples use a POSIX shell")
@pytest.mark.parametrize(("command", "shown"), SHELL_EXAMPLES, ids=[command for command, _ in SHELL_EXAMPLES])
def test_shell_examples(command, shown):
    command = re.sub(r"\bbridgehand\b|python3 -m bridge", f"{shlex.quote(sys.executable)} -m bridge", command)
    env = ENV | {"COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    result = subprocess.run(command, shell=True, cwd=ROOT, env=env, capture_output=True, input=b"")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    printed = result.stdout.decode() + result.stderr.decode()
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed
    assert result.returncode == int(status[1] if (status := re.search(r"# status (\d)", command)) else 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
