from decimal import Decimal

import pytest

from tests.support.typed import grid, typed
from tieout.domain.document import Paragraph
from tieout.domain.tag import Tag
from tieout.ingest.tables.grid import Grid, GridCell, GridRow

THOUSAND, MILLION = 10**3, 10**6
AUSTRALIAN = "The consolidated financial statements are presented in Australian dollars."
PROSE = "The directors have reviewed these matters and found nothing that needs to be reported."


def last(*blocks):
    return [cell for cell in typed(*blocks).tables[-1].cells if cell.value is not None]


def measures(*blocks):
    return [(cell.unit, cell.scale) for cell in last(*blocks)]


def sources(cell):
    return cell.fact.sources.get("unit"), cell.fact.sources.get("scale")


def test_a_bare_dollar_is_the_currency_that_a_later_note_declares():
    table = grid("|2022 $’m", "Revenue|10,989.0")
    [cell] = typed("# Income statement", table, "# Notes", AUSTRALIAN).tables[0].cells
    assert (cell.unit, cell.scale, sources(cell)) == ("AUD", MILLION, ("document", "column"))


def test_a_dollar_of_no_known_country_stays_usable_and_has_no_source():
    [cell] = last(grid("|2022", "Revenue|$120"))
    assert (cell.unit, cell.scale, sources(cell)) == ("USD", 1, (None, None))


def test_a_bare_dollar_is_not_american_among_other_dollars():
    rule = "The consolidated financial statements are presented in pounds sterling."
    said = "The mine cost A$5m, its road A$2m, its camp A$1m and its licence A$3m."
    assert measures(rule, said, grid("|2022", "Drilling|$120")) == [(None, 1)]


def test_only_a_table_about_money_takes_the_reports_currency():
    assert measures(AUSTRALIAN, grid("|2022", "Revenue|120", "Costs|90")) == [("AUD", 1)] * 2
    assert measures(AUSTRALIAN, grid("|Attended", "A Smith|12", "B Jones|9")) == [(None, 1)] * 2


def test_only_a_table_about_money_takes_the_reports_scale():
    rule = "All amounts are stated in thousands of euros."
    assert measures(rule, PROSE, grid("|2022", "Water|35", "Paper|12")) == [(None, 1)] * 2
    [cell] = last(rule, PROSE, grid("|2022", "Other expenses|35"))
    assert (cell.unit, cell.scale, sources(cell)) == ("EUR", THOUSAND, ("document", "document"))


def test_each_aspect_says_where_it_was_found():
    rows = "Sales|900", "Margin (%)|9", "Grants (£000)|5", "Bond|$2 bn"
    found = last("(In millions of euros)", grid("|2022", *rows))
    assert list(map(sources, found)) == [
        ("caption", "caption"),
        ("row", "row"),
        ("row", "row"),
        (None, "cell"),
    ]
    assert {cell.fact.sources["period"] for cell in found} == {"column"}


@pytest.mark.parametrize(
    "header",
    [
        "|Millions of yen / 2021|2022|Thousands of U.S. dollars March 31, 2022",
        "|2021|Millions of yen / 2022|Thousands of / U.S. dollars / 2022",
        "Thousands of|Millions of yen March 31, / 2021|Millions of yen / 2022|U.S. dollars 2022",
    ],
)
def test_a_convenience_column_has_its_own_currency_and_scale(header):
    found = measures(grid(header, "Revenue|995,940|1,128,914|9,231,449"))
    assert found == [("JPY", MILLION), ("JPY", MILLION), ("USD", THOUSAND)]


def test_notes_that_have_run_together_settle_no_scale():
    [cell] = last(grid("|Thousands of Millions of yen U.S. dollars / 2022", "Revenue|995,940"))
    assert "scale" not in cell.fact.sources


def test_currencies_that_sort_the_amounts_are_not_their_units():
    assert measures(grid("CHF000|USD|EUR|Total", "Loans|5|6|11")) == [("CHF", THOUSAND)] * 3
    assert measures(grid("|2022 £m", "Euro|5")) == [("GBP", MILLION)]


def test_a_column_headed_by_a_bare_sign_is_whole_only_where_heads_tell_the_scale():
    rule = "All amounts are stated in thousands of dollars."
    fees = grid("|2022 $", "Audit fees|506")
    assert measures(rule, grid("|2022 $'000", "Sales|9"), PROSE, fees) == [("USD", 1)]
    assert measures("(In thousands of dollars)", fees) == [("USD", THOUSAND)]


def test_a_column_headed_by_a_bare_sign_is_whole_where_the_statements_have_no_scale():
    lines = "Cash|1,200", "Receivables|2,100", "Total assets|3,300", "Total liabilities|900"
    cell = last("# Balance Sheet", grid("|2022 £", *lines, "Total equity|2,400"))[0]
    assert (cell.unit, cell.scale, sources(cell)) == ("GBP", 1, ("column", "column"))
    # An excerpt may have lost its note of thousands.
    assert sources(last(grid("|2022 £", "Fees|1,200"))[0]) == ("column", None)


def test_a_column_of_money_beats_a_corner_that_counts_shares():
    assert measures(grid("No. of shares|Fair Value ($)", "269,300|35,380")) == [("USD", 1)]


def test_a_column_of_shares_beats_a_row_that_names_their_price():
    table = grid("|2022 No.|2022 $", "Shares issued at $0.02 per share|2,500|50")
    assert measures(table) == [("shares", 1), ("USD", 1)]


def test_a_line_of_units_within_a_table_heads_the_rows_below():
    rows = "Profit|900|800", "|Cents|", "Basic|21.3|25.4"
    assert measures(grid("|2022 $'000|2021 $'000", *rows))[2:] == [("cents", 1)] * 2


def test_a_line_of_percent_signs_does_not_reach_the_amounts_below():
    rows = "Sales|9,000", "Return|%", "Index|83.3", "Cash from operations|4,279", "Dividends|37"
    found = measures(grid("|Millions of yen / 2022", *rows))
    assert found[1:] == [("%", 1), ("JPY", MILLION), ("JPY", MILLION)]


def test_the_parts_of_a_percentage_are_percentages():
    rows = "Sales|$900", "Change from", "Volume|3.0", "Currency|(0.5)", "In all|2.5%"
    assert measures("(In millions)", grid("|2024", *rows))[1:] == [("%", 1)] * 3


def test_what_is_left_out_as_antidilutive_is_shares():
    said = "The following awards were antidilutive for earnings per share (in millions):"
    assert measures(said, grid("|2024", "Employee stock awards|7")) == [("shares", MILLION)]


def test_each_column_of_units_is_for_the_figures_after_it():
    found = measures(grid("||2022||2022", "Earnings per share|(¥)|266.73|(US$)|2.18"))
    assert found == [("JPY", 1), ("USD", 1)]


def test_a_column_of_units_may_be_in_brackets():
    rows = "Revenue|($ MM)|62.8", "Growth|(%)|6", "Receivables|(days)|15"
    assert measures(grid("||2022", *rows)) == [("USD", MILLION), ("%", 1), (None, 1)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Dividend per share (Par value ₹1 each)", "Final dividend|12.00"], ("INR", 1)),
        (["Interim dividend on equity shares (₹)|6.00"], ("INR", 1)),
        (["Dividend (in Australian cents)|12.0"], ("cents", 1)),
        (["Earnings per share (sen)|12.0"], ("sen", 1)),
        (["Loss per share|HK(0.89) cent"], ("cents", 1)),
        (["Profit used in calculating basic earnings per share|450"], ("INR", 10**7)),
        (["Warrants issued at 6 pence per warrant|30"], ("INR", 10**7)),
        (["Tax using the statutory tax rate|69.0"], ("INR", 10**7)),
        (["Effect of exchange rates|6.2"], ("INR", 10**7)),
        (["Average shares outstanding, in millions (Note 23)|265.2"], ("shares", MILLION)),
        (["Number of ordinary shares ’000|5,240"], ("shares", THOUSAND)),
    ],
)
def test_a_row_among_crores(rows, expected):
    assert measures("(₹ crore)", grid("|2025", "Revenue|9,410", *rows))[-1] == expected


def test_a_reconciliation_of_rates_is_in_percent_because_it_adds_up():
    rows = "Profit|$900", "Statutory|21.0%", "Abroad|(5.2)", "Other|1.5", "Effective|17.3%"
    assert measures("(In millions)", grid("|2024", *rows))[1:] == [("%", 1)] * 4
    rows = "Sales|$900", "Growth|21.0%", "Profit|5.2", "Margin|17.3%"
    assert measures("(In millions)", grid("|2024", *rows))[2] == ("USD", MILLION)


def test_what_leads_from_one_share_count_to_the_next_is_one():
    rows = "Profit|$900", "Average shares|647.2", "Less: participating|0.3", "Basic shares|646.9"
    assert measures("(In millions)", grid("|2024", *rows))[2] == ("shares", MILLION)


def test_awards_are_counted_from_grant_to_vesting():
    rows = "Nonvested|2,854|$51.20", "Granted|900|60.10", "Vested|(186)|49.00"
    header = "|Number of Units|Weighted-Average Fair Value"
    said = "Our restricted stock unit activity was as follows (in thousands):"
    assert measures(said, grid(header, *rows))[:2] == [("shares", THOUSAND), ("USD", 1)]


FIRST = ("Costs were as follows (in millions):", grid("|2024", "Service cost|$25"))
SECOND = grid("|2023", "Other cost|$51")


@pytest.mark.parametrize(
    ("between", "scale"),
    [
        ("(1) The rates of return used in computing the cost were those of January.", MILLION),
        ("# Six Months Ended June 30, 2023", MILLION),
        (PROSE, 1),
        ("# Audit fees", 1),
    ],
)
def test_a_table_goes_on_in_the_scale_of_the_last_across_footnotes_and_dates(between, scale):
    assert measures(*FIRST, between, SECOND) == [("USD", scale)]


def test_a_note_at_the_foot_of_a_page_is_meant_for_the_table_overleaf():
    said = "The costs of the plans were as follows (in millions):"
    lines = Paragraph(1, said), Paragraph(1, "Quill Inc."), Paragraph(2, "Table of Contents")
    assert measures(*lines, SECOND) == [("USD", MILLION)]


def test_a_part_without_heads_goes_on_in_its_tables_scale():
    label = "Gain or (loss) on the contracts in a net investment hedging relationship:"
    assert measures(*FIRST, label, grid("||", "Hedged items|64|52")) == [("USD", MILLION)] * 2


def test_a_title_after_a_footnote_starts_anew():
    footnote = "(1) The rates of return used in computing the cost were those of January."
    assert measures(*FIRST, footnote, "Stock Performance", PROSE, SECOND) == [("USD", 1)]


def test_a_note_under_the_heading_of_the_notes_holds_for_all_of_them():
    note = "May 7, 2022 (in millions of Canadian dollars, except per share amounts)"
    notes = "# Notes to the Financial Statements", note, "# 1. Entity", PROSE
    assert measures(*FIRST, *notes, SECOND) == [("CAD", MILLION)]


def test_a_charts_note_does_not_hold_for_the_rest_of_the_report():
    chart = "# Sales", "(Dollars in Billions)", PROSE
    assert measures(*FIRST, *chart, *FIRST, "# Fees", PROSE, SECOND) == [("USD", 1)]


def tagged(concept, text, value):
    cell = GridCell(1, text, xbrl=Tag(concept, Decimal(value), 3, "EUR"))
    [found] = last(Grid(1, ((), ("2023",)), (GridRow("Item", (cell,)),)))
    assert sources(found) == ("tag", "tag")
    return found.value


@pytest.mark.parametrize(
    ("concept", "expected"),
    [
        ("ifrs-full:ProfitLoss", -302),
        ("us-gaap:NetIncomeLoss", -302),
        ("us-gaap:EarningsPerShareBasic", -302),
        ("us-gaap:NetIncomeLossAttributableToNoncontrollingInterest", 302),
        ("us-gaap:IncreaseDecreaseInInventories", 302),
    ],
)
def test_a_tagged_loss_is_negative_without_brackets(concept, expected):
    assert tagged(concept, "302", -302) == expected
