"""Halden Robotics Inc.: US annual reports, in millions of dollars."""

from collections.abc import Iterator

from accounts import Figures, load_accounts
from blocks import Cover, Document, Statement
from prose import fill, year_on_year
from statements import Line, rows_of

COMPANY = "Halden Robotics Inc."
TAGLINES = {2022: "Building for demand", 2023: "A leaner company", 2024: "Robots that see"}
NOTICE = "This report is fictional. The company, its people and its figures are invented."

SEGMENTS = (
    Line("Revenue:"),
    Line("Warehouse Automation", "warehouse_revenue", indent=1, symbol="$"),
    Line("Factory Systems", "factory_revenue", indent=1),
    Line("Service and Software", "service_revenue", indent=1),
    Line("Total revenue", "revenue", "total", symbol="$"),
    Line("Operating income:"),
    Line("Warehouse Automation", "warehouse_profit", indent=1, symbol="$"),
    Line("Factory Systems", "factory_profit", indent=1),
    Line("Service and Software", "service_profit", indent=1),
    Line("Corporate expenses", "-central_costs", indent=1),
    Line("Restructuring and integration", "-exceptional", indent=1),
    Line("Total operating income", "operating_profit", "total", symbol="$"),
)
INCOME = (
    Line("Revenue", "revenue", symbol="$"),
    Line("Cost of revenue", "cost_of_sales"),
    Line("Gross profit", "gross_profit", "subtotal"),
    Line("Operating expenses:"),
    Line("Research and development", "research", indent=1),
    Line("Sales and marketing", "selling", indent=1),
    Line("General and administrative", "administrative", indent=1),
    Line("Restructuring and integration", "exceptional", indent=1),
    Line("Total operating expenses", "expenses", "subtotal", indent=2),
    Line("Operating income", "operating_profit", "subtotal"),
    Line("Interest income", "interest_income"),
    Line("Interest expense", "-interest_expense"),
    Line("Income before income taxes", "pretax", "subtotal"),
    Line("Provision for income taxes", "tax"),
    Line("Net income", "net_income", "total", symbol="$"),
    Line("Earnings per share:"),
    Line("Basic", "eps", indent=1, symbol="$", places=2),
    Line("Diluted", "diluted_eps", indent=1, symbol="$", places=2),
    Line("Weighted-average shares outstanding:"),
    Line("Basic", "shares", indent=1, places=1),
    Line("Diluted", "diluted_shares", indent=1, places=1),
    Line("Dividends declared per share", "dividend_per_share", symbol="$", places=2),
)
BALANCE = (
    Line("Current assets:"),
    Line("Cash and cash equivalents", "cash", indent=1, symbol="$"),
    Line("Accounts receivable, net", "receivables", indent=1),
    Line("Inventories", "inventories", indent=1),
    Line("Prepaid expenses", "prepaid", indent=1),
    Line("Total current assets", "current_assets", "subtotal", indent=2),
    Line("Property, plant and equipment, net", "property"),
    Line("Goodwill", "goodwill"),
    Line("Intangible assets, net", "intangibles"),
    Line("Total assets", "assets", "total", symbol="$"),
    Line("Current liabilities:"),
    Line("Accounts payable", "payables", indent=1, symbol="$"),
    Line("Accrued liabilities", "accrued", indent=1),
    Line("Deferred revenue", "deferred_revenue", indent=1),
    Line("Current portion of long-term debt", "current_debt", indent=1),
    Line("Total current liabilities", "current_liabilities", "subtotal", indent=2),
    Line("Long-term debt", "long_term_debt"),
    Line("Total liabilities", "liabilities", "subtotal"),
    Line("Stockholders' equity:"),
    Line("Common stock and additional paid-in capital", "capital", indent=1),
    Line("Retained earnings", "retained", indent=1),
    Line("Treasury stock, at cost", "-treasury", indent=1),
    Line("Total stockholders' equity", "equity", "subtotal", indent=2),
    Line("Total liabilities and stockholders' equity", "liabilities_and_equity", "total", 0, "$"),
)
CASH_FLOWS = (
    Line("Operating activities:"),
    Line("Net income", "net_income", indent=1, symbol="$"),
    Line("Depreciation", "depreciation", indent=1),
    Line("Amortization of intangible assets", "amortization", indent=1),
    Line("Stock-based compensation", "share_pay", indent=1),
    Line("Changes in operating assets and liabilities:", indent=1),
    Line("Accounts receivable", "receivables_flow", indent=2),
    Line("Inventories", "inventories_flow", indent=2),
    Line("Prepaid expenses", "prepaid_flow", indent=2),
    Line("Accounts payable", "payables_flow", indent=2),
    Line("Accrued liabilities", "accrued_flow", indent=2),
    Line("Deferred revenue", "deferred_revenue_flow", indent=2),
    Line("Net cash provided by operating activities", "operating_cash", "subtotal"),
    Line("Investing activities:"),
    Line("Purchases of property, plant and equipment", "-capex", indent=1),
    Line("Acquisitions, net of cash acquired", "-acquisitions", indent=1),
    Line("Net cash used in investing activities", "investing_cash", "subtotal"),
    Line("Financing activities:"),
    Line("Proceeds from long-term debt", "borrowed", indent=1),
    Line("Repayments of long-term debt", "-repaid", indent=1),
    Line("Repurchases of common stock", "-buybacks", indent=1),
    Line("Dividends paid", "-dividends", indent=1),
    Line("Net cash provided by (used in) financing activities", "financing_cash", "subtotal"),
    Line("Net increase (decrease) in cash and cash equivalents", "cash_change"),
    Line("Cash and cash equivalents, beginning of year", "opening_cash"),
    Line("Cash and cash equivalents, end of year", "cash", "total", symbol="$"),
)


def documents() -> Iterator[Document]:
    accounts = load_accounts("halden")
    for year, tagline in TAGLINES.items():
        fields, statements = year_on_year(accounts, year), _statements(accounts, year)
        blocks = fill(f"halden-{year}", fields, statements)
        blocks += fill("halden-statements", fields, statements)
        title = f"Annual Report {year}"
        cover = Cover(f"For the fiscal year ended December 31, {year}", tagline, NOTICE)
        yield Document(f"halden-robotics-{year}.pdf", COMPANY, title, blocks, cover)


def _statements(accounts: dict[int, Figures], year: int) -> dict[str, Statement]:
    def statement(lines: tuple[Line, ...], span: str, count: int) -> Statement:
        years = range(year, year - count, -1)
        rows = rows_of(lines, [accounts[shown] for shown in years])
        return Statement(span, tuple(map(str, years)), rows)

    return {
        "segments": statement(SEGMENTS, "Years ended December 31,", 3),
        "income": statement(INCOME, "Years ended December 31,", 3),
        "balance": statement(BALANCE, "December 31,", 2),
        "cash_flows": statement(CASH_FLOWS, "Years ended December 31,", 3),
    }
