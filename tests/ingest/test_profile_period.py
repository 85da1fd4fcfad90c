import pytest

from tests.support.parsing import parse_here
from tests.support.reports import write


def table(*heads):
    figures = " | ".join(str(400 + at) for at in range(len(heads)))
    return f"| | {' | '.join(heads)} |\n|-|{'|'.join('-' for _ in heads)}|\n| Revenue | {figures} |"


CASES = {
    "a deck with its day in the title": (
        "Q4 FY2023",
        12,
        ["# Q4 2023 Results February 14, 2024", table("Q4 2023", "Q4 2022")],
    ),
    "a deck issued at a month's end": ("Q4 FY2023", 12, ["# Q4 2023 Results, January 31, 2024"]),
    "a release that gives guidance": (
        "Q4 FY2023",
        12,
        [
            "# Quill Reports Fourth Quarter and Full Year 2023 Results and Provides 2024 Guidance",
            "For the quarter ending March 31, 2024, we expect more.",
        ],
    ),
    "a release without a title": (
        "Q4 FY2023",
        12,
        [
            "Dayton (January 24, 2024) – Quill Inc. today announced results for fourth-",
            "quarter and full year 2023.",
        ],
    ),
    "tables of guidance": (
        "Q4 FY2023",
        12,
        ["# Quill", table("Q4 2023", "Q4 2022"), "## Outlook", table("Q1 2024", "FY 2024")],
    ),
    "a deck whose first slide is the outlook": (
        "Q4 FY2024",
        12,
        ["# Presentation", "Fourth Quarter 2024", "## Q1 2025 Outlook", table("Q1 2025")],
    ),
    "a second quarter in December": (
        "Q2 FY2025",
        6,
        ["# Quill Inc.", "Results for the second quarter ended December 31, 2024"],
    ),
    "a half year": (
        "6 months FY2025",
        6,
        ["# Quill Ltd", "Financial report for the half-year ended 31 December 2024"],
    ),
    "nine months": (
        "Q3 FY2025",
        3,
        [
            "# Quill Ltd",
            "Results for the quarter ended December 31, 2024",
            table("Three months ended December 31, 2024", "Nine months ended December 31, 2024"),
        ],
    ),
    "a year end stated as a rule": (
        "Q1 FY2025",
        9,
        [
            "# Quill Inc.",
            "For the quarter ended December 28, 2024",
            "Our fiscal year ends on the last Saturday of September.",
        ],
    ),
    "an interim balance sheet": (
        "Q1 FY2025",
        6,
        [
            "# Quill Inc.",
            "For the quarter ended September 30, 2024",
            table("September 30, 2024", "June 30, 2024"),
        ],
    ),
    "a year named for its start": (
        "FY2023",
        1,
        ["# Annual Report 2023", *40 * ["Text."], table("Year ended 31 January 2024")],
    ),
    "a comparative before the year": (
        "FY2024",
        6,
        ["# Annual Report 2024", "Year ended 30 June 2023: 5", table("Year ended 30 June 2024")],
    ),
    "the ends of a year's quarters": (
        "FY2024",
        12,
        [table("31 March 2024", "30 June 2024", "30 September 2024", "31 December 2024")],
    ),
    "a model's years to come": (
        "FY2024",
        12,
        ["# Quill Inc.", "May 10, 2025", table("2023", "2024", "2025", "2026", "2027")],
    ),
}


@pytest.mark.parametrize(("period", "year_end", "lines"), CASES.values(), ids=CASES)
def test_a_document_has_the_period_that_it_reports(tmp_path, period, year_end, lines):
    profile = parse_here(write(tmp_path, "a.md", "\n\n".join(lines))).profile
    assert (profile.period.name, profile.calendar.end_month) == (period, year_end)
