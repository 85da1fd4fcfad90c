import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.ingest.assemble import assemble
from tieout.ingest.readers.markdown import MarkdownReader


def table(rows, header="2023 | 2022"):
    lines = ["| " + row.replace(";", "|") + " |" for row in rows]
    rule = "|-" * (header.count("|") + 2) + "|"
    text = "\n".join([f"| | {header} |", rule, *lines])
    return assemble("a.md", MarkdownReader().read(text.encode())).tables[0]


def counts(rows, **options):
    footing = table(rows, **options).footing
    return footing.footed, footing.unfooted


@pytest.mark.parametrize(
    ("rows", "footed"),
    [
        (["A;110;90", "B;(40);—", "Total;70;90"], 2),
        (["A;11;9", "B;40;7", "Total current;51;16", "C;100;200", "Total assets;151;216"], 4),
        (["Sales;900;800", "Costs;600;550", "Margin;300;250", "Fees;21;17", "Total;321;267"], 2),
        (["Plant;900;800", "Less depreciation;100;90", "Land;50;50", "Total;850;760"], 2),
        (["A;100;101", "B;200;202", "C;300;303", "Total;600;606"], 2),
        (["A;100.4;50.2", "B;200.4;60.2", "Total;300.9;110.4"], 2),
        (["A;120;90", "of which B;70;60", "C;30;20", "Total;150;110"], 2),
        (["A;120;90", "% of sales;12.0%;9.0%", "C;30;20", "Total;150;110"], 2),
        (["Total sales;150;110", "North;120;90", "South;30;20"], 2),
        (["Assets:;;", "Cash;120;90", "Stock;30;20", ";150;110"], 2),
        (["Waren;1.200,5;90,0", "Dienste;30,0;20,5", "Summe;1.230,5;110,5"], 2),
    ],
)
def test_totals_that_foot(rows, footed):
    assert counts(rows) == (footed, 0)


def test_key_figures_and_rates_are_not_sums():
    assert counts(["Revenue;900;800", "Net income;90;70", "Total assets;4,000;3,700"]) == (0, 0)
    rows = ["A;120;4.0%;10.50", "B;30;9.0%;20.25", "Total;150;5.0%;12.45"]
    assert counts(rows, header="2023 | Change | Average price") == (1, 0)


def test_every_figure_of_a_sum_that_does_not_foot_is_marked():
    found = table(["A;120;90", "B;80;20", "Total sales;150;110", "Tax;15;11"])
    assert [cell.text for cell in found.cells if "unfooted" in cell.marks] == ["120", "80", "150"]
    assert (found.footing.footed, found.footing.unfooted) == (1, 1)


@given(st.lists(st.integers(100, 10**6), min_size=2, max_size=12), st.integers(0, 11))
def test_a_true_total_foots_and_a_lost_sign_does_not(amounts, wrong):
    def rows(first_column):
        body = [f"Item;{a:,};{b:,}" for a, b in zip(first_column, amounts, strict=True)]
        return [*body, f"Total;{sum(amounts):,};{sum(amounts):,}"]

    assert counts(rows(amounts)) == (2, 0)
    misread = [-a if index == wrong % len(amounts) else a for index, a in enumerate(amounts)]
    assert counts(rows(misread)) == (1, 1)
