import pytest

from tests.support.parsing import parse_here
from tests.support.reports import write
from tieout.domain.document import Paragraph, Profile
from tieout.domain.overrides import Overrides
from tieout.ingest.assemble import assemble
from tieout.ingest.profile import profile_warnings
from tieout.ingest.readers import Reading

TABLE = "| | 2024 | 2023 |\n|-|-|-|\n| Revenue | 410 | 380 |"


@pytest.fixture
def profile_of(tmp_path):
    return lambda *lines: parse_here(write(tmp_path, "a.md", "\n\n".join(lines))).profile


COMPANIES = {
    "a letter to an exchange": (
        "Kaveri Looms Limited",
        ["BSE Limited", "Dear Sir,", "We enclose our results.", "For Kaveri Looms Limited"],
    ),
    "a letter on the company's paper": (
        "Kaveri Looms Limited",
        ["Kaveri Looms Limited", "To", "Deccan Trustees Limited", "Dear Sir,", "Results follow."],
    ),
    "an exchange's notice above the title": (
        "Lantau Ferries (Holdings) Limited",
        [
            "Hong Kong Exchanges and Clearing Limited takes no responsibility for this notice.",
            "# Lantau Ferries (Holdings) Limited",
        ],
    ),
    "an exchange's own report": (
        "Baltic Stock Exchange plc",
        ["# Baltic Stock Exchange plc", "Annual report 2024", TABLE],
    ),
    "an auditor named more often": (
        "Tern Mining Limited",
        [
            "# Contents",
            "Hale & Finch Audit Pty Ltd",
            "Independent auditor's report to the members of Tern Mining Limited",
            *3 * ["The fee of Hale & Finch Audit Pty Ltd rose."],
        ],
    ),
    "a registrar on the first page": (
        "Tern Mining plc",
        ["Northgate Registrars Limited", "Tern Mining plc (the “Company”) digs for tin."],
    ),
    "a parent named more often": (
        "Wren Retail UK Limited",
        [
            "# Directors' report",
            "We have audited the financial statements of Wren Retail UK Limited for the year.",
            "The ultimate parent company is Grupo Alondra S.A., which is in Spain.",
            *4 * ["Goods are bought from Grupo Alondra S.A. at cost."],
        ],
    ),
    "a subsidiary named more often": (
        "Pike Bancorp, Inc.",
        [
            "# Annual report 2024",
            "To the Shareholders and Board of Directors of Pike Bancorp, Inc.",
            *4 * ["Loans are made by Shoreline Lending LLC in two states."],
        ],
    ),
    "a subsidiary of the same name": (
        "Brauer AG",
        ["# Brauer AG", "Annual report 2024", *3 * ["Beer is sold by Brauer Ltd in Britain."]],
    ),
    "a fund under its manager's name": (
        "Osprey Global Income Fund",
        [
            "# Osprey Asset Management Limited",
            "## Osprey Global Income Fund",
            "Factsheet as at 30 June 2025",
        ],
    ),
    "a fund with a year in its name": (
        "Osprey Target 2040 ETF",
        ["# Osprey Target 2040 ETF | OSPT", "The fund has an expense ratio of 0.1%."],
    ),
    "a fund's accounts": (
        "Osprey Growth Fund",
        [
            "# Osprey Growth Fund Annual Report 2024",
            *3
            * ["The Fund is managed by Osprey Capital Ltd, which works out its net asset value."],
        ],
    ),
    "a fund that is not called one": (
        "Osprey Global Equity",
        ["# Osprey Global Equity", "Factsheet", "Osprey Capital Limited", "The fund buys shares."],
    ),
    "a sub-fund": (
        "Osprey Asia Fund",
        [
            "# Osprey Funds plc",
            "## Key Investor Information Document",
            "Osprey Asia Fund, a sub-fund of Osprey Funds plc, has an ongoing charge of 1%.",
        ],
    ),
    "a broker's note": (
        "Quill Paper Inc.",
        ["# Research: Quill Paper Inc.", *3 * ["Harbour Securities LLC makes a market."]],
    ),
    "a note to the accounts": (None, ["NOTE 18 - Notes to the Financial Statements", TABLE]),
    "an internal report": (None, ["# Northern Region Sales Q3 2024", TABLE]),
    "a manager's list of funds": (
        "Osprey Capital Ltd",
        ["# Osprey Capital Ltd", "Osprey Growth Fund", "Osprey Bond Fund", "Each NAV rose."],
    ),
    "a slogan above the title": (
        "Fjord Marine ASA",
        ["# Growing Together", "Annual Report 2024", *3 * ["In May, Fjord Marine ASA grew."]],
    ),
    "a slogan alone": (None, ["# Building Better Harbours", "Annual Report 2024", TABLE]),
    "a slogan in the title": (None, ["# Stronger Together: Annual Report 2024", TABLE]),
    "a heading": (None, ["# Segment Results 2024", TABLE]),
    "a name without a legal form": ("Fjord Marine", ["# Fjord Marine: Annual Report 2024", TABLE]),
    "a name in lower case": ("norda Bau AG", ["# norda Bau AG", "Geschäftsbericht 2024"]),
    "a name with “and”": ("Hale and Finch Group plc", ["# Hale and Finch Group plc", TABLE]),
    "a Malaysian name": ("Sinar Sawit Berhad", ["# Sinar Sawit Berhad", TABLE]),
    "a release about a purchase": (
        "Quill Paper Inc.",
        ["# A record year", "DAYTON, Ohio - Quill Paper Inc. today announced it bought Nib Corp."],
    ),
    "a table of peers": (
        None,
        ["| Company | Sales |\n|-|-|\n| Ash Inc | 1 |\n" + "".join(3 * ["| Elm Inc | 2 |\n"])],
    ),
    "peers across": (None, ["| | Ash Inc | Elm plc |\n|-|-|-|\n| Sales | 1 | 2 |"]),
    "a table for each peer": (None, ["# Ash Inc", TABLE, "# Elm plc", TABLE]),
    "a comparison": (None, ["# Ash Inc. versus Elm plc", TABLE]),
    "a company's own table of peers": (
        "Ash Inc",
        ["# Ash Inc", "| Peer | Sales |\n|-|-|\n| Oak Inc | 1 |\n| Elm Inc | 2 |"],
    ),
}


@pytest.mark.parametrize(("company", "lines"), COMPANIES.values(), ids=COMPANIES)
def test_the_company_is_the_one_that_the_evidence_favours(profile_of, company, lines):
    assert profile_of(*lines).company == company


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Tern Mining Industries Limited (“TMI” or the “Company”) digs.", ("TMI",)),
        ("Tern Mining Industries Limited (formerly Gull Gold NL Ltd) digs.", ("Gull Gold NL Ltd",)),
        ("(Formerly known as Gull Gold Limited)", ("Gull Gold Limited",)),
        ("In May the Company changed its name from Gull Gold Limited.", ("Gull Gold Limited",)),
        ("Its registrar is Ace Registry Ltd (formerly Bell Registry Ltd).", ()),
        ("It owns Ace Drilling Ltd (“Ace”).", ()),
    ],
)
def test_a_company_has_short_and_former_names(profile_of, text, names):
    assert profile_of("# Tern Mining Industries Limited", text).names == names


@pytest.mark.parametrize(
    ("text", "tickers"),
    [
        ("Tern Mining Limited (ASX: TRN; OTCQB: TRNMF) digs.", ("TRN", "TRNMF")),
        ("Tern Mining Limited (“Tern”) (TSX: TRN.A) digs.", ("TRN.A",)),
        ("(Stock Code: 1689)", ("1689",)),
        ("NSE Symbol: TERNMINE, BSE Scrip Code: 500123", ("TERNMINE", "500123")),
        ("Our shares trade on Nasdaq under the symbol “TERN”.", ("TERN",)),
        ("ISIN: AU000000TRN0", ("AU000000TRN0",)),
        ("ISIN: AU000000TRN8", ()),
        ("Its neighbour Gull Gold Ltd (ASX: GUL) digs too.", ()),
        ("She is a director of Gull Gold Limited (stock code: 235).", ()),
    ],
)
def test_a_company_has_its_own_tickers_only(profile_of, text, tickers):
    assert profile_of("# Tern Mining Limited", text).tickers == tickers


def test_tags_give_the_symbols_of_shares(tmp_path):
    tags = [("EntityRegistrantName", "Quill Inc."), *(("TradingSymbol", s) for s in ("QL", "QL27"))]
    body = "".join(f'<p><ix:nonNumeric name="dei:{n}">{t}</ix:nonNumeric></p>' for n, t in tags)
    assert parse_here(write(tmp_path, "a.htm", f"<html>{body}</html>")).profile.tickers == ("QL",)


@pytest.mark.parametrize(
    ("given", "names", "tickers"),
    [("Tern", ("Tern Mining Limited",), ("TRN",)), ("Gull Gold Ltd", (), ())],
)
def test_the_names_found_stay_only_with_the_company_found(given, names, tickers):
    reading = Reading(1, [Paragraph(1, "Tern Mining Limited (ASX: TRN)")])
    profile = assemble("a.txt", reading, Overrides(company=given)).profile
    assert (profile.company, profile.names, profile.tickers) == (given, names, tickers)


def test_a_document_without_a_company_is_warned_of():
    [warning] = profile_warnings(Profile())
    assert "no company" in warning
    assert "--company" in warning
    assert not [*profile_warnings(Profile(company="Quill Inc."))]
    assert not [*profile_warnings(Profile(type="collection"))]
