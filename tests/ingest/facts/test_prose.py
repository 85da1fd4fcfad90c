"""Figures in prose, and what their sentences and the tables settle about them."""

import pytest

from tests.support.parsing import parse_here
from tests.support.reports import annual_report, write
from tieout.domain.document import Paragraph


def figures(tmp_path, prose):
    document = parse_here(write(tmp_path, "a.md", annual_report(extra=prose)))
    (paragraph,) = (b for b in document.blocks if isinstance(b, Paragraph) and b.text == prose)
    assert all(prose[figure.start : figure.end] == figure.text for figure in paragraph.figures)
    return paragraph.figures


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Our backlog was $310 million at December 31, 2023.", [("Backlog", "FY2023")]),
        ("In 2022, we recorded a write-down of $7 million.", [("Write-down", "FY2022")]),
        ("Interest expense on debt was $32 thousand.", [("Interest expense on debt", None)]),
        (
            "Rent was $5.1 million in 2023, and royalties were $4.2 million in 2022.",
            [("Rent", "FY2023"), ("Royalties", "FY2022")],
        ),
        (
            "Rent was $5.1 million and $4.2 million in 2023 and 2022, respectively.",
            [("Rent", "FY2023"), (None, "FY2022")],
        ),
        ("It paid $15 million for a mill that it had first leased in 2021.", [(None, None)]),
        ("In 2023, rent rose from $4.2 million.", [(None, None)]),
        ("See note 12 on page 40, of 3 March 2023.", []),
    ],
)
def test_only_plain_wording_settles_an_item_or_a_period(tmp_path, prose, expected):
    found = figures(tmp_path, prose)
    assert [(f.fact.item, f.period and f.period.name) for f in found] == expected


def test_a_sentence_tells_a_change_a_forecast_and_a_count_of_shares(tmp_path):
    prose = "Rent rose by 12%. We expect capex of €9 million. We issued 1,250,000 shares."
    change, forecast, shares = figures(tmp_path, prose)
    assert (change.fact.item, change.fact.kind, change.unit) == ("Rent", "change", "%")
    assert (forecast.fact.basis, forecast.unit, forecast.scale) == ("guidance", "EUR", 10**6)
    assert (shares.value, shares.unit, shares.fact.company) == (
        1250000,
        "shares",
        "Quill Paper Inc.",
    )
    assert change.fact.dimensions is None and change.fact.company is None


def test_a_figure_that_restates_a_cell_takes_its_fact(tmp_path):
    (figure,) = figures(tmp_path, "Revenue came in at $1.2 billion.")
    assert (figure.period.name, figure.fact.sources["period"]) == ("FY2023", "tie")
    assert (figure.fact.concept, figure.fact.dimensions) == ("revenue", ())
