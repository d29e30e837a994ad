"""Learners' text stays text, and the pages work in a browser."""

import json
import shutil
import sys

import pytest

NAME = "=1+1 <b>.py"
NASTY = "<img src=x onerror=alert(1)></pre></script>\x1b[2J\n::error::x ##[error]"


@pytest.fixture
def hostile(room):
    if sys.platform == "win32":
        pytest.skip("Windows cannot store these names")
    files = {
        NAME: room.right.replace("return 2 * x", f"raise ValueError({NASTY!r})"),
        "::error::\x1b[2J##[x] #1.pdf": "",
    }
    cells = [("markdown", f"Because {NASTY}"), ("code", "%pwd"), ("code", files[NAME])]
    files["di.ipynb"] = json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})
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
    assert "2 adds-two It adds two, and should multiply." in texts("#groups summary")[0].replace("\n", " ")
    assert texts("#groups .faulty")[0] == "    return 2 + x"
    assert texts("#stages summary b.number") == ["17%", "83%"]
    assert texts("#stages td:nth-child(2)") == ["3 of 6", "1 of 6", "5 of 6", "5 of 6"]
    browser.execute_script("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert texts(".members") == ["bo.py, cy.py", f"{NAME}, di.ipynb"]
    assert all("></pre></script>" in texts(f"#groups {part}")[-1] for part in (".what", ".code", ".entry"))
    assert texts("img, main script") == []

    score = browser.find_element("xpath", "//button[.='Score']")
    score.click()
    assert texts("#grades td:nth-child(3)") == ["0", "10", "10", "15", "15", "20"]
    score.click()
    assert texts("#grades td:nth-child(1)")[0] == "ada.py"
    browser.find_element("id", "search").send_keys("<b>")
    assert texts("#grades td:nth-child(1)") == [NAME]

    browser.find_element("css selector", "#grades a").click()
    assert texts("h1") == [NAME]
    assert "ValueError: <img src=x onerror=alert(1)></pre></script>" in texts("pre")[0]
    assert NASTY[:43] in texts("#work .faulty")[0]
    assert texts("img, b, script") == []
    browser.find_element("link text", "the learner's report").click()
    assert "ValueError: <img src=x onerror=alert(1)></pre></script>" in texts("pre")[0]
    assert texts("img, b, script, #work") == []

    browser.get((room.out / "review/di.ipynb.html").as_uri())
    assert texts(".prose")[0].startswith(f"Because {NASTY[:43]}")
    assert browser.find_element("css selector", ".faulty").get_attribute("data-line") == "2"
    assert texts("img, b, script") == []
    assert browser.get_log("browser") == []
