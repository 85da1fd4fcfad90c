import pytest

from tests.support.parsing import parse_here
from tests.support.reports import annual_report, write
from tieout.ingest.links import link

ROWS = {
    "Revenue": ("€40,083", "€40,530"),
    "Research costs": ("(1,249)", "(1,180)"),
    "Lease payments": ("(1,249)", "(35)"),
    "Gross margin": ("41.7%", "35.5%"),
}


def stated(tmp_path, prose, rows=ROWS):
    document = parse_here(write(tmp_path, "a.md", annual_report(rows=rows, extra=prose)))
    cells = {(cell.row, cell.column): cell for cell in document.tables[0].cells}
    return [
        (document.blocks[s.paragraph].text[s.start : s.end], cell.row_label, cell.column_label)
        for s in link(document).statements
        for cell in [cells[s.row, s.column]]
    ]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("It was a hard year. Revenue was €40.1 billion.", [("€40.1 billion", "Revenue", "2023")]),
        (
            "Revenue came to €40,083 (40,530) million.",
            [("€40,083", "Revenue", "2023"), ("40,530", "Revenue", "2022")],
        ),
        (
            "In 2023 revenue was €40.1 billion (previous year: €40.5 billion).",
            [("€40.1 billion", "Revenue", "2023"), ("€40.5 billion", "Revenue", "2022")],
        ),
        ("Research costs rose to €1,249 million.", [("€1,249 million", "Research costs", "2023")]),
        ("Research costs were €(1,180) million.", [("€(1,180) million", "Research costs", "2022")]),
        ("The gross margin was 42 percent.", [("42 percent", "Gross margin", "2023")]),
    ],
)
def test_a_figure_in_prose_is_linked_to_the_cell_that_it_restates(tmp_path, prose, expected):
    assert stated(tmp_path, prose) == expected


@pytest.mark.parametrize(
    "prose",
    [
        "Revenue was €40.3 billion.",
        "Revenue was €40,083 thousand.",
        "Revenue was £40.1 billion.",
        "Revenue in 2021 was €40,083 million.",
        "We gave €35 million to charity.",
        "The fine was €1,249 million.",
        "Some 42% of staff cycle to work.",
    ],
)
def test_equal_digits_are_not_enough(tmp_path, prose):
    assert stated(tmp_path, prose) == []


def test_german_prose_is_read_under_its_own_convention(tmp_path):
    rows = {"Umsatz": ("41.420,5 €", "39.408,9 €"), "Kosten": ("12,5", "11,0")}
    found = stated(tmp_path, "Der Umsatz stieg auf 41,4 Mrd. € (Vj. 39,4 Mrd. €).", rows)
    assert found == [("41,4 Mrd. €", "Umsatz", "2023"), ("39,4 Mrd. €", "Umsatz", "2022")]


def test_the_graph_joins_a_table_to_the_paragraphs_about_it(corpus, tmp_path):
    prose = (
        "(1) Restated for leases.\n\nRevenue fell to €40.1 billion as prices eased.\n\n"
        "Our canteen won a prize for its soup.\n\n## Outlook\n\nWe expect a mild winter this time."
    )
    corpus.ingest(write(tmp_path, "a.md", annual_report(rows=ROWS, extra=prose)))
    explaining = corpus.cypher(
        """MATCH (p:Paragraph)-[e:EXPLAINS]->(:Table) WHERE 0.5 <= e.score <= 1
           RETURN left(p.text, 12) AS text ORDER BY p.position"""
    )
    assert [row["text"] for row in explaining] == ["(1) Restated", "Revenue fell"]
    assert corpus.cypher(
        """MATCH (p:Paragraph)-[s:STATES]->(c:Cell)
           RETURN substring(p.text, s.start, s.end - s.start) AS said, c.value AS value"""
    ) == [{"said": "€40.1 billion", "value": "40083"}]
