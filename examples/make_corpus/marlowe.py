"""Marlowe Foods plc: British annual reports, in thousands of pounds."""

from collections.abc import Iterator

from accounts import Figures, load_accounts
from blocks import Document, Statement
from prose import fill, year_on_year
from statements import Line, rows_of

COMPANY = "Marlowe Foods plc"
YEARS = (2022, 2023, 2024)

SEGMENT_REVENUE = (
    Line("Chilled Meals", "chilled_revenue"),
    Line("Bakery", "bakery_revenue"),
    Line("Soups and Sauces", "soups_revenue"),
    Line("Total revenue", "revenue", "total"),
)
SEGMENT_PROFIT = (
    Line("Chilled Meals", "chilled_profit"),
    Line("Bakery", "bakery_profit"),
    Line("Soups and Sauces", "soups_profit"),
    Line("Central costs", "-central_costs"),
    Line("Exceptional items", "-exceptional"),
    Line("Total operating profit", "operating_profit", "total"),
)
INCOME = (
    Line("Revenue", "revenue"),
    Line("Cost of sales", "-cost_of_sales"),
    Line("Gross profit", "gross_profit", "subtotal"),
    Line("Distribution costs", "-selling"),
    Line("Administrative expenses", "-administrative"),
    Line("Exceptional items", "-exceptional"),
    Line("Operating profit", "operating_profit", "subtotal"),
    Line("Finance income", "interest_income"),
    Line("Finance costs", "-interest_expense"),
    Line("Profit before taxation", "pretax", "subtotal"),
    Line("Taxation", "-tax"),
    Line("Profit for the year", "net_income", "total"),
)
PER_SHARE = (
    Line("Basic earnings per share", "eps", places=1),
    Line("Dividends paid per share", "dividend_per_share", places=1),
)
BALANCE = (
    Line("Non-current assets"),
    Line("Goodwill", "goodwill"),
    Line("Other intangible assets", "intangibles"),
    Line("Property, plant and equipment", "property"),
    Line("Total non-current assets", "fixed_assets", "subtotal"),
    Line("Current assets"),
    Line("Inventories", "inventories"),
    Line("Trade and other receivables", "receivables"),
    Line("Cash and cash equivalents", "cash"),
    Line("Total current assets", "current_assets", "subtotal"),
    Line("Total assets", "assets", "total"),
    Line("Current liabilities"),
    Line("Trade and other payables", "-payables"),
    Line("Accruals and provisions", "-accrued"),
    Line("Borrowings due within one year", "-current_debt"),
    Line("Total current liabilities", "-current_liabilities", "subtotal"),
    Line("Non-current liabilities"),
    Line("Borrowings due after more than one year", "-long_term_debt"),
    Line("Total liabilities", "-liabilities", "subtotal"),
    Line("Net assets", "net_assets", "total"),
    Line("Equity"),
    Line("Share capital and other reserves", "capital"),
    Line("Retained earnings", "retained"),
    Line("Total equity", "equity", "total"),
)
CASH_FLOWS = (
    Line("Cash flows from operating activities"),
    Line("Profit for the year", "net_income"),
    Line("Depreciation", "depreciation"),
    Line("Amortisation", "amortization"),
    Line("Share-based payments", "share_pay"),
    Line("(Increase)/decrease in inventories", "inventories_flow"),
    Line("(Increase)/decrease in receivables", "receivables_flow"),
    Line("Increase/(decrease) in payables", "payables_flow"),
    Line("Increase in accruals and provisions", "accrued_flow"),
    Line("Net cash generated from operating activities", "operating_cash", "subtotal"),
    Line("Cash flows from investing activities"),
    Line("Purchase of property, plant and equipment", "-capex"),
    Line("Net cash used in investing activities", "investing_cash", "subtotal"),
    Line("Cash flows from financing activities"),
    Line("Proceeds from borrowings", "borrowed"),
    Line("Repayment of borrowings", "-repaid"),
    Line("Dividends paid", "-dividends"),
    Line("Net cash from/(used in) financing activities", "financing_cash", "subtotal"),
    Line("Net increase/(decrease) in cash and cash equivalents", "cash_change"),
    Line("Cash and cash equivalents at the beginning of the year", "opening_cash"),
    Line("Cash and cash equivalents at the end of the year", "cash", "total"),
)


def documents() -> Iterator[Document]:
    accounts = load_accounts("marlowe", per_share_scale=100)
    for year in YEARS:
        fields, statements = year_on_year(accounts, year), _statements(accounts, year)
        parts = ("marlowe-title", f"marlowe-{year}", "marlowe-statements")
        blocks = tuple(block for part in parts for block in fill(part, fields, statements))
        title = f"Annual Report and Accounts {year}"
        yield Document(f"marlowe-foods-{year}.md", COMPANY, title, blocks)


def _statements(accounts: dict[int, Figures], year: int) -> dict[str, Statement]:
    def statement(lines: tuple[Line, ...], span: str, unit: str = "£'000") -> Statement:
        columns = (f"{year} {unit}", f"{year - 1} {unit}")
        return Statement(span, columns, rows_of(lines, [accounts[year], accounts[year - 1]]))

    return {
        "segment_revenue": statement(SEGMENT_REVENUE, "Year ended 31 March"),
        "segment_profit": statement(SEGMENT_PROFIT, "Year ended 31 March"),
        "income": statement(INCOME, "Year ended 31 March"),
        "per_share": statement(PER_SHARE, "Year ended 31 March", "pence"),
        "balance": statement(BALANCE, "As at 31 March"),
        "cash_flows": statement(CASH_FLOWS, "Year ended 31 March"),
    }
