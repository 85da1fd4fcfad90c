import hashlib

import docx
import openpyxl
import pytest
from lxml import html

from tests.support.reports import annual_report, write
from tieout import TieoutError
from tieout.app.demo import corpus_folder

S, D, C, N = "supported", "derived", "contradicted", "not_found"
SENTENCES = {
    "Halden's revenue was $3.5 billion in 2024 (see Note 7, page 12).": [S],
    "Halden's revenue rose 16.5% to $3,527 million in 2024, from $3,028 million.": [D, S, S],
    "In 2024 Halden's gross margin was 40.8%, and inventories were 14.3% of total assets.": [D, D],
    "Halden's operating margin improved by 4.5 percentage points in 2024.": [D],
    "Halden spent $156 million on capital expenditures in 2024.": [S],
    "Halden's revenue grew at a CAGR of 12.8% from 2020 to 2024.": [D],
    "Halden's 2024 revenue and net income were $3,527m and $357m, respectively.": [S, S],
    "Halden had about 9,300 employees at December 31, 2023.": [S],
    "Marlowe Foods reported revenue of £472.9m for FY2024, a 9.6% increase.": [S, D],
    "Marlowe's cost of sales rose to £349.6m in 2024.": [S],
    "The annual fee of Alder Bay's Compass Gold Credit Card is €79.": [S],
    "Marlowe's revenue was £472.9m in 2024 [1]. In 2023 it was £431.7m.": [S, S],
    "Marlowe's gross margin improved by 250 basis points in 2024.": [D],
    "Marlowe's revenue grew 9-10% in 2024, to between £470m and £480m.": [D, D, S, S],
    "In 2024, Marlowe's Bakery revenue was £139.0m.": [S],
    "Marlowe's revenue was £472.9m in 2024, down on the prior year.": [C],
    "Marlowe's revenue was flat at £472.9m in 2024.": [C],
    "Marlowe made an operating loss of £29.8m in 2024.": [C],
    f"Marlowe's revenue was about £{10**40} in 2024.": [C],
    "Marlowe's quarterly revenue was £472.9m in 2024.": [N],
    "Marlowe's revenue grew by twenty per cent in 2024.": [N],
    "Marlowe's revenue was a billion pounds in 2024.": [N],
    "Halden's revenue was $35,27 million in 2024.": [N],
    "Halden's revenue growth was (5)% in 2024.": [C],
    "Halden's revenue was $3,572 million in 2024.": [C],
    "Halden's revenue was $3,530 million in 2024.": [C],
    "Halden's revenue was more than $4 billion in 2024.": [C],
    "Halden's net income was $357 billion in 2024.": [C],
    "Halden's net income was €357 million in 2024.": [C],
    "Halden's net income was -$357 million in 2024.": [C],
    "Halden's revenue was $3,527 million in 2023.": [C],
    "Halden's deferred revenue was $3,527 million in 2024.": [C],
    "Halden's revenue rose 1.4% in 2023.": [C],
    "Halden's revenue fell to $3,527 million in 2024.": [C],
    "Halden had 9,230 employees in 2023.": [C],
    "Marlowe's revenue was $3,527 million in 2024.": [N],
    "In Europe, Halden's revenue was $3,527 million in 2024.": [N],
    "Halden's revenue was $3,527 million in 2015.": [N],
    "Acme Corp's revenue was $3,527 million in 2024. Its net income was $357 million.": [N, N],
    "Halden's report of February 14, 2025 covers FY24 in Item 7.": [],
}
MEMO = """# Halden Robotics: FY2024

Revenue was **$3.5**\r
billion. It rose 16.5%. <script>alert("net income")</script>

| $m | 2024 | 2023 | Change |
|-|-|-|-|
| Net income | 357 | 280 | 149 |

=Net income was $375 million.
"""


def test_each_figure_is_tied_by_its_item_company_period_and_direction(demo):
    report = demo.check(text="\n\n".join(SENTENCES))
    found = {sentence: [] for sentence in SENTENCES}
    for figure in report.figures:
        found[list(SENTENCES)[report.text.count("\n\n", 0, figure.start)]].append(figure.status)
    assert found == SENTENCES


def test_the_command_exits_1_stores_the_run_and_writes_a_workbook(demo, demo_home, cli, tmp_path):
    memo = tmp_path / "memo.md"
    memo.write_bytes(MEMO.encode())
    result = cli("--home", demo_home, "--json", "check", memo, "--out", "paper.xlsx")
    figures = result.data["figures"]
    assert result.returncode == 1
    assert [(memo.read_text("utf-8")[f["start"] : f["end"]], f["status"]) for f in figures] == [
        ("$3.5**\nbillion", S),
        ("16.5%", D),
        ("357", S),
        ("280", C),
        ("149", D),
        ("$375 million", C),
    ]
    assert (figures[3]["expected"]["value"], figures[3]["citations"][0]["text"]) == ("208", "$208")
    assert figures[1]["expected"]["program"][0]["op"] == "percent_change"
    stored = demo.cypher(
        """MATCH (:Run {id: $id})-[:PRODUCED]->(a:Answer)-[:HAS_CLAIM]->()-[:CITES]->(:Cell)
           RETURN DISTINCT a.outcome AS outcome, a.start AS start ORDER BY start""",
        id=result.data["id"],
    )
    assert stored == [{"outcome": f["status"], "start": f["start"]} for f in figures]

    header, *rows = openpyxl.load_workbook(tmp_path / "paper.xlsx")["Figures"].rows
    last = {name.value: cell for name, cell in zip(header, rows[-1], strict=True)}
    source = (corpus_folder() / "halden-robotics-2024.pdf").read_bytes()
    assert last["SHA-256 of the sources"].value == hashlib.sha256(source).hexdigest()
    assert (last["Sentence"].value[:4], last["Sentence"].data_type) == ("=Net", "s")
    assert last["Reviewed by"].value is None


def test_the_page_marks_each_figure_and_keeps_the_memo_as_text(demo, tmp_path):
    report = demo.check(text=MEMO.replace("\r", ""), out=tmp_path / "paper.html")
    page = html.parse(tmp_path / "paper.html")
    marks = page.xpath("//div[@class='memo']/a")
    assert [(a.text, a.get("class")) for a in marks] == [(f.text, f.status) for f in report.figures]
    assert not page.xpath("//script")
    assert report.sources["halden-robotics-2024.pdf"] in page.getroot().text_content()


def test_a_memo_in_word_that_ties_exits_0(demo, demo_home, cli, tmp_path):
    document = docx.Document()
    document.add_paragraph("Revenue was £431.7 million.")
    document.save(tmp_path / "memo.docx")
    result = cli(
        "--home", demo_home, "check", "memo.docx", "--company", "Marlowe", "--period", 2023
    )
    assert (result.returncode, "1 supported" in result.stdout) == (0, True)


def test_signs_restatements_and_names_that_look_like_figures(corpus, tmp_path):
    rows = {"Revenue": ("$1,500", "$1,150"), "Net income": ("(40)", "(10)")}
    write(tmp_path, "2023.md", annual_report("4M Inc."))
    write(tmp_path, "2024.md", annual_report("4M Inc.", 2024, rows))
    corpus.ingest(tmp_path)
    memo = "4M's revenue was $1,200 million in 2023. In 2024, net income was $40 million."
    restated, loss, fall = corpus.check(text=f"{memo} It fell by $30 million.").figures
    assert (restated.status, "1,150" in restated.reason) == (S, True)
    assert (loss.status, loss.reason, fall.status) == (C, "The sign is wrong", D)


def test_bad_input_is_refused_before_anything_is_stored(demo, tmp_path):
    memo = write(tmp_path, "memo.html", "<p>Revenue was $5.</p>")
    runs = "MATCH (run:Run) RETURN count(run) AS runs"
    before = demo.cypher(runs)
    for path, out, cause in [
        (tmp_path / "absent.md", None, r"absent\.md"),
        (write(tmp_path, "memo.pdf", "no PDF"), None, r"memo\.pdf"),
        (memo, tmp_path / "paper.pdf", r"\.html or .*\.xlsx"),
        (memo, tmp_path / "none" / "paper.xlsx", "no folder"),
        (memo, memo, "a file that is read"),
        (None, None, "either"),
    ]:
        with pytest.raises(TieoutError, match=cause):
            demo.check(path, out=out)
    assert demo.cypher(runs) == before


def test_in_one_table_a_repeated_label_names_its_row(corpus, tmp_path):
    table = "| Fictional awards | 2023 | 2022 |\n|-|-|-|\n| Granted during the period | 450 | 500 |"
    corpus.ingest(write(tmp_path, "awards.md", table + "\n| Lapsed | 20 | 30 |"))
    memo = "Granted during the period fell 10% to 450 in 2023. Granted during the period was 20."
    assert [figure.status for figure in corpus.check(text=memo).figures] == [D, S, C]


def test_a_workbook_leaves_out_what_xml_cannot_hold(demo, tmp_path):
    demo.check(text="Halden's revenue \uffffwas $5 million.", out=tmp_path / "paper.xlsx")
    _, row = openpyxl.load_workbook(tmp_path / "paper.xlsx")["Figures"].values
    assert "Halden's revenue was $5 million." in row
