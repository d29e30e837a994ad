"""Learners' text stays text, and the pages work in a browser."""

import shutil

import pytest

NAME = "=1+1 <b>.py"
NASTY = "<img src=x onerror=alert(1)></pre></script>\x1b[2J\n::error::x ##[error]"


@pytest.fixture
def hostile(room):
    files = {
        NAME: room.right.replace("return 2 * x", f"raise ValueError({NASTY!r})"),
        "::error::\x1b[2J##[x] #1.pdf": "",
    }
    files |= {"ada.py": room.right, "bo.py": room.wrong, "cy.py": room.wrong}
    return room.write("class.zip", files)


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


def test_in_the_terminal_and_the_spreadsheet(room, hostile):
    said = room.grade(hostile).stdout
    assert r"- : :error::\x1b[2J## [x] #1.pdf" in said
    assert "##[" not in said
    assert not any(line.strip().startswith("::") for line in said.splitlines())
    assert "'=1+1 <b>.py" in room.rows()
    assert b"\x1b" not in (room.out / "grades.csv").read_bytes()


def test_in_chromium(room, hostile, browser):
    def texts(selector):
        return [element.text for element in browser.find_elements("css selector", selector)]

    room.grade(hostile)
    browser.get((room.out / "index.html").as_uri())
    assert "2 adds-two · stage 1\nIt adds two, and should multiply." in texts("#mistakes tr")[0].replace(
        "2\n", "2 "
    )
    assert texts("#stages td:last-child") == ["20%", "80%"]
    assert "Identical code 1\nbo.py, cy.py" in texts("#look details")

    score = browser.find_element("xpath", "//button[.='Score']")
    score.click()
    assert texts("#grades td:nth-child(3)") == ["0", "10", "15", "15", "20"]
    score.click()
    assert texts("#grades td:nth-child(1)")[0] == "ada.py"
    browser.find_element("id", "search").send_keys("<b>")
    assert texts("#grades td:nth-child(1)") == [NAME]

    browser.find_element("css selector", "#grades a").click()
    assert texts("h1") == [NAME]
    assert "ValueError: <img src=x onerror=alert(1)></pre></script>" in texts("pre")[0]
    assert texts("img, b, script") == []
    assert browser.get_log("browser") == []
