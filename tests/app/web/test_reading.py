"""The page on the demo: asking, checking, comparing and charting."""

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.pictures import highlighted
from tests.support.serving import TOKEN
from tieout.app.demo import MEMO, QUESTIONS, SEARCH


def enter(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_by_keyboard_alone_from_a_question_to_each_cell_and_back(visit, demo):
    page = visit(demo, "ask")
    enter(page, QUESTIONS[1])
    answer = page.get_by_role("article", name="Answer")
    expect(answer.locator(".status")).to_have_text("verified")
    expect(answer.get_by_role("group", name="Arithmetic")).to_have_text("521 − 629 = −108")
    expect(answer.get_by_role("link")).to_have_attribute("href", re.compile("cmd=edit"))
    assert highlighted(page) == "629"
    second = answer.locator(".source").nth(1)
    for _ in range(8):
        if not second.evaluate("button => button === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#viewer")).to_be_focused()
    assert highlighted(page) == "521"
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(second).to_be_focused()


def test_another_format_shows_as_a_table_and_as_marked_words(visit, demo):
    page = visit(demo, "ask")
    enter(page, QUESTIONS[3])
    expect(page.locator("td.cited")).to_have_text("26,463")
    expect(page.locator("td.cited")).to_be_in_viewport()
    page.locator(".cited .source").last.click()
    expect(page.locator("#viewer mark")).to_have_text(re.compile("^as ingredients .* shortages$"))
    expect(page.locator("#viewer mark")).to_be_in_viewport()


def test_a_memo_is_coloured_leads_to_its_source_and_gives_a_workpaper(visit, demo, tmp_path):
    page, text = visit(demo, "check"), f"🧾 <b>Draft</b>\n\n{MEMO.content.decode()}"
    page.get_by_role("textbox", name="Memo").fill(text)
    page.get_by_role("button", name="Check", exact=True).click()
    memo = page.locator(".memo")
    expect(memo).to_have_text(text)
    expect(memo.locator(".supported")).to_have_text("$3,527 million")
    memo.get_by_role("button", name="$692 million, contradicted").click()
    expect(page.locator(".finding")).to_contain_text("was 629 million")
    assert highlighted(page) == "629"
    colours = memo.locator(".figure").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert len(set(colours)) == 2

    file = {"name": "slip.txt", "mimeType": "text/plain", "buffer": MEMO.content}
    page.get_by_label("Upload a memo").set_input_files(file)
    expect(memo).to_have_text(MEMO.content.decode())
    with page.expect_download() as download:
        page.get_by_role("button", name="Workpaper for Excel").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert saved.name == "slip-workpaper.xlsx"
    assert any("$692 million" in row for row in openpyxl.load_workbook(saved).active.values)


def test_retrievers_stand_side_by_side_and_a_bar_leads_to_its_cell(visit, demo):
    page = visit(demo, "compare")
    page.get_by_role("checkbox", name="gnn").wait_for()
    enter(page, SEARCH)
    for name in ("auto", "gnn", "keyword", "vector"):
        hits = page.get_by_role("region", name=name).locator("[data-hit]")
        expect(hits).to_have_count(5)
        assert (
            hits.first.get_attribute("data-hit") == demo.search(SEARCH, retriever=name, k=5)[0].id
        )
    expect(page.get_by_role("region", name="gnn").get_by_role("link")).to_have_count(5)

    page.get_by_role("link", name="Series").click()
    expect(page.get_by_label("Company and line item")).to_be_focused()
    enter(page, "Halden inventories")
    bars = page.locator(".chart rect")
    expect(page.locator(".chart .value")).to_contain_text(["629", "521"])
    bars.nth(page.locator(".chart .value").all_text_contents().index("629")).click()
    assert highlighted(page) == "629"


def test_the_token_leaves_the_address_and_outlasts_a_reload(visit, demo):
    page, sent = visit(demo, "ask"), []
    page.locator(".examples button").first.wait_for()
    assert page.url.endswith("/#ask") and TOKEN not in page.url
    assert TOKEN not in page.evaluate("navigation.entries().map((entry) => entry.url).join()")
    page.on("request", sent.append)
    page.reload()
    page.locator(".examples button").first.click()
    assert "3,527" in highlighted(page)
    assert not [r for r in sent if TOKEN in r.url + r.headers.get("referer", "")]


@pytest.mark.parametrize("token", [None, "an-old-tökén-€"])
def test_the_page_says_where_the_token_is_until_it_has_the_right_one(visit, demo, token):
    page = visit(demo, "ask", token)
    expect(page.get_by_role("dialog")).to_contain_text("the file token in the corpus's home")
    expect(page.get_by_text("That is not the token")).to_be_visible(visible=bool(token))
    enter(page, f"http://127.0.0.1:8000/?token={TOKEN}" if token else TOKEN)
    page.locator(".examples button").first.click()
    assert "3,527" in highlighted(page)
