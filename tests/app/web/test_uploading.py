"""The page on a corpus that it fills itself."""

import json
import zipfile

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.llm import Reply, scripted_llm
from tests.support.pictures import highlighted
from tests.support.reports import annual_report, write
from tests.support.serving import locked_pdf
from tests.support.turned import COST, statement
from tieout import Experiment, datasets

DROP = """(zone, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, files):
    page.locator(".zone").evaluate(DROP, [[name, list(content)] for name, content in files.items()])


def drag(page, *paths):
    """Drops files or folders from disk, as the desktop does."""
    box, session = page.locator(".zone").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})


def names(corpus):
    return sorted(document.name for document in corpus.status().documents)


def ask(page, question):
    page.get_by_role("link", name="Ask").click()
    page.get_by_role("textbox", name="Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def test_a_rotated_page_is_dropped_read_cited_built_and_removed(visit, corpus, tmp_path):
    page = visit(corpus, "documents")
    content = statement(tmp_path / "quill.pdf", rotate=90).read_bytes()
    drop(page, {"quill.pdf": content, "cut.pdf": content[:900]})
    jobs = page.locator(".jobs > li")
    expect(jobs).to_contain_text(["added", "truncated"])

    page.get_by_role("button", name="quill.pdf", exact=True).click()
    page.get_by_role("cell", name="$1,200").focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert highlighted(page) == "6,428"
    ask(page, COST)
    assert highlighted(page) == "7,315"

    page.get_by_role("link", name="Documents").click()
    page.get_by_role("button", name="Build", exact=True).click()
    expect(jobs.last).to_contain_text("doneBuild")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove quill.pdf").click()
    expect(page.locator("#holdings")).to_contain_text("0 documents")
    assert not corpus.status().documents


def test_on_a_real_report_the_box_lies_on_the_number(visit, corpus, shared_data, tmp_path):
    """Its cover and its statements, to be quick."""
    with pypdfium2.PdfDocument(shared_data / "financebench/pdfs/3M_2018_10K.pdf") as whole:
        part = pypdfium2.PdfDocument.new()
        part.import_pages(whole, [0, 55, 57, 59])
        part.save(tmp_path / "3M.pdf")
    page = visit(corpus, "documents")
    page.get_by_label("Choose files").set_input_files(tmp_path / "3M.pdf")
    expect(page.locator(".jobs > li")).to_contain_text("added")
    (tmp_path / "3M.pdf").unlink()
    ask(page, "What were 3M's purchases of property, plant and equipment in 2018?")
    assert "1,577" in highlighted(page)
    expect(page.get_by_role("spinbutton", name="Page")).to_have_value("4")


def test_markup_in_a_name_or_a_text_stays_text_in_every_view(visit, corpus, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    name, label = f"{markup} #1 & 100%?.md", f"Revenue / `{markup}`"
    page = visit(corpus, "documents")
    drop(page, {name: annual_report(rows={label: ("$1,200", "$1,000")}).encode()})
    drop(page, {name: annual_report(rows={label: ("$1,300", "$1,000")}).encode()})
    page.get_by_role("button", name="Replace it").click()
    expect(page.locator(".jobs > li")).to_contain_text(["added", "updated"])
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#viewer h2").first).to_have_text(name)
    expect(page.get_by_role("rowheader")).to_have_text(f"Revenue / {markup}")
    ask(page, question := f"What was revenue {markup} in 2023?")
    expect(page.locator("#view-ask .source").first).to_contain_text(name)

    line = json.dumps({"question": question, "documents": [name]})
    questions = datasets.load(write(tmp_path, "<i>.jsonl", line))
    Experiment(corpus, questions, ["keyword"], retrieval_only=True).run()
    page.get_by_role("link", name="Evaluations").click()
    page.get_by_role("button", name="<i>.jsonl").click()
    report = page.frame_locator("iframe")
    expect(report.locator(".asked")).to_have_text(question)
    assert page.locator("img[src=x]").count() == report.locator("img").count() == 0


@pytest.fixture
def reports(tmp_path):
    for year in (2022, 2023):
        write(tmp_path, f"reports/{year}/report.md", annual_report(year=year))
    for clutter in ("Thumbs.db", ".DS_Store", "~$report.docx", ".git/notes.md"):
        write(tmp_path, f"reports/2022/{clutter}", "x")
    return tmp_path / "reports"


@pytest.mark.parametrize("how", ["dropped", "chosen", "its folders dropped together"])
def test_a_folders_files_are_named_as_ingest_names_them(visit, corpus, reports, how):
    page = visit(corpus, "documents")
    if how == "chosen":
        page.get_by_label("Choose a folder").set_input_files(reports)
    else:
        drag(page, *([reports] if how == "dropped" else reports.iterdir()))
    expect(page.locator(".jobs .status")).to_have_text(["added", "added", "skipped"])
    expect(page.locator(".jobs > li").last).to_contain_text("2022/Thumbs.db")
    assert names(corpus) == corpus.ingest(reports).unchanged == ["2022/report.md", "2023/report.md"]
    page.get_by_role("button", name="2022/report.md", exact=True).click()
    expect(page.locator("#viewer")).to_contain_text("2021")


def test_of_two_folders_in_turn_both_reports_can_be_kept(visit, corpus, reports):
    page = visit(corpus, "documents")
    (empty := reports / "2024").mkdir()
    drag(page, empty)
    expect(page.locator(".jobs > li")).to_contain_text("holds no files")
    drag(page, reports / "2022")
    expect(page.locator("#holdings")).to_contain_text("1 document")
    drag(page, reports / "2023")
    expect(page.locator(".jobs .losses")).to_contain_text("report.md Quill Paper")
    expect(page.locator(".jobs .losses")).to_contain_text("2022")
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator("#holdings")).to_contain_text("2 documents")
    drop(page, {"report.md": annual_report(year=2024).encode()})
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator("#holdings")).to_contain_text("3 documents")
    assert names(corpus) == ["2023/report.md", "report (2).md", "report.md"]
    assert corpus.sources.file("report.md").decode() == annual_report(year=2022)


def test_an_archive_in_a_folder_shows_its_members_and_asks_before_replacing_one(
    visit, corpus, tmp_path
):
    page = visit(corpus, "documents")
    for year in (2022, 2023):
        with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
            archive.writestr("report.md", annual_report(year=year))
        drag(page, tmp_path)
        expect(page.locator(".jobs .status")).to_have_count(year - 2021)
        expect(page.locator(".jobs > li").last).to_contain_text("pack.zip/report.md")
    page.get_by_role("button", name="Replace it").click()
    expect(page.locator(".jobs .status")).to_have_text(["added", "updated"])


def test_the_page_asks_for_a_pdfs_password_and_a_texts_encoding(visit, corpus, tmp_path):
    page, locked = visit(corpus, "documents"), locked_pdf(tmp_path, "open sesame")

    def give(label, text):
        page.get_by_label(label).fill(text)
        page.get_by_label(label).press("Enter")

    drop(page, {"locked.pdf": locked, "ru.txt": "Выручка за год выросла.".encode("cp1251")})
    give("The encoding of ru.txt", "cp1251")
    give("The password of locked.pdf", "open barley")
    page.get_by_text("That password does not open").wait_for()
    give("The password of locked.pdf", "open sesame")
    expect(page.locator(".jobs .status")).to_have_text(["added", "added"])

    page.get_by_role("link", name="Check").click()
    page.get_by_label("Upload a memo").set_input_files(tmp_path / "locked.pdf")
    give("The password of locked.pdf", "open sesame")
    expect(page.locator(".memo")).to_contain_text("$1,200 million")


def test_build_calls_no_llm_until_the_user_agrees_and_keeps_to_the_limit(visit, with_llm, tmp_path):
    with scripted_llm(Reply("{}", usage=(500, 100))) as llm:
        corpus = with_llm(llm)
        corpus.ingest(write(tmp_path, "quill.md", annual_report()))
        usage, page = corpus.build(dry_run=True).usage, visit(corpus, "documents")
        dialog, last = page.get_by_role("dialog"), page.locator(".jobs > li").last

        def start():
            page.get_by_role("button", name="Build", exact=True).click()
            dialog.wait_for()

        start()
        figures = [f"{n:,}" for n in (usage.calls, usage.input_tokens, usage.output_tokens)]
        expect(dialog.locator("td")).to_contain_text(["scripted", *figures, "$"])
        limit = float(dialog.get_by_label("Limit in US dollars").input_value())
        assert 0 < usage.cost < limit < 2 * usage.cost
        page.keyboard.press("Escape")
        expect(page.locator(".jobs > li")).to_have_count(0)
        assert not llm.requests

        start()
        dialog.get_by_label("Limit in calls").fill("1")
        dialog.get_by_role("button", name="Build with the LLM").click()
        expect(last).to_contain_text("budget of 1 LLM call is spent")
        start()
        dialog.get_by_role("button", name="Build without it").click()
        expect(last).to_contain_text("doneBuild")
        assert len(llm.requests) == 1


@pytest.mark.parametrize("by", ["the page", "a command"])
def test_a_removed_document_leaves_every_view(visit, corpus, tmp_path, by):
    corpus.ingest(write(tmp_path, "quill.md", annual_report()))
    page = visit(corpus, "check")
    page.get_by_role("textbox", name="Memo").fill(
        "Quill Paper's revenue was $1,300 million in 2023."
    )
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#view-check .result")).to_contain_text("1,200")
    ask(page, question := "What was Quill Paper's revenue in 2023?")
    expect(page.locator("td.cited")).to_have_text("$1,200")
    if by == "a command":
        corpus.remove("quill.md")
        page.evaluate("dispatchEvent(new Event('focus'))")
    else:
        page.get_by_role("link", name="Documents").click()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Remove quill.md").click()
        expect(page.locator(".losses li")).to_contain_text([question, "The check of"])
    expect(page.locator("#holdings")).to_contain_text("0 documents")
    assert "1,200" not in page.locator("body").text_content()
