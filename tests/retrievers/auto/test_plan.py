"""How questions are read against a catalogue. None of these needs the store."""

from datetime import date
from pathlib import Path

import pytest

from tieout.domain.document import Profile
from tieout.domain.inventory import StoredDocument
from tieout.domain.period import Period
from tieout.domain.search import Scope
from tieout.retrievers.auto.catalogue import Catalogue
from tieout.retrievers.auto.plan import plan_of
from tieout.text.glossary import load_glossary


def document(name, company=None, type=None, end=None, quarter=None, title="", pages=9):
    day = end and date.fromisoformat(end)
    period = day and Period("", day.year, quarter, 3 if quarter else 12, end=day)
    return StoredDocument(name, name, "", pages, Profile(title, company, period, type=type))


PIKE, QUILL = "Pike & Rowe Inc.", "Quill Paper Company"
DOCUMENTS = [
    *(document(f"p{y}.pdf", PIKE, "10-K", f"{y}-12-31") for y in (2016, 2019, 2021, 2022)),
    document("p-q1.pdf", PIKE, "10-Q", "2023-03-31", 1),
    document("p-q2.pdf", PIKE, "10-Q", "2023-06-30", 2),
    document("p-q3.pdf", PIKE, "10-Q", "2023-09-30", 3),
    # The day of the release has been taken for its period.
    document("PIKE_2022Q4_EARNINGS.pdf", PIKE, "earnings release", "2023-01-24", 1),
    document("PIKE_8K_2023-05-04.pdf", PIKE),
    document("QPC_2022.pdf", QUILL, "10-K", "2022-12-31"),
    document("QPC_2020.pdf", None, "10-K", "2020-12-31"),
    document("margin.pdf", "Margin Stores Inc.", "10-K", "2022-12-31"),
    document("t.pdf", "Tern Bank", "fact sheet", title="Harbour Savings Account"),
    document("tern-gold-card.pdf", "Tern Bank", "fact sheet", title="Key facts"),
    document("PIKE_proxy_statement.pdf", PIKE),
    document("revenue-policy.pdf", PIKE),
    *(document(f"tern-travel-cover-{y}.pdf", "Tern Bank", "fact sheet") for y in (2022, 2023)),
    document("w.pdf", "The Walter Fenwick Company", "10-K", "2022-12-31"),
]


def plan(question, documents=DOCUMENTS, scope=None):
    glossary = load_glossary(Path("no such file"))
    return plan_of(question, Scope(scope), Catalogue(documents), glossary, view=None)


@pytest.mark.parametrize(
    ("question", "reports"),
    [
        ("P&R's FY22 revenue", ["p2022.pdf"]),
        ("PnR revenue in fiscal 2021", ["p2021.pdf"]),
        ("pike and rowe revenue 2019", ["p2019.pdf"]),
        ("What did QuiPa earn in 2022?", ["QPC_2022.pdf"]),
        ("qpc revenue 2022", ["QPC_2022.pdf"]),
        ("Fenwick's revenue", ["w.pdf"]),
        ("Quill Paper's revenue in 2020", ["QPC_2020.pdf"]),
        ("Pike's revenue in Q2 of FY2023", ["p-q2.pdf"]),
        ("Pike's revenue in 2023Q1, from the 10-Q", ["p-q1.pdf"]),
        ("In FY2023, what were Pike's third-quarter sales?", ["p-q3.pdf"]),
        ("Pike's cash at June 30, 2023", ["p-q2.pdf"]),
        ("Pike's revenue in the latest quarter", ["p-q3.pdf"]),
        ("What trends does Pike's most recent 10-K describe?", ["p2022.pdf"]),
        ("Pike's revenue in 2018", ["p2019.pdf"]),
        ("Pike's revenue in 2021, against last year", ["p2021.pdf"]),
        ("What does Pike expect to spend in 2017?", ["p2016.pdf"]),
        ("What rate do Pike's notes due 2022 bear, as of 2016?", ["p2016.pdf"]),
        ("Pike's sales in its FY2022 earnings release", ["PIKE_2022Q4_EARNINGS.pdf"]),
        ("What did Pike announce on May 4, 2023?", ["PIKE_8K_2023-05-04.pdf"]),
        ("Pike's gross margin in 2022", ["p2022.pdf"]),
        ("Revenue of Pike and margin in 2022", ["p2022.pdf", "margin.pdf"]),
        ("Compare Pike with Quill in 2022", ["p2022.pdf", "QPC_2022.pdf"]),
        ("Pike's debt in 2016 and 2021", ["p2021.pdf", "p2016.pdf"]),
        ("Pike's debt from FY2016 to FY2021", ["p2021.pdf", "p2016.pdf", "p2019.pdf"]),
        ("Pike's debt in Q3 2023 against the previous quarter", ["p-q3.pdf", "p-q2.pdf"]),
        ("Pike's debt across these 10-Qs", ["p-q3.pdf", "p-q2.pdf", "p-q1.pdf"]),
        ("Pike's lawsuits in its quarterly reports", ["p-q3.pdf", "p-q2.pdf", "p-q1.pdf"]),
        ("Quill's debt from one year to the next", ["QPC_2022.pdf", "QPC_2020.pdf"]),
        ("How has Quill's debt changed?", ["QPC_2022.pdf", "QPC_2020.pdf"]),
        ("Pike's allowance for expected credit losses in 2022", ["p2022.pdf"]),
        ("What did Pike spend on capital projects in 2022?", ["p2022.pdf"]),
        ("Pike's FY2021 revenue in its income statement", ["p2021.pdf"]),
        ("What is Pike's revenue policy?", ["revenue-policy.pdf"]),
        ("Who is on the board, by Pike's proxy?", ["PIKE_proxy_statement.pdf"]),
        ("The excess of the travel cover in 2022", ["tern-travel-cover-2022.pdf"]),
        ("The excess of Tern's travel cover", ["tern-travel-cover-2023.pdf"]),
        ("The fee of Tern's gold card", ["tern-gold-card.pdf"]),
        ("Fees of the savings account and the gold card", ["t.pdf", "tern-gold-card.pdf"]),
    ],
)
def test_each_share_prefers_the_report_that_is_meant(question, reports):
    assert [share.best.name for share in plan(question).shares] == reports


def test_a_year_that_the_later_report_also_prints_has_a_smaller_share():
    later, earlier = plan("Pike's debt in 2021 and 2022").shares
    assert later.weight > 2 * earlier.weight
    assert len({share.weight for share in plan("Pike's debt in 2016 and 2022").shares}) == 1


def test_names_and_instructions_are_not_searched_for():
    inquiry = plan(
        "What was Pike & Rowe Inc.'s FY2022 backlog (in USD millions) in its 10-K? Round your "
        "answer to two places. If backlog is not a useful measure, say so and explain why."
    ).inquiry
    assert (inquiry.words, inquiry.is_why) == (("backlog",), False)


def test_a_definition_says_which_statements_are_needed():
    inquiry = plan("What is Pike's zing? Zing is defined as: goodwill / capex.").inquiry
    assert {item.statement for item in inquiry.items} == {"balance", "cash flow"}


def test_a_company_out_of_scope_is_not_resolved():
    found = plan("Quill's revenue in 2021", scope=("p2021.pdf", "p2022.pdf"))
    assert [share.best.name for share in found.shares] == ["p2021.pdf"]
    assert "quill" in found.inquiry.words


def test_with_nothing_to_resolve_there_is_no_plan():
    assert plan("Who designed the lighthouse in 1871?") is None
    articles = [document(f"{title}.txt", pages=1) for title in ("Ada Merrow", "Tarn", "Wick 2019")]
    assert plan("Where was the teacher of Ada Merrow born in 2019?", articles) is None
    assert plan("What was the revenue in 2022?", [document("a.jsonl", type="collection")]) is None


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Use of proceeds of Pike's notes. Be brief.", ("proceeds", "notes")),
        ("Pike's revenue (in China)", ("revenue", "china")),
        ("What are Pike's risk factors?", ("risk", "factors")),
        ("Pike's data center revenue", ("data", "center", "revenue")),
    ],
)
def test_a_subject_is_not_taken_for_an_instruction(question, words):
    inquiry = plan(question).inquiry
    assert (inquiry.words, inquiry.is_why) == (words, False)


@pytest.mark.parametrize(
    ("question", "names"),
    [("margin revenue 2022", ["margin"]), ("Has its revenue or its net margin risen?", [])],
)
def test_a_name_in_lower_case_may_be_a_word(question, names, monkeypatch):
    monkeypatch.setattr("tieout.retrievers.auto.plan.Hybrid.retrieve", lambda *_, **__: [])
    assert plan(question).names == names


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("What is Pike's inventory, and what does it say of suppliers?", [("inventory",)]),
        ("How does Pike's goodwill relate to its lawsuits?", [("goodwill",), ("lawsuits",)]),
        ("What are Pike's research and development costs? Round to one place.", []),
        ("When and why did Pike close the mill?", []),
    ],
)
def test_each_part_of_a_question_is_searched_for(question, parts):
    assert [part.words for part in plan(question).parts] == parts
