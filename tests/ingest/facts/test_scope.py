import pytest

from tieout.domain.fact import Fact
from tieout.ingest.assemble import assemble
from tieout.ingest.facts.scope.basis import basis_of
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.tags import tagged
from tieout.ingest.readers import reader_for

COVER = "# Marlowe Foods plc\n\nAnnual Report for the year ended 31 December 2023\n\n"
PARENT = {"entity": "Parent company"}


def table(*rows):
    lines = ["| " + " | ".join(row.split(";")) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count(";") + 1) + "|", *lines[1:], "", ""])


INCOME = "## Consolidated income statement\n\n" + table(
    "£m;2023;2022",
    "Revenue;9,137;8,421",
    "Cost of sales;(5,211);(4,903)",
    "Operating profit;3,926;3,518",
    "Income tax expense;(811);(702)",
    "Profit for the year;3,115;2,816",
)
SEGMENTS = "## 3. Segment information\n\n" + table(
    "2023 £m;Bakery;Software;Property;Unallocated;Total",
    "Revenue;5,102;3,004;1,020;11;9,137",
    "Operating profit;2,417;1,313;409;(213);3,926",
)


def facts(text, suffix=".md"):
    """Each figure's fact by its text. Of two that are the same, the later."""
    document = assemble(f"file{suffix}", reader_for(suffix).read(text.encode()))
    return {cell.text: cell.fact for found in document.tables for cell in found.cells}


def axes(fact: Fact):
    return None if fact.dimensions is None else dict(fact.dimensions)


def in_report(*sections):
    return facts(COVER + INCOME + "".join(sections))


def test_a_statement_is_the_whole_companys():
    fact = in_report()["9,137"]
    assert (fact.company, fact.dimensions) == ("Marlowe Foods plc", ())
    assert (fact.basis, fact.version, fact.sources["dimensions"]) == (
        "actual",
        "current",
        "statement",
    )


def test_the_columns_of_a_segment_note_are_segments_and_its_total_is_the_whole():
    found = in_report(SEGMENTS)
    assert [axes(found[text]) for text in ("5,102", "409", "(213)", "9,137")] == [
        {"segment": "Bakery"},
        {"segment": "Property"},
        {"segment": "Unallocated"},
        {},
    ]


def test_a_segments_name_is_known_elsewhere_but_not_where_it_stands_among_assets():
    goodwill = "## 9. Goodwill\n\n" + table("£m;2023", "Bakery;712", "Software;305", "Total;1,017")
    assets = "## 10. Intangibles\n\n" + table("£m;2023", "Patents;41", "Software;66", "Total;107")
    found = in_report(SEGMENTS, goodwill, assets)
    assert (axes(found["305"]), found["305"].item) == ({"segment": "Software"}, "Goodwill")
    assert not found["66"].dimensions


def test_a_segments_own_section_is_that_segments():
    section = "## Bakery\n\nA good year.\n\n" + table("£m;2023", "Gross margin;1,777", "Capex;90")
    fact = in_report(SEGMENTS, section)["1,777"]
    assert (axes(fact), fact.sources["dimensions"]) == ({"segment": "Bakery"}, "heading")


def test_a_segments_heading_ends_at_a_table_of_the_whole():
    text = "### Bakery\n\nIt bakes.\n\n" + table(
        "£m;2023", "UK;6,000", "France;3,137", "Total;9,137"
    )
    assert axes(in_report(SEGMENTS, text)["3,137"]) == {"geography": "France"}


def test_a_sentence_gives_the_segments_and_their_short_forms():
    text = (
        "## Our business\n\nWe have two reportable segments: Oils, Fats and Spreads (OFS) and "
        "Chilled.\n\n"
        + table("£m;2023", "Oils, Fats and Spreads;415", "Chilled;220")
        + "OFS revenue was as follows:\n\n"
        + table("£m;2023", "First half;77", "Second half;88")
    )
    found = in_report(text)
    assert axes(found["220"]) == {"segment": "Chilled"}
    assert axes(found["77"]) == {"segment": "Oils, Fats and Spreads"}


def test_rows_that_add_up_to_revenue_are_revenue():
    text = "## 4. Analysis\n\n" + table(
        "£m;2023;2022", "Bread;6,110;5,700", "Cakes;3,027;2,721", "Total;9,137;8,421"
    )
    fact = in_report(text)["3,027"]
    assert (axes(fact), fact.item, fact.concept) == ({"product": "Cakes"}, "Revenue", "revenue")


def test_a_table_with_another_revenue_is_not_called_the_whole():
    text = "## Northgate\n\n" + table("£m;2023", "Revenue;1,204", "Staff costs;333")
    assert in_report(text)["333"].dimensions is None


def test_a_note_that_details_a_line_is_the_whole_companys():
    text = "## 12. Inventories\n\n" + table("£m;2023", "Raw materials;140", "Finished goods;260")
    assert in_report(text)["140"].dimensions == ()


def test_two_sheets_with_different_revenue_are_not_both_the_whole():
    text = "".join(
        f"# {name}\n\n" + table("$m;2023", f"Revenue;{amount}")
        for name, amount in (("Alpha", 410), ("Beta", 275))
    )
    assert [fact.dimensions for fact in facts(text).values()] == [None, None]


def test_a_total_before_eliminations_is_of_the_segments():
    text = "## Segment assets\n\n" + table(
        "£m;2023", "Bakery;700", "Software;200", "Total;900", "Eliminations;(50)", "Group;850"
    )
    found = in_report(SEGMENTS, text)
    assert [axes(found[text]) for text in ("900", "850")] == [{"segment": "Total of segments"}, {}]


def test_group_and_company_columns():
    text = "## Balance sheets\n\n" + table(
        "£m;Group 2023;Company 2023", "Cash;230;41", "Total assets;1,416;155"
    )
    found = in_report(text)
    assert (axes(found["230"]), axes(found["41"])) == ({}, PARENT)


@pytest.mark.parametrize(
    "title",
    ["Company balance sheet", "Standalone balance sheet", "31. Parent entity disclosures"],
)
def test_the_parents_own_accounts(title):
    text = f"## {title}\n\n" + table("£m;2023", "Cash;41", "Total assets;155", "Total equity;99")
    assert axes(in_report(text)["41"]) == PARENT


def test_a_subsidiarys_own_statements():
    lines = ("Cost of sales;(70)", "Operating profit;20", "Profit for the year;15")
    text = "## Marlowe Mills Ltd\n\n### Income statement\n\n" + table(
        "£m;2023", "Revenue;90", *lines
    )
    assert in_report(text)["90"].dimensions in (None, (("entity", "Marlowe Mills Ltd"),))


def test_an_associates_figures():
    text = "## 14. Associates\n\nSummarised financial information of associates follows:\n\n"
    fact = in_report(text + table("£m;2023", "Revenue;612", "Current assets;88"))["612"]
    assert axes(fact) == {"entity": "Equity-method investees"}


def test_foreign_tax_is_no_region():
    text = "## 7. Income taxes\n\n" + table("£m;2023", "Domestic;600", "Foreign;211")
    assert axes(in_report(text)["211"]) == {"jurisdiction": "Foreign"}


def test_the_columns_of_a_statement_of_equity():
    text = "## Consolidated statement of changes in equity\n\n" + table(
        "£m;Share capital;Retained earnings;Total",
        "Balance at 1 January 2023;100;950;1,050",
        "Balance at 31 December 2023;101;990;1,091",
    )
    found = in_report(text)
    assert (axes(found["950"]), axes(found["1,050"])) == (
        {"equity component": "Retained earnings"},
        {},
    )


def test_a_table_of_peers():
    text = "Company,Year,Revenue (USD millions)\nPelham Inc,2024,500\nQuorra Inc,2024,700\n"
    found = facts(text, ".csv")
    assert [(found[text].company, found[text].dimensions) for text in ("500", "700")] == [
        ("Pelham Inc", ()),
        ("Quorra Inc", ()),
    ]


def test_peers_in_columns():
    found = facts(table("2024, $m;Pelham Inc;Quorra Inc", "Revenue;500;700", "Net income;40;65"))
    assert (found["65"].company, found["65"].dimensions) == ("Quorra Inc", ())


def test_a_funds_holdings_are_the_funds_figures():
    text = table("Company;Market value £m;Weight %", "Pelham Inc;52;3.1", "Quorra Inc;47;2.8")
    assert facts(COVER + text)["52"].company == "Marlowe Foods plc"


def test_the_key_columns_of_a_long_table():
    text = (
        "segment,region,scenario,year,revenue\nBakery,Europe,Actual,2024,510\n"
        "Bakery,Europe,Budget,2024,530\nTotal,All,Actual,2024,990\n"
    )
    found = facts(text, ".csv")
    assert axes(found["530"]) == {"segment": "Bakery", "geography": "Europe"}
    assert [found[text].basis for text in ("510", "530")] == ["actual", "budget"]
    assert found["990"].dimensions == ()


def test_a_budget_sheet_and_a_budget_beside_actuals():
    assert facts("# Budget\n\n" + table("$m;2025", "Revenue;1400"))["1400"].basis == "budget"
    found = facts("# Budget review\n\n" + table("$m;Actual;Plan;Variance", "Revenue;90;100;(10)"))
    assert [fact.basis for fact in found.values()] == ["actual", "budget", None]


def test_a_year_after_the_reports_own_is_not_actual():
    text = "## Leases\n\n" + table("£m;2024;2025", "Payments due;31;29")
    assert in_report(text)["31"].basis is None


def test_a_restatement():
    text = "## 2. Prior year\n\n" + table(
        "2022 £m;As reported;Adjustment;As restated", "Revenue;8,500;(79);8,421"
    )
    found = in_report(text)
    versions = [found[text].version for text in ("8,500", "(79)", "8,421")]
    assert versions == ["as first reported", "adjustment", "current"]


def test_as_reported_beside_adjusted_is_current():
    text = "## Results\n\n" + table(
        "2023 £m;As reported;Adjustments;Adjusted", "Operating profit;3,926;74;4,000"
    )
    found = in_report(text)
    assert [(found[text].basis, found[text].version) for text in ("3,926", "74", "4,000")] == [
        ("actual", "current"),
        (None, "current"),
        ("adjusted", "current"),
    ]


def test_hidden_text_names_no_segment():
    page = (
        "<h1>Marlowe Foods plc</h1><p style='display:none'>We have two reportable segments: Land "
        "and Buildings.</p><table><tr><th>£m</th><th>2023</th></tr>"
        "<tr><td>Land</td><td>12</td></tr>"
        "<tr><td>Buildings</td><td>34</td></tr></table>"
    )
    assert facts(page, ".html")["12"].dimensions == ()


@pytest.mark.parametrize(
    ("head", "basis"),
    [
        ("2025E", "guidance"),
        ("FY24A", "actual"),
        ("Plan 2025", "budget"),
        ("Non-GAAP gross profit", "adjusted"),
        ("Underlying EBIT", "adjusted"),
        ("Growth at constant exchange rates", "constant currency"),
        ("Pro forma revenue", "pro forma"),
        ("Non-GAAP guidance", "guidance"),
        ("Pension plan", None),
        ("Adjusted cost", None),
        ("Shares underlying options", None),
        ("Estimated fair value", None),
        ("Hedges of forecast transactions", None),
    ],
)
def test_basis(head, basis):
    assert basis_of(head, is_head=True) == basis


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Rest of Asia Pacific", True),
        ("Non-U.S.", True),
        ("Europe, Middle East & Africa", True),
        ("China (including Hong Kong)", True),
        ("U.S. Treasury securities", False),
        ("Foreign currency translation", False),
        ("US$", False),
        ("Other", False),
    ],
)
def test_places(label, expected):
    assert is_place(label) == expected


@pytest.mark.parametrize(
    ("members", "dimensions", "basis", "version"),
    [
        ((), {}, None, None),
        (
            (
                "srt:ConsolidationItemsAxis=us-gaap:OperatingSegmentsMember",
                "us-gaap:StatementBusinessSegmentsAxis=x:OilAndGasSegmentMember",
            ),
            {"segment": "Oil & Gas"},
            None,
            None,
        ),
        (("srt:ConsolidatedEntitiesAxis=srt:ParentCompanyMember",), PARENT, None, None),
        (("srt:StatementGeographicalAxis=country:DE",), {"geography": "Germany"}, None, None),
        (("srt:StatementScenarioAxis=srt:ScenarioForecastMember",), {}, "guidance", None),
        (
            ("srt:RestatementAxis=srt:ScenarioPreviouslyReportedMember",),
            {},
            None,
            "as first reported",
        ),
        (
            ("us-gaap:AwardTypeAxis=x:StockOptionMember",),
            {"award type": "Stock Option"},
            None,
            None,
        ),
    ],
)
def test_tags(members, dimensions, basis, version):
    clue = tagged(members, ("Oil & Gas", "Germany"))
    assert (dict(clue.members), clue.basis, clue.version) == (dimensions, basis, version)


def test_a_long_table_with_quarters_keeps_its_keys_out_of_the_item():
    text = (
        "company,year,quarter,segment,item,value\nPelham Inc,2024,1,Cloud,Revenue,55\n"
        "Quorra Inc,2024,2,Total,Revenue,77\n"
    )
    fact = facts(text, ".csv")["55"]
    assert (fact.company, fact.item, axes(fact)) == ("Pelham Inc", "Revenue", {"segment": "Cloud"})


def test_a_key_column_of_an_unknown_kind_leaves_the_dimensions_open():
    text = "year,company,store,revenue\n2024,Pelham Inc,Leeds,55\n2024,Pelham Inc,York,66\n"
    assert facts(text, ".csv")["55"].dimensions is None


def test_a_share_of_revenue_is_not_revenue():
    text = "## Revenue by region\n\n" + table("2023;Share", "Europe;60%", "Asia;40%", "Total;100%")
    fact = in_report(text)["60%"]
    assert (axes(fact), fact.concept) == ({"geography": "Europe"}, None)


def test_a_caption_names_a_segment_that_no_table_lists():
    text = "## Costs\n\nThe table below shows the costs of our Frozen Foods segment:\n\n"
    fact = in_report(text + table("£m;2023", "Staff costs;412", "Rent;37"))["412"]
    assert axes(fact) == {"segment": "Frozen Foods"}


def test_a_bare_currency_sign_is_no_part_of_a_name():
    text = "## Operating segments\n\n" + table(
        "2023;Pumps $;Valves $;Total $", "Revenue;5,000;4,137;9,137"
    )
    found = in_report(text)
    assert (axes(found["5,000"]), axes(found["9,137"])) == ({"segment": "Pumps"}, {})


def test_an_investment_trusts_revenue_column_is_no_sales():
    text = "## 5. Expenses\n\n" + table(
        "£000;Revenue;Capital;Total", "Custody;11;2;13", "Printing;20;4;24", "Total;31;6;37"
    )
    found = facts(COVER + text)
    assert (axes(found["11"]), axes(found["13"])) == ({"return": "Revenue"}, {})
    assert found["11"].concept != "revenue"


def test_a_share_plan_is_no_budget():
    assert (
        in_report("## 2022 Plan\n\n" + table(";Options granted", "Officers;70"))["70"].basis
        == "actual"
    )


def test_the_parents_notes_are_the_parents_until_the_accounts_end():
    notes = "## Notes to the Company financial statements\n\nThey follow.\n\n## 1. Debtors\n\n"
    later = "## Five-year record\n\n" + table("£m;2023", "Dividends;64")
    found = in_report(notes + table("£m;2023", "Prepayments;17") + later)
    assert (axes(found["17"]), axes(found["64"])) == (PARENT, {})


def note(title, caption, *rows):
    return f"## {title}\n\n{caption}\n\n" + table(*rows)


def test_a_table_said_to_be_one_segments_is_so_even_where_it_equals_the_statement():
    found = in_report(
        note(
            "4. Segment reporting",
            "The table presents the results for our Retail segment:",
            "£m;2023;2022",
            "Revenue;8,811;8,421",
            "Cost of sales;(5,009);(4,903)",
        )
    )
    assert [axes(found[text]) for text in ("8,811", "(4,903)")] == [{"segment": "Retail"}] * 2


def test_other_sales_after_a_segments_are_the_other_segments():
    rows = ("£m;2023", "Bakery segment sales;8,811", "Other sales;326", "Revenue;9,137")
    found = in_report(SEGMENTS, note("4. Sales", "Sales were:", *rows))
    assert (axes(found["326"]), axes(found["9,137"])) == ({"segment": "Other"}, {})


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Property and equipment – outside the U.S.", {"geography": "Outside the U.S."}),
        ("Long-lived assets located in Mexico", {"geography": "Mexico"}),
        ("Japan - royalty income", {"geography": "Japan"}),
        ("Inventories (Ireland)", {"geography": "Ireland"}),
        ("International long-lived assets", {"geography": "International"}),
        ("Gains on U.S. Treasury securities", {}),
        ("Investments in foreign operations", {}),
    ],
)
def test_a_place_beside_a_measure(label, expected):
    found = in_report(note("8. Other", "Details follow:", "£m;2023", f"{label};77"))
    assert axes(found["77"]) == expected


def test_a_segment_beside_what_is_apportioned_to_it():
    rows = ("£m;2023", "Bakery depreciation;71", "Goodwill allocated to Software;72")
    found = in_report(SEGMENTS, note("8. Other", "Details follow:", *rows))
    assert (axes(found["71"]), axes(found["72"])) == (
        {"segment": "Bakery"},
        {"segment": "Software"},
    )


def test_a_caption_says_that_unknown_names_are_regions():
    rows = ("£m;2023", "Gulf Coast;6,000", "Midwest;3,107", "Hedging gains;30", "Total;9,137")
    found = in_report(note("4. Revenue", "Revenue by geographic region was:", *rows))
    assert (axes(found["6,000"]), found["6,000"].concept) == (
        {"geography": "Gulf Coast"},
        "revenue",
    )
    assert not axes(found["30"])


@pytest.mark.parametrize(
    "rows",
    [
        ("£m;2023", "Pumps;401", "Risk and Capital;302", "Total;703"),
        ("£m;Pumps;Risk and Capital;Total", "Balance at 31 December 2023;401;302;703"),
    ],
)
def test_a_caption_says_that_unknown_names_are_segments(rows):
    found = in_report(note("9. Goodwill", "Goodwill by reporting unit was:", *rows))
    assert [axes(found[text]) for text in ("401", "302", "703")] == [
        {"segment": "Pumps"},
        {"segment": "Risk and Capital"},
        {},
    ]


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        (("Cost of products;4,001", "Cost of services;1,210"), {"product": "Products"}),
        (("Cost of products sold;4,001", "Research and development;1,210"), {}),
    ],
)
def test_a_statements_cost_is_a_products_only_beside_anothers(costs, expected):
    rows = ("£m;2023", "Revenue;9,137", *costs, "Operating profit;3,926", "Net income;3,115")
    fact = facts(COVER + "## Consolidated income statement\n\n" + table(*rows))["4,001"]
    assert (axes(fact), fact.concept) == (expected, "cost_of_revenue")


def test_a_total_under_the_companys_name_is_the_whole():
    rows = ("2023 £m;Pumps;Valves;Total Marlowe Foods plc", "Revenue;5,000;4,000;9,000")
    assert axes(in_report("## Operating segments\n\n" + table(*rows))["9,000"]) == {}


def test_the_segments_totals_are_not_called_the_whole():
    groups = [
        row
        for name, revenue, margin in (("Pumps", 5000, 61), ("Valves", 4137, 32))
        for row in (f"{name}:;", f"Revenue;{revenue}", f"Margin;{margin}")
    ]
    totals = ("Totals:;", "Revenue;9,137", "Margin;93")
    found = in_report(
        note("3. Segments", "Results were:", "£m;2023", *groups, *totals),
        note("4. Profit", "It is:", "£m;2023", "Total margin for operating segments;94"),
    )
    assert [axes(found[text]) for text in ("9,137", "93", "94")] == [
        {},
        None,
        {"segment": "Total of segments"},
    ]


def test_a_name_that_reads_like_a_measure_is_a_segment_among_segments():
    rows = (
        *("£m;2023", "Revenue:;", "Pumps;5,000", "Valves;3,000", "Income Solutions;1,137"),
        *("Operating profit:;", "Income Solutions;526", "Pumps;2,000", "Valves;1,500"),
        "Shared activities;(100)",
    )
    found = in_report(note("3. Segments", "Results were:", *rows))
    assert (axes(found["526"]), axes(found["(100)"])) == (
        {"segment": "Income Solutions"},
        {"segment": "Shared activities"},
    )


def test_a_line_that_leaves_a_segment_out_names_none():
    rows = ("£m;2023", "Interest excluding the Bakery segment;45")
    assert not axes(in_report(SEGMENTS, note("6. Interest", "It was:", *rows))["45"])
