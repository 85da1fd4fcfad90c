"""Neo4j Browser, in headless Chromium, draws the path from an answer to its document."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tieout.database import Database
from tieout.settings import Settings

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_browser_shows_an_answers_evidence_and_reaches_no_other_host(demo, demo_home, tmp_path):
    demo.ask("How much did Halden's inventories change from 2022 to 2023?")
    server = Database(Settings.read(demo_home)).status()
    hosts = set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(90_000)
        page.on("requestfinished", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(server.latest_answer)
        page.get_by_test_id("password").fill(Path(server.password_file).read_text())
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("You are connected")).to_be_visible(timeout=90_000)
        page.locator("#monaco-main-editor").click()
        page.keyboard.press("Control+Enter")
        expect(page.locator("g.relationship").first).to_be_attached(timeout=90_000)
        page.wait_for_timeout(2000)
        page.screenshot(path=os.environ.get("BROWSER_SCREENSHOT", tmp_path / "browser.png"))
        drawn = " ".join(page.locator("svg.neod3viz text").all_text_contents())
    for shown in (
        "HAS_CLAIM",
        "CITES",
        "HAS_CELL",
        "CONTAINS",
        "HAS_SECTION",
        "629",
        "521",
        "halden",
    ):
        assert shown in drawn
    assert hosts == {"127.0.0.1"}
