from datetime import date

import pytest

from tests.support.parsing import parse_here
from tests.support.reports import write
from tieout.domain.document import Paragraph
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import Declared, Reading


def described(profile):
    return profile.company, profile.type, profile.period and profile.period.label, profile.language


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "NIB_2019_10K.md",
            "# Quill Paper Inc.\n\nFORM 10-Q\n\nFor the quarterly period ended June 30, 2023",
            ("Quill Paper Inc.", "10-Q", "Q2 FY2023", "en"),
        ),
        (
            "a.md",
            "# Feder Papier AG\n\n## Geschäftsbericht 2022\n\nDer Umsatz und das Ergebnis stiegen.",
            ("Feder Papier AG", "annual report", "FY2022", "de"),
        ),
        (
            "a.md",
            "# Fact sheet\n\nPine Bank plc\n\nAs of 31 December 2024",
            ("Pine Bank plc", "fact sheet", "FY2024", "en"),
        ),
        (
            "quill_2021_10k.md",
            "One.\n\nTwo.\n\nThree.\n\nThen came Hollis Ltd to audit Quill Paper Inc.",
            ("Quill Paper Inc.", "10-K", "FY2021", "en"),
        ),
        (
            "a.md",
            "# Quill Inc.\n\n## Annual Report 2023\n\nSales rose from the year ended May 31, 2022.",
            ("Quill Inc.", "annual report", "FY2023", "en"),
        ),
        (
            "a.md",
            "# Quill Inc. Reports Results\n\nSee our Form 10-K for the risks.\n\n"
            "| | 2025E | 2024 |\n|-|-|-|\n| Revenue | 5 | 4 |",
            ("Quill Inc.", "earnings release", "FY2024", "en"),
        ),
        (
            "a.md",
            "# Quill Ltd\n\nBalance sheet as at 31 March 2023\n\n"
            "| | 2023 | 2022 |\n|-|-|-|\n| Net assets | 5 | 4 |",
            ("Quill Ltd", None, "FY2023", "en"),
        ),
        ("scan_0042.md", "Lorem ipsum.", (None, None, None, None)),
    ],
)
def test_content_describes_a_document_and_its_name_only_fills_gaps(tmp_path, name, text, expected):
    assert described(parse_here(write(tmp_path, name, text)).profile) == expected


def test_a_files_own_tags_give_its_fiscal_calendar():
    declared = Declared("Quill Paper Inc.", "10-Q", date(2025, 7, 27), 2026, 2)
    profile = assemble("a.htm", Reading(1, [Paragraph(1, "Text")], declared=declared)).profile
    assert described(profile)[:3] == ("Quill Paper Inc.", "10-Q", "Q2 FY2026")
    assert profile.calendar.end_month == 1
