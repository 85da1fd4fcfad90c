import pytest

from tests.support.typed import grid, typed

THOUSAND, MILLION = 10**3, 10**6
PROSE = "The directors have reviewed these matters and found nothing that needs to be reported."
LINES = "|2024|2023", "Revenue|$12,334|$11,904", "Costs|9,317|8,802", "Profit|3,017|3,102"
STATEMENT = "# Consolidated Statements of Income", "(In millions)", grid(*LINES), PROSE


def scales(*blocks):
    cells = (cell for cell in typed(*blocks).tables[-1].cells if cell.value)
    return [(cell.scale, cell.fact.sources.get("scale")) for cell in cells]


def test_a_table_that_repeats_a_statement_has_its_scale():
    table = grid("|2024|2023", "Europe|$7,000|$6,000", "Group|12,334|11,904")
    assert set(scales(*STATEMENT, table)) == {(MILLION, "tie")}


def test_a_round_figure_in_common_is_chance():
    statement = "(In millions)", grid("|2024", "Fees|$500", "Rent|25"), PROSE
    assert set(scales(*statement, grid("|2024", "Fees|$500", "Rent|25"))) == {(1, None)}


def test_a_hidden_table_settles_no_scale():
    hidden = grid("(In millions)|2024|2023", *LINES[1:], marks=("hidden",))
    assert set(scales(hidden, PROSE, grid(*LINES))) == {(1, None)}


def test_columns_that_repeat_different_scales_are_settled_one_by_one():
    rows = "Revenue|995,940|9,231,449", "Profit|92,302|754,779"
    statement = grid("|Millions of yen|Thousands of U.S. dollars", *rows)
    assert scales(statement, PROSE, grid("|A|B", *rows))[:2] == [(MILLION, "tie"), (1000, "tie")]


def test_the_prose_beside_a_table_may_settle_its_scale():
    table = grid("|2024|2023", "Research|$57,939|$38,373")
    said = "Research expenses rose to $57.9 million from $38.4 million."
    assert set(scales(table, said)) == {(THOUSAND, "tie")}
    assert set(scales(table, "Research will cost $58 million next year.")) == {(1, None)}


def test_the_same_lines_for_other_periods_are_in_the_same_scale():
    rows = "Revenue|$10,101|$9,904", "Costs|7,317|6,802", "Profit|2,784|3,112"
    assert {scale for scale, _ in scales(*STATEMENT, grid("|2022|2021", *rows))} == {MILLION}
    assert set(scales(*STATEMENT, grid("|Audit|Tax", *rows))) == {(1, None)}


@pytest.mark.parametrize(
    ("note", "profit", "shares", "scale"),
    [
        ("(In thousands, except per share data)", "$9,400", "4,700,120", 1),
        ("(Dollars in thousands)", "$9,400", "4,700", THOUSAND),
        ("(Dollars in millions)", "$9,400", "4,700", MILLION),
        ("(Dollars in millions)", "$940", "470,012", THOUSAND),
        ("(In millions, except share data)", "$940", "470.1", MILLION),
    ],
)
def test_earnings_per_share_settle_the_scale_of_shares(note, profit, shares, scale):
    rows = f"Net income|{profit}", "Earnings per share|$2.00", f"Weighted average shares|{shares}"
    assert scales(note, grid("|2024", *rows))[-1] == (scale, "tie")


def test_a_scale_of_money_does_not_settle_that_of_shares():
    table = grid("CHF000|2024", "Number of shares outstanding|7,530,784")
    assert scales(table) == [(1, None)]


def test_no_company_has_a_million_million_shares():
    assert scales("(In millions)", grid("|2024", "Number of shares|6,378,983")) == [(1, "cell")]


def test_the_reports_scale_is_not_given_to_figures_far_beyond_its_statements():
    rule = "All amounts are stated in millions of dollars."
    lines = "Total assets|12,334", "Total liabilities|9,317", "Total equity|3,017"
    assets = "Cash|1,200", "Receivables|2,100", "Inventories|3,400", "Goodwill|5,634"
    statement = "# Consolidated Balance Sheet", grid("(In millions)|2024", *assets, *lines)
    assert scales(rule, *statement, "# Pay", PROSE, grid("|2024", "Salary|$2,091,147")) == [
        (1, None)
    ]


def test_a_table_with_no_scale_is_in_doubt_where_most_have_one():
    fees = grid("|2024", "Audit|$40.5")
    document = typed(*STATEMENT, *STATEMENT, fees)
    assert [table.scale_in_doubt for table in document.tables] == [False, False, True]
    assert not typed(fees).tables[0].scale_in_doubt
