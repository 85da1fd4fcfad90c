"""Hidden text and annotations, from a reader's marks to the verdicts."""

import openpyxl
import pytest

from tests.support.reports import Sheet, annual_report, write
from tieout.answer.llm.exhibits import exhibits_of
from tieout.domain.document import Heading, Paragraph
from tieout.eval.bench import Bench
from tieout.ingest.assemble import assemble
from tieout.ingest.chunks import Chunker
from tieout.ingest.links import link
from tieout.ingest.readers import Reading
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix import table_blocks

HIDDEN = ("hidden",)
OPENING = [Heading(1, "Wendle Inc."), Paragraph(1, "(In millions of US dollars)")]
INCOME = ["|2024|2023", "Goods|900|800", "Services|450|400", "Total revenue|1,350|1,200"]


def grid(lines, page=1):
    """A text after "~" is hidden."""
    entries = [
        Entry(row, column, text.lstrip("~"), marks=HIDDEN if text.startswith("~") else ())
        for row, line in enumerate(lines)
        for column, text in enumerate(line.split("|"))
    ]
    return table_blocks(page, entries)


def document(*blocks):
    return assemble("file.x", Reading(2, list(blocks)))


def as_shown(found):
    tables = [table.shown for table in found.tables if not table.is_hidden]
    cells = [
        (t.title, t.caption, c.row_path, c.column_path, c.value, c.unit, c.scale, c.period, c.marks)
        for t in tables
        for c in t.cells
    ]
    return found.profile, found.decimal_mark, cells


@pytest.mark.parametrize("mark", ["hidden", "annotation"])
def test_unprinted_paragraphs_say_nothing_of_the_document_or_its_tables(mark):
    texts = [
        "Other Corp.",
        "Annual report for the year ended June 30, 2019",
        "(In thousands of euros)",
    ]
    unseen = [Paragraph(1, text, marks=(mark,)) for text in texts]
    found = document(*unseen, *OPENING, *unseen, *grid(INCOME), unseen[2])
    assert as_shown(found) == as_shown(document(*OPENING, *grid(INCOME)))


@pytest.mark.parametrize(
    "lines",
    [
        ["|~2019|~2018", *INCOME],
        [INCOME[0], "~(In thousands of euros)", *INCOME[1:]],
        [INCOME[0], "~Draft|~€1.234,5|~€2.345,6", *INCOME[1:]],
        ["|2024|2023|~2025", "Goods|900|800|~9,5", "Services|450|400|~4,5", INCOME[3]],
        ["~Code||2024|2023", *(f"~A{n}|{line}" for n, line in enumerate(INCOME[1:]))],
        ["|~Budget||", "|~2024|2024|2023", *(line.replace("|", "|~7|", 1) for line in INCOME[1:])],
    ],
)
def test_hidden_rows_and_columns_change_no_shown_cell(lines):
    found = document(*OPENING, *grid(lines))
    assert as_shown(found) == as_shown(document(*OPENING, *grid(INCOME)))


def test_a_hidden_row_counts_in_a_total_and_gets_its_own_chunk_and_no_edge():
    lines = [*INCOME[:2], "~Services|~450|~400", INCOME[3]]
    said = Paragraph(1, "Revenue from services was $450 million in 2024.")
    unseen = Paragraph(1, "Total revenue was $1,350 million in 2024, as follows:", marks=HIDDEN)
    found = document(*OPENING, unseen, *grid(lines), said)

    chunks = Chunker(lambda text: len(text.split()), 200).chunks(found)
    hidden = [chunk.text for chunk in chunks if chunk.text.startswith("[Hidden text]")]
    shown = "\n".join(chunk.text for chunk in chunks if chunk.text not in hidden)

    assert (found.tables[0].footing.footed, found.tables[0].footing.unfooted) == (2, 0)
    assert [text.splitlines()[-1] for text in hidden] == [unseen.text, "Services | 450 | 400"]
    assert "Services" not in shown and "as follows" not in shown
    assert not link(found).statements
    assert 2 not in {edge.paragraph for edge in link(found).explanations}


def test_a_hidden_table_continues_no_shown_one():
    found = document(*OPENING, *grid(INCOME), *grid(["|~2024|~2023", "~Fees|~5|~6"], 2))
    assert [(len(t.rows), t.is_hidden) for t in found.tables] == [(3, False), (1, True)]


def workbook(path):
    book = openpyxl.Workbook()
    shown, hidden = book.active, book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    rows = {
        shown: [["Key figures"], ["Revenue", 1350, 1200], ["Gross profit", 540, 500]],
        hidden: [
            ["Consolidated Statement of Income"],
            ["Revenue", 9999, 1200],
            ["Gross profit", 7777, 500],
            ["Goodwill impairment", 88, 11],
        ],
    }
    for sheet, (title, *body) in rows.items():
        for row in ["Wendle Inc."], title, ["USD millions", 2024, 2023], *body:
            sheet.append(row)
    book.move_sheet(hidden, -1)
    book.active = 1
    book.save(path)
    return path


def test_a_hidden_sheet_is_no_rival_and_alone_is_unverified(corpus, tmp_path):
    corpus.ingest(workbook(tmp_path / "wendle.xlsx"))
    corpus.build()

    for item, value in ("revenue", 1350), ("gross margin", 40), ("revenue growth", 12.5):
        answer = corpus.ask(f"What was Wendle's {item} in 2024?")
        assert (answer.status, answer.value, answer.alternatives) == ("verified", value, ())
    alone = corpus.ask("What was Wendle's goodwill impairment in 2024?")
    assert (alone.status, alone.value, "hidden" in alone.reason) == ("unverified", 88, True)

    said = ["revenue was $1,350", "revenue was $9,999"]
    said += ["goodwill impairment was $88", "goodwill impairment was $80"]
    figures = corpus.check(text=" ".join(f"Wendle's {s} million in 2024." for s in said)).figures
    assert [f.status for f in figures] == ["supported", "contradicted", "not_found", "not_found"]
    assert "hidden" in figures[2].reason

    (series,) = corpus.series("Wendle revenue").series
    assert [(p.citation.value, p.alternatives) for p in series.points] == [(1200, ()), (1350, ())]
    assert not corpus.series("Wendle goodwill impairment").series
    assert not corpus.cypher("MATCH ()-[:EVIDENCE]->(n) WHERE 'hidden' IN n.marks RETURN n.id")
    assert corpus.search("goodwill", retriever="keyword")[0].text.startswith("[Hidden text]")


def mark(driver, text, name):
    """As a store has it whose reader gave that mark, with its chunks and layers as they were."""
    driver.execute_query(
        "MATCH (n:Cell|Paragraph) WHERE n.text CONTAINS $text SET n.marks = [$mark]",
        text=text,
        mark=name,
    )


def test_marks_alone_keep_hidden_text_from_every_reader(corpus, scratch_driver, tmp_path):
    rows = {"Revenue": ("$1,500", "$1,111"), "Cost of sales": ("(800)", "(700)")}
    prose = [
        "Quill had a backlog of $4,321 million in 2024.",
        "Cost of sales increased by $100 million in 2024, primarily due to secret rebates.",
        "## Who can apply\n\nOnly secret members of the board can apply for the scheme.",
    ]
    write(tmp_path, "2023.md", annual_report())
    write(tmp_path, "2024.md", annual_report(year=2024, rows=rows, extra="\n\n".join(prose)))
    corpus.ingest(tmp_path)
    corpus.build(only=["metrics"])
    for text in "1,111", "4,321", "secret":
        mark(scratch_driver, text, "hidden")

    revenue = corpus.ask("What was Quill's revenue in 2023?")
    assert (revenue.status, revenue.value, revenue.alternatives) == ("verified", 1200, ())
    assert "secret" not in corpus.ask("Why did Quill's cost of sales rise in 2024?").text
    for question in "What was Quill's backlog in 2024?", "Who can apply?":
        answer = corpus.ask(question)
        assert (answer.status, "hidden" in answer.reason) == ("unverified", True)
    memo = "Quill's revenue was $1,111 million in 2023. Its backlog was $4,321 million in 2024."
    assert [f.status for f in corpus.check(text=memo).figures] == ["contradicted", "not_found"]
    point = corpus.series("Quill revenue").series[0].points[1]
    assert (point.citation.value, point.alternatives) == (1200, ())


def test_an_llm_is_shown_nothing_hidden(corpus, tmp_path):
    corpus.ingest(workbook(tmp_path / "wendle.xlsx"))
    inquiry = Bench(corpus).inquiry("What was Wendle's revenue and goodwill impairment?", None)
    shown = exhibits_of(inquiry, 8000).text
    assert "1350" in shown
    assert "9999" not in shown and "Goodwill" not in shown


def annotated(path, note, left, below):
    """A report with a text box, which starts so far below the line of its revenue."""
    sheet = Sheet(path)
    sheet.line((50, "Quill Paper Inc. Annual Report 2023"), size=16)
    sheet.line((50, "Consolidated Statement of Income"), size=12, gap=24)
    sheet.line((50, "(USD in millions)"), gap=16)
    rows = {"Cost of sales": ("700", "640"), "Net income": ("310", "250")}
    for label, values in {"": ("2023", "2022"), **rows, "Revenue": ("1,200", "1,000")}.items():
        sheet.row(label, *values, ends=(380, 500), gap=16)
    box = (left, sheet.y - below - 3, left + 7 * len(note), sheet.y - below + 10)
    sheet.canvas.freeTextAnnotation(note, "/Helv 9 Tf 0 g", Rect=box)
    return sheet.save()


@pytest.mark.parametrize(
    ("note", "left", "below"),
    [
        ("Revenue was $5,300 million in 2023.", 50, 200),
        ("2023 revenue should be 5,300", 50, 200),
        ("5,300", 385, 0),
    ],
)
def test_a_figure_that_an_annotation_disputes_is_in_doubt(corpus, tmp_path, note, left, below):
    corpus.ingest(annotated(tmp_path / "report.pdf", note, left, below))
    corpus.build(only=["metrics"])
    answer = corpus.ask("What was Quill's revenue in 2023?")
    assert (answer.status, answer.value, note in answer.reason) == ("unverified", 1200, True)
    assert corpus.ask("What was Quill's revenue in 2022?").status == "verified"
    assert corpus.ask("What was Quill's cost of sales in 2023?").status == "verified"
    memo = "Quill's revenue was $5,300 million in 2023. Its revenue was $1,200 million in 2023."
    assert [f.status for f in corpus.check(text=memo).figures] == ["not_found", "not_found"]
    assert note in corpus.series("Quill revenue").series[0].notes[0]


def test_a_cell_in_an_annotation_gives_no_verdict_or_direction(corpus, scratch_driver, tmp_path):
    rows = {"Revenue": ("$1,200", "$5,300"), "Cost of sales": ("(7)", "(6)")}
    corpus.ingest(write(tmp_path, "report.md", annual_report(rows=rows)))
    mark(scratch_driver, "5,300", "annotation")
    answer = corpus.ask("What was Quill's revenue in 2022?")
    assert (answer.status, answer.value, "annotation" in answer.reason) == (
        "unverified",
        5300,
        True,
    )
    memo = "Quill's revenue rose to $1,200 million in 2023. Its revenue was $900 million in 2022."
    assert [f.status for f in corpus.check(text=memo).figures] == ["supported", "not_found"]


def test_a_memo_s_hidden_figures_are_not_checked(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "report.md", annual_report("Wendle Inc.", 2024)))
    report = corpus.check(workbook(tmp_path / "memo.xlsx"))
    assert [figure.text for figure in report.figures] == ["1350", "1200", "540", "500"]
    assert "9999" not in report.text
    assert report.warnings == ("its hidden text was not checked",)
