"""Which cells are one metric, and what is left of it as documents come and go."""

from tests.support.accounts import figures, income, load, only, report, table

YEARS = [2023, 2022]
STATEMENT = {
    "Revenue": "1,207 1,003",
    "Cost of sales": "(713) (641)",
    "Operating income": "494 362",
    "Net income": "311 212",
}
GRAPH = """
MATCH (metric:Metric)
RETURN properties(metric) AS metric,
       COLLECT { MATCH (cell)-[:OF_METRIC]->(metric) RETURN cell.id ORDER BY cell.id } AS cells,
       COLLECT { MATCH (metric)-[:REPORTED_BY]->(entity) RETURN entity.id } AS issuers
ORDER BY metric.id
"""


def test_frequencies_scopes_bases_and_companies_are_never_mixed(corpus, tmp_path):
    quarters = [f"Q{n} 2023" for n in (1, 2, 3, 4)]
    annual = report(
        2023,
        table("Boxes segment", YEARS, {"Revenue": "813 644", "Operating income": "301 215"}),
        table("Non-GAAP measures", YEARS, {"Adjusted operating income": "540 391"}),
        table("Outlook", [2024], {"Revenue": "1,400"}),
        income(2023, STATEMENT),
        table("Segments", YEARS, {"Boxes": "813 644", "Bags": "394 359", "Revenue": "1,207 1,003"}),
        table("Quarterly data", quarters, {"Revenue": "281 296 308 322"}),
        table("Five-year summary", [*YEARS, 2021], {"Revenue": "1,207 1,003 877"}),
        table("Joint venture", [*YEARS, 2021, 2020], {"Revenue": "55 44 33 22"}),
    )
    spans = [f"{n} months ended June 30, {y}" for n in ("Three", "Six") for y in (2024, 2023)]
    rows = {
        "Revenue": "340 296 655 577",
        "Cost of sales": "(9) (8) (7) (6)",
        "Net income": "4 3 2 1",
    }
    interim = report(
        2024,
        table("Consolidated Statement of Income", spans, rows),
        period="report for the quarterly period ended June 30, 2024",
    )
    other = report(2021, income(2021, STATEMENT), company="Slate Roofing Inc.")
    load(corpus, tmp_path, annual=annual, interim=interim, other=other)

    def values(question):
        return list(figures(only(corpus.series(f"Quill {question}"))).values())

    assert values("revenue") == ["877", "1003", "1207"]
    assert values("quarterly revenue") == ["281", "296", "308", "322", "340"]
    assert values("six months revenue") == ["577", "655"]
    assert values("Boxes revenue") == ["644", "813"]
    assert values("operating income") == ["362", "494"]
    assert values("Boxes operating income") == ["215", "301"]
    assert values("adjusted operating income") == ["391", "540"]
    assert values("revenue guidance") == ["1400"]
    assert values("joint venture revenue") == ["22", "33", "44", "55"]


def test_a_note_is_not_taken_for_a_statement(corpus, tmp_path):
    columns = ["2022 Reported", "2022 Impact of new standard", "2022 Restated"]
    restating = dict.fromkeys((*STATEMENT, "Interest", "Taxes"), "990 13 1,003")
    options = {"Cash received": "$14 $12", "Translation": "0.3 (0.1)"}
    text = report(
        2023,
        income(2023, STATEMENT),
        table("Leases", YEARS, {"Total liabilities": "91 87", "Lease cost": "19 17"}),
        table("Consolidated Statement of Income", columns, restating),
        table("Options", YEARS, options, units="(In millions)"),
        table("Net income per share", YEARS, {"Net income": "$311 $212", "RSUs": "1,257 1,604"}),
        table("Loans", [*YEARS, 2021, "Prior"], {"Rated A": "$5 $6 $7 $8"}),
    )
    load(corpus, tmp_path, a=text)
    assert figures(only(corpus.series("net income"))) == {"FY2022": "212", "FY2023": "311"}
    assert figures(only(corpus.series("lease cost"))) == {"FY2022": "17", "FY2023": "19"}
    (missing,) = corpus.series("total liabilities").missing
    assert missing.suggestions == ("Total liabilities (Leases)",)
    assert only(corpus.series(missing.suggestions[0])).points[-1].value == 91
    assert not corpus.series("Rated A loans").series
    assert corpus.series("cash received").series
    assert not corpus.series("translation").series
    assert all(series.metric.unit != "USD" for series in corpus.series("RSUs").series)


def test_order_does_not_matter_and_nothing_outlives_its_document(corpus, tmp_path):
    earlier = {"Net sales": "1,003 877", "Freight": "(58) (51)", "Net loss": "(12) (9)"}
    reports = {
        "old": report(2022, income(2022, earlier)),
        "new": report(2023, income(2023, STATEMENT), company="QUILL PAPER, INC."),
    }
    load(corpus, tmp_path, old=reports["old"])
    of_old = corpus.cypher(GRAPH)
    load(corpus, tmp_path, new=reports["new"])
    of_both = corpus.cypher(GRAPH)
    revenue = only(corpus.series("Quill sales"))
    assert (revenue.metric.name, len(revenue.points)) == ("Revenue", 3)
    assert list(figures(only(corpus.series("net income"))).values()) == ["-9", "212", "311"]

    corpus.remove("new.md")
    assert corpus.cypher(GRAPH) == of_old
    corpus.remove("old.md")
    assert corpus.cypher(GRAPH) == []

    load(corpus, tmp_path, new=reports["new"])
    load(corpus, tmp_path, old=reports["old"])
    assert corpus.cypher(GRAPH) == of_both
    corpus.build(only=["metrics"], rebuild=True)
    assert corpus.cypher(GRAPH) == of_both
