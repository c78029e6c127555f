"""Back, Forward, reload and a lost server on every view, in two browsers, since they restore forms differently."""

import os
import shutil
import time
from contextlib import suppress

import pytest
from marionette_driver import By
from marionette_driver.errors import JavascriptException
from marionette_driver.marionette import Marionette
from playwright.sync_api import Error

from tests.web.conftest import serving

HAND, OTHER = "AKJ52.QT4.A3.K54", "Q43.AK2.8752.J32"
SCREEN = """document.readyState === "complete" && !document.querySelector("[aria-busy]") && JSON.stringify([
    [...document.querySelectorAll("form :is(input, textarea, select)")]
        .map(e => e.type === "checkbox" ? e.checked : e.value),
    [...document.querySelectorAll(".result:not([inert])")].map(e => e.textContent.replace(/\\s+/g, " ").trim()),
])"""
# For each view: its address, a field with two things to type there, the button that sends them, and words of an answer.
VIEWS = {
    "count": ("/", "#hand", HAND, OTHER, None, "High-card points"),
    "worth": (
        "/worth?contracts=1NT:S",
        "#south",
        "5432.432.432.432",
        "9876.876.876.876",
        "#ask",
        "makes about",
    ),
    "odds": ("/odds", "#condition", "hcp 20", "hcp 21", "#ask", "1 in"),
    "deal": ("/deal?n=2", "#north", "hcp 20", "hcp 21", "#ask", "Board 2"),
    "practice": ("/practice", "#condition", "hcp 20", "hcp 21", "#start", "Your count"),
    "boards": ("/boards", "#text", f"N:{HAND} - - -", f"N:{OTHER} - - -", None, "Deal 1"),
}


class Chromium:
    def __init__(self, page):
        self.go, self.script, self.click, self.type = page.goto, page.evaluate, page.click, page.fill


class Firefox:
    def __init__(self, driver):
        self.go, self._driver = driver.navigate, driver

    def script(self, text):
        return self._driver.execute_script(f"return {text}", sandbox=None)

    def click(self, selector):
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def type(self, selector, text):
        field = self._driver.find_element(By.CSS_SELECTOR, selector)
        field.clear()
        field.send_keys(text)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (path := os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip('no Firefox: install it ("apt install firefox-esr"), or set FIREFOX to its path')
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(bin=path, headless=True, port=0, gecko_log=str(folder / "log"), workspace=str(folder))
    driver.start_session()
    yield Firefox(driver)
    driver.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    if request.param == "firefox":
        yield (shared := request.getfixturevalue("firefox"))
        with suppress(JavascriptException):  # the next test uses the same tab, which holds what was read
            shared.script("void (sessionStorage.clear(), localStorage.clear())")
    else:
        with request.getfixturevalue("browser").new_context() as context:
            yield Chromium(context.new_page())


def until(tab, test, script=SCREEN):
    for _ in range(400):
        with suppress(Error, JavascriptException):  # a page may be loading
            if (found := tab.script(script)) and test(found):
                return found
        time.sleep(0.05)
    pytest.fail(f"the page stayed at {tab.script(script)}")


def asked(tab, view, text):
    _, field, _, _, button, words = VIEWS[view]
    tab.script(
        f"""void [...document.querySelectorAll("details:has({field})")].map(each => each.open = true)"""
    )
    tab.type(field, text)
    if button:
        tab.click(button)
    return until(tab, lambda screen: text in screen and words in screen)


def moved(tab, script, wanted):
    tab.script(
        f"void (document.querySelector('main').firstElementChild.id = 'left', setTimeout(() => {script}))"
    )
    until(tab, bool, "!document.getElementById('left')")
    until(tab, lambda screen: screen == wanted)


@pytest.mark.parametrize("view", VIEWS)
def test_back_forward_and_reload(tab, address, view):
    path, _, one, other, button, _ = VIEWS[view]
    tab.go(address + path)
    first = asked(tab, view, one)
    moved(tab, "location.reload()", first)
    if button and view != "practice":
        second = asked(tab, view, other)
        moved(tab, "history.back()", first)
        moved(tab, "history.forward()", second)
        first = second
    tab.click("nav a:not([aria-current])")
    until(tab, lambda screen: screen != first)
    moved(tab, "history.back()", first)


def test_a_run_of_practice_can_be_retraced(tab, address):
    tab.go(f"{address}/practice")
    screens = [until(tab, lambda screen: "Your count" in screen)]
    tab.type("#answer", "99")
    tab.click(".question button")
    screens.append(until(tab, lambda screen: "0 right of 1" in screen))
    tab.click("[autofocus]")
    until(tab, lambda screen: "It is" not in screen and "0 right of 1" in screen)
    for screen in reversed(screens):
        moved(tab, "history.back()", screen)


@pytest.mark.parametrize("view", VIEWS)
def test_a_lost_server_leaves_no_old_answer(tab, view):
    path, field, one, other, button, words = VIEWS[view]
    with serving() as address:
        tab.go(address + path)
        asked(tab, view, one)
    tab.type(field, other)
    until(tab, lambda screen: words not in screen)
    if button:
        tab.click(button)
    until(tab, lambda text: "No reply came" in text, "document.getElementById('trouble').innerText")
    with serving("--port", address.rpartition(":")[2]):
        tab.click("#retry")
        until(tab, lambda screen: other in screen and words in screen)


def test_a_file_is_held_from_view_to_view(tab, address):
    tab.go(f"{address}/boards")
    deal = f'[Board "7"][Deal "N:{HAND} - {OTHER} -"]'
    tab.script(f"""void (data => {{
        data.items.add(new File(['[Event "Café"]{deal}'], "held.pbn"));
        const input = Object.assign(document.getElementById("file"), {{ files: data.files }});
        input.dispatchEvent(new Event("input", {{ bubbles: true }}));
    }})(new DataTransfer())""")
    until(tab, lambda screen: "Board 7" in screen)
    tab.type("#title", "Tuesday")
    first = until(tab, lambda screen: screen.count("Tuesday") > 1)
    for path in "/odds", "/review":
        tab.click(f"nav [href='{path}']")
        until(tab, lambda screen: screen != first)
        if path == "/review":
            until(tab, lambda text: "held.pbn" in text, "document.querySelector('main').textContent")
        tab.click("nav [href='/boards']")
        until(tab, lambda screen: screen == first)
    moved(tab, "location.reload()", first)
