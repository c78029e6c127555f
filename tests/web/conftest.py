import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from bridge.web.app import create_app
from tests.support import start

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
expect.set_options(timeout=20_000)


@pytest.fixture
def client():
    return create_app().test_client()


@contextmanager
def serving(*flags):
    with start("serve", "--no-browser", *(flags or ("--port", "0")), stderr=None) as server:
        try:
            yield re.search(r"http://127\.0\.0\.\d+:\d+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="package")
def address():
    with serving() as found:
        yield found


@pytest.fixture(scope="package")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := os.environ.get("CHROMIUM") or next(found, None)):
        pytest.skip('no browser: install one ("apt install chromium"), or set CHROMIUM to the path of Chrome')
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, address):
    """A tab that fails its test on any console error, dialog or request to another host."""
    with browser.new_context(base_url=address) as context:
        tab, wrong = context.new_page(), []
        tab.on("console", lambda message: message.type == "error" and wrong.append(message.text))
        tab.on("pageerror", wrong.append)
        tab.on("dialog", lambda dialog: (wrong.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda request: request.url.startswith(f"{address}/") or wrong.append(request.url))
        yield tab
    assert wrong == []
