"""A part's, a plan's or a doubted figure is not verified as the company's own."""

from decimal import Decimal

import pytest

from tests.support.reports import annual_report, write
from tieout.answer.qualifiers import unasked
from tieout.domain.answer import Citation, Claim
from tieout.domain.fact import Fact

CLOUD = Fact(dimensions=(("segment", "Cloud segment"),))


def claim_on(*facts):
    place = {"id": "a:1:r0c1", "document": "a.md", "page": 1, "row": 0, "column": 1}
    cells = (Citation(**place, row_path=(), column_path=(), text="5", fact=f) for f in facts)
    return Claim("5", "verified", Decimal(5), citations=tuple(cells))


@pytest.mark.parametrize(
    ("fact", "asking"),
    [
        (CLOUD, "cloud revenue"),
        (Fact(dimensions=(("entity", "Parent company"),)), "standalone revenue"),
        (Fact(basis="budget"), "budgeted revenue"),
        (Fact(basis="adjusted"), "non-GAAP revenue"),
        (Fact(version="as first reported"), "revenue as originally reported"),
        (Fact(company="Heron Rail Inc."), "Heron's revenue"),
    ],
)
def test_a_qualifier_must_be_asked_for(fact, asking):
    assert "not asked for" in unasked("What was the segment's revenue?", claim_on(fact), [])
    assert unasked(f"What was {asking}?", claim_on(fact), []) is None


def test_the_whole_company_and_a_sum_of_parts_raise_no_doubt():
    whole = Fact(dimensions=(), basis="actual", version="current")
    devices = Fact(dimensions=(("segment", "Devices"),))
    assert unasked("revenue", claim_on(whole), []) is None
    assert unasked("revenue", claim_on(CLOUD, devices), []) is None


def test_a_restated_figure_is_not_verified_as_the_one_first_reported(corpus, tmp_path):
    report = annual_report().replace("| 2022 |", "| 2022 (restated) |")
    corpus.ingest(write(tmp_path, "quill.md", report))
    asked = "What was Quill Paper's revenue in 2022{}?".format
    assert corpus.ask(asked("")).status == "verified"
    assert corpus.ask(asked(", as reported")).status != "verified"


def test_a_budget_gives_no_verdict_on_what_happened(corpus, tmp_path):
    budget = annual_report().replace("| 2023 |", "| Budget 2023 |")
    corpus.ingest(write(tmp_path, "quill.md", budget))
    assert corpus.ask("What was Quill Paper's revenue in 2023?").status != "verified"
    memo = "Quill Paper's revenue was $1,200 million in 2023, or $1,100 million."
    assert {figure.status for figure in corpus.check(text=memo).figures} == {"not_found"}


def test_a_figure_in_a_total_that_fails_is_not_verified(corpus, tmp_path):
    rows = {"Cash": ("$150", "$100"), "Inventories": ("540", "400"), "Total assets": ("600", "500")}
    corpus.ingest(write(tmp_path, "quill.md", annual_report(rows=rows)))
    asked = "What were Quill Paper's inventories in {}?".format
    assert [corpus.ask(asked(year)).status for year in (2023, 2022)] == ["unverified", "verified"]


def test_a_company_that_is_only_mentioned_does_not_become_the_memos_subject(corpus, tmp_path):
    heron = annual_report("Heron Rail Inc.", rows={"Revenue": ("$450", "$400")})
    corpus.ingest(write(tmp_path, "quill.md", annual_report()), write(tmp_path, "heron.md", heron))
    memo = (
        "Quill Paper had a good 2023. Its paper is carried by Heron Rail. Revenue was $1,200 "
        "million. Heron Rail did well too. Revenue was $450 million."
    )
    assert [figure.status for figure in corpus.check(text=memo).figures] == ["supported"] * 2
