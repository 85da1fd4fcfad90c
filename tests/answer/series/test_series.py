"""Asking for series: on the demo corpus, and on reports that disagree with each other."""

import csv
import io
from datetime import date, datetime

import pytest

from tests.support.accounts import figures, income, load, only, report, table
from tests.support.reports import write
from tieout.domain.errors import InputError, NotBuiltError


def year(number, revenue, **more):
    rows = {"Revenue": revenue, "Cost of sales": "(700) (640)", "Net income": "111 112"}
    return report(number, income(number, rows | more.pop("rows", {}), **more))


def test_values_of_three_reports_make_one_series_and_each_is_its_cell(demo):
    series = only(demo.series("Halden revenue"))
    assert figures(series) == {
        "FY2020": "2181",
        "FY2021": "2632",
        "FY2022": "3072",
        "FY2023": "3028",
        "FY2024": "3527",
    }
    assert not any(point.restated for point in series.points)
    for point in series.points:
        query = "MATCH (c:Cell {id: $id})-[:OF_METRIC]->(m)-[:REPORTED_BY]->(:Entity) "
        found = demo.cypher(query + "RETURN c.value AS value, m.id AS id", id=point.citation.id)
        assert found == [{"value": str(point.value), "id": series.metric.id}]


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Marlowe turnover", ["Revenue"]),
        ("Marlowe net income", ["Profit for the year"]),
        ("Marlowe capex", ["Purchase of property, plant and equipment"]),
        ("Marlowe inventory", ["Inventories"]),
        ("Marlowe change in inventories", ["(Increase)/decrease in inventories"]),
        ("Marlowe operating cash flow", ["Net cash generated from operating activities"]),
        ("Bakery operating profit", ["Operating profit: Bakery"]),
        ("Halden EPS", ["Earnings per share: Basic", "Earnings per share: Diluted"]),
        ("Halden revenue and net income", ["Net income", "Revenue"]),
        ("Halden and Marlowe gross profit", ["Gross profit", "Gross profit"]),
        (
            "Marlowe revenue by segment",
            ["Revenue: Bakery", "Revenue: Chilled Meals", "Revenue: Soups and Sauces"],
        ),
    ],
)
def test_wordings(demo, question, names):
    result = demo.series(question)
    assert sorted(series.metric.name for series in result.series) == names
    assert not result.missing


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Adobe revenue", "of a company other than these"),
        ("Halden deferred revenue from boats", "has no item"),
        ("Halden Bakery revenue", "has no item"),
        ("Marlowe adjusted operating profit", "has no item"),
        ("Marlowe gross margin", "has no item"),
        ("Marlowe revenue in dollars", "has no item"),
        ("Halden quarterly revenue", "by year, but not by quarter"),
        ("Halden revenue 2011", "only for FY2020, "),
    ],
)
def test_what_is_lacking_is_not_answered_from_a_neighbour(demo, question, said):
    result = demo.series(question)
    assert result.series == ()
    assert said in result.missing[0].reason


def test_a_suggestion_can_be_asked_for(demo):
    assert demo.series("Halden revnue").missing[0].suggestions[0] == "Revenue"
    for title in demo.series("Marlowe costs").missing[0].suggestions:
        assert title in [s.metric.title for s in demo.series(title, company="Marlowe").series]


def test_filters(demo):
    def periods(question, **options):
        return list(figures(only(demo.series(question, **options))))

    assert periods("revenue since 2023", company="marlowe") == ["FY2023", "FY2024"]
    assert periods("revenue", documents=["marlowe-foods-2023.md"]) == ["FY2022", "FY2023"]
    for day in ("2023-06-30", date(2022, 12, 31), datetime(2023, 1, 5, 9)):
        assert periods("Halden revenue", as_of=day) == ["FY2020", "FY2021", "FY2022"]
    assert "by 2001-01-01" in demo.series("Halden revenue", as_of="2001-01-01").missing[0].reason
    assert not demo.series("Halden revenue", company="Marlowe").series


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        (" ", {}, "name a line item"),
        ("Halden", {}, "name a line item"),
        ("revenue " * 200, {}, "longer than"),
        ("revenue", {"as_of": "last June"}, "not a date"),
        ("revenue", {"company": "Adobe"}, "no document is from"),
    ],
)
def test_bad_input_names_its_cause(demo, question, options, message):
    with pytest.raises(InputError, match=message):
        demo.series(question, **options)


def test_the_latest_report_wins_and_the_earlier_figure_is_shown(corpus, tmp_path):
    load(corpus, tmp_path, a=year(2023, "1,200 950"), b=year(2022, "1,000 900"))
    series = only(corpus.series("Quill revenue"))
    assert figures(series) == {"FY2021": "900", "FY2022": "950", "FY2023": "1200"}
    assert [[(c.text, c.document) for c in p.alternatives] for p in series.points] == [
        [],
        [("1,000", "b.md")],
        [],
    ]
    assert series.notes[0].startswith("FY2021: from before a restatement")
    earlier = only(corpus.series("Quill revenue", as_of="2023-06-30"))
    assert figures(earlier) == {"FY2021": "900", "FY2022": "1000"}
    assert not earlier.points[-1].restated


def test_a_year_of_profit_is_not_passed_off_as_a_loss(corpus, tmp_path):
    loss = {"Revenue": "500 1,000", "Cost of sales": "(700) (640)", "Net loss": "(200) (112)"}
    load(corpus, tmp_path, a=year(2020, "1,000 900"), b=report(2023, income(2023, loss)))
    series = only(corpus.series("Quill net income"))
    assert (series.metric.name, series.notes) == (
        "Net loss",
        ("FY2019, FY2020: printed as “Net income”",),
    )


def test_rounding_scale_and_sign_are_no_restatement(corpus, tmp_path):
    exact = {"Revenue": "1,000,400 900,100", "Cost of sales": "640,000 600,000"}
    in_thousands = income(2022, exact | {"Net income": "113,100 99,000"}, units="($ in thousands)")
    load(corpus, tmp_path, a=report(2022, in_thousands), b=year(2023, "1,200 1,000"))
    revenue, cost, profit = corpus.series("Quill revenue, cost of sales and net income").series
    assert [point.amount for point in revenue.points] == [900_100_000, 1_000_400_000, 1_200_000_000]
    assert not any(point.restated for point in (*revenue.points, *cost.points))
    assert cost.notes == ("FY2021: printed with the opposite sign to the later reports",)
    assert [point.restated for point in profit.points] == [False, True, False]


def test_a_reworded_line_is_followed_by_its_figures_only(corpus, tmp_path):
    old = {"Technology and content": "4,317 3,900", "Freight": "58 51"}
    new = {"Infrastructure": "5,100 4,317", "Marketing": "77 62", "Impairment": "40 —"}
    load(
        corpus, tmp_path, a=year(2022, "1,000 900", rows=old), b=year(2023, "1,200 1,000", rows=new)
    )
    joined = {"FY2021": "3900", "FY2022": "4317", "FY2023": "5100"}
    assert figures(only(corpus.series("infrastructure"))) == joined
    assert figures(only(corpus.series("technology and content"))) == joined
    assert figures(only(corpus.series("marketing"))) == {"FY2022": "62", "FY2023": "77"}
    assert figures(only(corpus.series("impairment"))) == {"FY2022": "0", "FY2023": "40"}


def test_a_year_named_for_its_start_is_so_in_every_report(corpus, tmp_path):
    def retailer(end, revenue, prose):
        days = [f"Year ended January 31, {number}" for number in (end, end - 1)]
        rows = {"Revenue": revenue, "Cost of sales": "(7) (6)", "Net income": "3 2"}
        statement = table("Consolidated Statement of Income", days, rows)
        period = f"annual report for the fiscal year ended January 31, {end}"
        return report(end, prose, statement, period=period)

    named = retailer(2024, "1,200 1,000", "Fiscal 2023 was a good year.\n")
    load(corpus, tmp_path, a=retailer(2023, "1,000 900", ""), b=named)
    series = only(corpus.series("revenue"))
    assert figures(series) == {"FY2021": "900", "FY2022": "1000", "FY2023": "1200"}
    assert not any(point.restated for point in series.points)


def test_a_missing_or_stale_layer_is_said(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "a.md", year(2022, "1,000 900")))
    with pytest.raises(NotBuiltError, match="`tieout build`"):
        corpus.series("Quill revenue")
    corpus.build(only=["metrics"])
    assert corpus.series("Quill revenue").warnings == ()
    corpus.ingest(write(tmp_path, "b.md", year(2023, "1,200 1,000")))
    (warning,) = corpus.series("Quill revenue").warnings
    assert "lacks b.md; run `tieout build`" in warning


def test_a_correction_shows_at_once_and_after_a_build(corpus, tmp_path):
    parts = {"Boxes": "813 641", "Bags": "387 359", "Total revenue": "1,200 1,000"}
    text = year(2023, "1,200 1,000") + table("Revenue by product", [2023, 2022], parts)
    load(corpus, tmp_path, a=text)
    wanted = {"revenue": "1250", "Boxes revenue": "818"}
    for question, value in wanted.items():
        corpus.correct(only(corpus.series(question)).points[-1].citation.id, value)
    for _ in range(2):
        for question, value in wanted.items():
            point = only(corpus.series(question)).points[-1]
            assert (point.period, str(point.value), point.restated) == ("FY2023", value, False)
            assert any("corrected by" in warning for warning in point.citation.warnings)
        corpus.build(only=["metrics"])


def test_text_in_a_csv_is_no_formula_and_a_negative_number_stays_one(corpus, tmp_path):
    text = year(2023, "1,200 1,000", rows={"=HYPERLINK bait": "-35 -21"})
    load(corpus, tmp_path, **{"@a": text})
    result = corpus.series("HYPERLINK bait")
    last = list(csv.DictReader(io.StringIO(result.to_csv(tmp_path / "out.csv"))))[-1]
    assert (last["metric"], last["document"]) == ("'=HYPERLINK bait", "'@a.md")
    assert (last["amount"], last["value"], last["printed"]) == ("-35000000", "-35", "'-35")
    assert (tmp_path / "out.csv").read_bytes().decode("utf-8-sig") == result.to_csv()
    frame = result.to_pandas()
    assert (list(frame["amount"]), frame["metric"][0]) == ([-21e6, -35e6], "=HYPERLINK bait")
