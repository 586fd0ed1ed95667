"""The page's main jobs in Firefox and in WebKitGTK, over WebDriver. `.ci/test platforms` runs this."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

# Selenium's own WebKitGTK driver calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting .* in RemoteConnection:DeprecationWarning")

# A download would leave the browser's reach, so the page's own blob is read in its place.
KEEP_DOWNLOADS = """
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), create(blob));
HTMLAnchorElement.prototype.click = () => {};
"""


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def start_webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(service=service)


class Page:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def open(self, suffix="", language="en"):
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}?lang={language}{suffix}")
        self.wait(lambda: self.driver.find_elements("css selector", "#status p, .failure"))

    def wait(self, condition):
        return WebDriverWait(self.driver, 120, 0.1).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.driver.execute_script(script, selector)

    def shows(self, selector, words):
        self.wait(lambda: words in self.text(selector))

    def fill(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)

    def save(self, button):
        self.driver.execute_script(KEEP_DOWNLOADS)
        # WebKit's driver does not scroll to a button that just touches the window's edge.
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(scroll, self.find(button))
        self.find(button).click()
        return self.wait(lambda: self.driver.execute_script("return window.saved"))


@pytest.fixture(scope="module", params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def page(request, address):
    with request.param() as driver:
        driver.set_window_size(1280, 1000)
        yield Page(driver, address)


def test_it_starts_and_plays_a_linked_board(page):
    page.open("#board=2,2/4,0&depth=5")
    assert (page.text(".failure"), page.text("#answer")) == ("", "8")
    page.find("#forward").click()
    page.find("#move-D").click()
    assert page.text("#cells") == "0 0;\n8 0"


def test_a_file_gives_the_commands_csv(page, command, tmp_path):
    command("gen", "--count=2000", "--size=1..20", "-o", "boards.txt")
    page.open()
    page.find("#files").send_keys(str(tmp_path / "boards.txt"))
    page.shows("#status", "Solved 2,000 boards")
    assert page.save("#csv") == command("--moves", "--format=csv", "boards.txt")


def test_typed_text_gets_its_error_in_korean(page):
    page.open(language="ko")
    page.fill("#text", f"2 2{Keys.ENTER}4 q")
    page.shows(".failure mark", "q")
    assert "숫자" in page.text(".failure p")


def test_a_wrong_answer_gets_its_mistakes(page):
    page.open("#board=2,2,2/0,2,0/8,8,8")
    page.fill("#got", "32")
    page.find("#explain").click()
    page.shows("#blame", "double-merge")


def test_endless_work_can_be_cancelled(page, command, tmp_path):
    command("gen", "--count=5000", "--size=20", "-o", "large.txt")
    page.open()
    Select(page.find("#depth")).select_by_value("16")
    page.shows("#within", "within 16 moves")
    page.find("#files").send_keys(str(tmp_path / "large.txt"))
    page.shows("#solve-task", "Cancel")
    page.wait(page.find("#solve-task button").is_displayed)
    page.find("#solve-task button").click()
    page.shows("#solve-task", "Cancelled.")


def test_the_benchmark_runs_on_a_pool_of_workers(page, command, tmp_path):
    page.open()
    page.find("#bench").click()
    page.shows("#chart", "deep-20")
    (tmp_path / "report.json").write_text(page.save("#json"))
    assert "deep-20" in command("bench", "--compare", "report.json", "report.json")
