"""Take the README's two pictures, of a corpus that `tieout demo` has filled."""

import argparse
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.serving import TOKEN, chromium, served  # noqa: E402
from tieout import Corpus  # noqa: E402

QUESTION = "How much did Halden's inventories change in 2023?"
IMAGES = ROOT / "docs" / "images"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    home = parser.parse_args().home
    with Corpus.open(home) as corpus, served(corpus) as client, chromium() as browser:
        corpus.status()  # It starts Neo4j.
        page = browser.new_page(viewport={"width": 1400, "height": 780})
        page.goto(f"{client.base_url}/?token={TOKEN}")
        page.get_by_role("textbox", name="Question", exact=True).fill(QUESTION)
        page.get_by_role("button", name="Ask").click()
        page.locator(".highlight").wait_for()
        page.locator(".sheet img").evaluate("image => image.decode()")
        page.screenshot(path=IMAGES / "page.png")

        page.goto(page.get_by_role("link", name="Neo4j Browser").get_attribute("href") or "")
        page.get_by_test_id("password").fill((home / "neo4j" / "password").read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text("Every figure, tied to its source").wait_for()
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_text("tieout", exact=True).first.click()
        page.locator("#monaco-main-editor").click()
        page.keyboard.press("Control+Enter")
        page.locator("g.relationship").first.wait_for(state="attached")
        page.wait_for_timeout(4000)  # Until the layout has come to rest.
        page.get_by_role("button", name="Collapse the node properties display").click()
        page.get_by_role("button", name="zoom-to-fit").click()
        page.get_by_test_id("frame").first.evaluate("frame => frame.scrollIntoView(false)")
        page.wait_for_timeout(1500)
        page.screenshot(
            path=IMAGES / "browser.png", clip={"x": 0, "y": 0, "width": 1400, "height": 612}
        )
    for path in IMAGES.glob("*.png"):
        Image.open(path).quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    main()
