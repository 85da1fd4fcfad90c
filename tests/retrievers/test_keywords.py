"""What a user types finds what a report prints, on the real index."""

import random

import pytest

from tests.support.reports import write
from tieout.domain.search import Scope
from tieout.retrievers.auto import plan
from tieout.retrievers.auto.issuers import issuers_named

# What a report prints, and what must find it besides that.
SPELLINGS = {
    "Amazon.com": ["Amazon", "amazon.com's"],
    "E.ON": ["EON", "e.on"],
    "L’Oréal": ["L'Oréal", "L'Oreal", "Loreal", "Oréal"],
    "O'Reilly": ["O’Reilly", "OReilly", "Reilly"],
    "McDonald's": ["McDonald", "McDonalds", "McDonald’s"],
    "U.S.": ["US", "USA", "u.s."],
    "J.P. Morgan": ["JP"],
    "AT&T": ["at&t", "ATT"],
    "R&D": ["r&d"],
    "S&P": ["s&p"],
    "IT": ["I.T."],
    "20-F": ["20F"],
    "COVID-19": ["covid19", "Covid"],
    "non-recurring": ["nonrecurring"],
    "Nestlé": ["Nestle", "NESTLÉ", "Nestle\u0301"],
    "Hermes": ["Hermès"],
    "Müller": ["Muller", "Mueller"],
    "Schroeder": ["Schröder"],
    "Ørsted": ["Orsted", "Oersted"],
    "Straße": ["Strasse", "STRASSE"],
    "reﬁnery": ["refinery", "refineries"],
    "12'500": ["12500", "12,500", "12.500", "12 500", "12’500"],
    "47\u202f300": ["47300", "47,300"],
    "8,76,543": ["876543", "876,543"],
    "6.789,25": ["6,789.25", "6789.25", "6789,25"],
    "91400": ["91,400", "91'400"],
    "3.5x": ["3.5", "3,5x", "3.50x"],
    "€1.2bn": ["1.2bn", "1.2"],
    "FY2031": ["2031", "FY 2031"],
    "Газпром": ["газпром"],
    "Πειραιώς": ["ΠΕΙΡΑΙΩΣ"],
    "रिलायंस": [],
    "أرامكو": ["ارامكو"],
    "公司净收入增长": ["净收入"],
    "トヨタグループ": ["トヨタ"],
    "삼성전자는": ["삼성전자"],
    "รายได้รวมเพิ่มขึ้น": ["รายได้"],
    "title:(x^7)": [],
}
RIVAL = "Write to us about it, or use the portal: at 12 or 500 sites, on 3 or 5 days."


def ingest_paragraphs(corpus, folder, texts):
    sections = (f"## Matter\n\n{text}\n\n" for text in texts)
    assert not corpus.ingest(write(folder, "notes.md", "".join(sections))).failed


@pytest.mark.parametrize("retriever", ["keyword", "auto"])
def test_a_word_is_found_however_it_is_typed(corpus, tmp_path, retriever):
    ingest_paragraphs(corpus, tmp_path, [RIVAL, *(f"We noted {own} there." for own in SPELLINGS)])
    k = 1 if retriever == "keyword" else 5
    missed = [
        (printed, typed)
        for printed, others in SPELLINGS.items()
        for typed in (printed, *others)
        if not any(
            " ".join(printed.split()) in hit.text
            for hit in corpus.search(typed, retriever=retriever, k=k)
        )
    ]
    assert missed == []


def test_the_country_is_not_the_pronoun(corpus, tmp_path):
    ingest_paragraphs(corpus, tmp_path, [RIVAL, "Shipments to the U.S. doubled."])
    (hit,) = corpus.search("US", retriever="keyword")
    assert "Shipments" in hit.text
    assert len(corpus.search("us", retriever="keyword")) == 2


def test_any_word_of_a_stored_text_finds_it(corpus, tmp_path):
    chance = random.Random(7)
    alphabets = [
        "bcdkmxzBKZ",
        "éüøßłİœﬁÅ",
        "0123456789",
        "0123456789",
        "жщЯλΩ",
        "净收ガ삼ร",
        "भकمש",
    ]

    def word():
        pieces = (
            "".join(chance.choices(chance.choice(alphabets), k=chance.randint(1, 4)))
            + chance.choice(["", "", *".,'’&-/:+%)?"])
            for _ in range(chance.randint(1, 4))
        )
        return chance.choice(["", "", *'($"€']) + "".join(pieces)

    texts = ["Of " + " ".join(word() for _ in range(10)) for _ in range(40)]
    ingest_paragraphs(corpus, tmp_path, texts)
    chunks = corpus.cypher("MATCH (c:Chunk) RETURN c.id AS id, c.text AS text")
    asked = [(own, c["id"]) for c in chunks for own in c["text"].partition("\nOf ")[2].split()]
    assert len(asked) == 400
    missed = [
        own
        for own, chunk in asked
        if chunk not in [hit.id for hit in corpus.search(own, retriever="keyword", k=100)]
    ]
    assert missed == []


COMPANIES = {
    "Nestlé S.A.": ["Nestle"],
    "Ørsted A/S": ["Ørsted", "Orsted", "Oersted"],
    "Müller AG": ["Muller", "Mueller"],
    "Schroeder AG": ["Schröder"],
    "Moller Ltd": ["Møller"],
    "E.ON SE": ["E.ON", "EON"],
    "L’Oréal S.A.": ["L'Oreal", "Loreal"],
    "U.S. Bancorp Inc.": ["US Bancorp"],
}


def test_auto_knows_a_company_however_it_is_typed(corpus, tmp_path, monkeypatch):
    for at, company in enumerate(COMPANIES):
        write(tmp_path, f"{at}.md", f"# {company} Annual Report 2024\n\nRevenue rose.\n")
    corpus.ingest(tmp_path)
    named = []

    def recording(*arguments):
        named.append(issuers_named(*arguments))
        return named[-1]

    monkeypatch.setattr(plan, "issuers_named", recording)
    for company, spellings in COMPANIES.items():
        for typed in spellings:
            corpus.search(f"What was the revenue of {typed} in 2024?")
            found = [r.document.profile.company for own in named[-1].companies for r in own]
            assert found == [company], typed


ROWS = ["Amazon.com", "E.ON", "L’Oréal", "O'Reilly", "Nestlé", "AT&T", "U.S.", "Ørsted"]


def test_ask_finds_a_row_with_such_a_label(corpus, tmp_path):
    rows = "".join(f"| {label} | {101 + at} |\n" for at, label in enumerate(ROWS))
    heading = "# Tokens Corp. Annual Report 2024\n\n## Receivables\n\n(In millions of USD)\n\n"
    corpus.ingest(write(tmp_path, "tokens.md", f"{heading}| | 2024 |\n| --- | --- |\n{rows}"))
    wanted = {own.replace("’", "'"): ("verified", 101 + at) for at, own in enumerate(ROWS)}
    assert [own for own in wanted if not corpus._store.table_outlines(own, 1, Scope())] == []
    answers = {own: corpus.ask(f"What was {own} in 2024?") for own in wanted}
    assert {own: (answer.status, answer.value) for own, answer in answers.items()} == wanted
