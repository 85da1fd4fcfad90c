from decimal import Decimal

import pytest

from tests.support.reports import annual_report, write
from tieout import TieoutError

MILLION = 10**6


@pytest.mark.parametrize(
    ("question", "value", "unit", "scale"),
    [
        ("What was Halden Robotics' revenue in 2024?", 3527, "USD", MILLION),
        ("halden robotics net sales FY23", 3028, "USD", MILLION),
        ("How much revenue did Halden bring in during 2024?", 3527, "USD", MILLION),
        ("Dollar change in Halden's revenue, 2024 against 2023", 499, "USD", MILLION),
        ("What is Halden's revenue?", 3527, "USD", MILLION),
        ("What were Halden's total assets as of December 31, 2024?", 3824, "USD", MILLION),
        ("What was Marlowe's profit for the year in 2022?", 21860, "GBP", 1000),
        ("What was Marlowe's cost of sales in 2022/23?", -329815, "GBP", 1000),
        ("What is the foreign currency fee of the Alder Bay credit card?", Decimal("1.25"), "%", 1),
        ("What was Marlowe's basic earnings per share in 2024?", Decimal("16.1"), "pence", 1),
        ("How much did Halden's inventories change from 2022 to 2023?", -108, "USD", MILLION),
        ("By how much did Halden's revenue increase in 2024?", 499, "USD", MILLION),
        ("How much higher was Halden's revenue than in 2023?", 499, "USD", MILLION),
        ("Can you tell me how much Halden's revenue grew since 2022?", 455, "USD", MILLION),
        ("What was Halden's revenue? Use the 2023 report.", 3028, "USD", MILLION),
        ("What was Halden's revenue growth in 2024?", Decimal(49900) / 3028, "%", 1),
    ],
)
def test_lookups_and_changes_are_verified(demo, question, value, unit, scale):
    answer = demo.ask(question)
    assert (answer.status, answer.value, answer.unit, answer.scale) == (
        "verified",
        value,
        unit,
        scale,
    )


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What was Halden's revenue in 2015?", "only for FY2024"),
        ("What was Halden's revenue in Q2 2024?", "only for FY2024"),
        ("What were Halden's total assets as of June 30, 2024?", "only for FY2024"),
        ("What was Halden's revenue in Q4?", "not the year"),
        ("What was Halden's revenue in December 2024?", "only for FY2024"),
        ("What was Halden's net loss in 2024?", "no table"),
        ("How many inventories did Halden have in 2024?", "no table"),
        ("What was the revenue of Halden's Business segment in 2024?", "no table"),
        ("What was Tesla's revenue in 2024?", "no table"),
        ("What was Halden's deferred hovercraft revenue in 2024?", "no table"),
        ("What was Halden's revenue in euros in 2024?", "in EUR"),
        ("What was revenue in 2024?", "name one"),
        ("What was Marlowe's revenue in 2024 in dollars?", "in dollars"),
        ("What was Halden's goodwill impairment in 2024?", "no table"),
        ("What was Halden's gross margin in 2015?", "2015"),
        ("Why did Tesla's revenue rise in 2024?", "Tesla"),
        ("Does the mortgage include free piano lessons?", "confidence"),
    ],
)
def test_what_the_corpus_lacks_is_not_answered_from_a_neighbour(demo, question, reason):
    answer = demo.ask(question)
    assert (answer.status, answer.value, answer.citations) == ("no_answer", None, [])
    assert reason in answer.reason
    assert answer.nearest


def test_several_periods_get_a_claim_each(demo):
    answer = demo.ask("What was Halden's revenue in 2023 and 2024?")
    assert (answer.value, [claim.value for claim in answer.claims]) == (None, [3028, 3527])


def test_options_supply_what_the_question_leaves_out(demo):
    assert demo.ask("What was revenue?", company="Marlowe", period="2023").value == 431662
    cited = demo.ask("Revenue in 2023?", documents=["halden-robotics-2024.pdf"]).citations
    assert [(cell.document, cell.value) for cell in cited] == [("halden-robotics-2024.pdf", 3028)]


def test_the_answer_is_stored_with_a_path_to_its_cells(demo):
    answer = demo.ask("How much did Halden's inventories change from 2022 to 2023?")
    rows = demo.cypher(
        """MATCH (q:Question)<-[:ANSWERS]-(:Answer {id: $id})-[:HAS_CLAIM]->(:Claim)
                 -[:CITES]->(c:Cell)<-[:HAS_CELL]-(:Table)
                 <-[:CONTAINS]-(:Section)<-[:HAS_SECTION*]-(d:Document)
           RETURN q.text AS question, c.id AS cell, d.name AS document ORDER BY c.fiscal_year""",
        id=answer.id,
    )
    assert [tuple(row.values()) for row in rows] == [
        (answer.question, c.id, c.document) for c in answer.citations
    ]
    assert [cell.text for cell in answer.citations] == ["629", "521"]


def test_a_restatement_wins_and_the_original_is_an_alternative(corpus, tmp_path):
    write(tmp_path, "2023.md", annual_report())
    write(tmp_path, "2024.md", annual_report(year=2024, rows={"Revenue": ("$1,500", "$1,150")}))
    corpus.ingest(tmp_path)
    answer = corpus.ask("What was Quill Paper's revenue in 2023?")
    assert (answer.status, answer.value, [c.value for c in answer.alternatives]) == (
        "verified",
        1150,
        [1200],
    )
    assert corpus.ask("How did Quill Paper's revenue change from 2022 to 2024?").value == 500


def test_cells_that_match_alike_and_disagree_are_not_verified(corpus, tmp_path):
    sites = (
        f"## {s}\n\n| | 2023 |\n|-|-|\n| Rent | ${n} |\n\n" for s, n in [("Mill", 5), ("Shop", 7)]
    )
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra="".join(sites))))
    answer = corpus.ask("What was Quill Paper's rent in 2023?")
    assert answer.status == "unverified"
    assert {answer.value, answer.alternatives[0].value} == {5, 7}
    named = corpus.ask("What was Quill Paper's Shop rent in 2023?")
    assert (named.status, named.value) == ("verified", 7)


def test_a_segments_row_does_not_answer_for_a_year_that_the_statement_lacks(corpus, tmp_path):
    segment = "## Envelopes\n\n| $ in millions | 2023 | 2021 |\n|-|-|-|\n| Revenue | 300 | 260 |"
    summary = "## History\n\n| $ in millions | 2023 | 2020 |\n|-|-|-|\n| Revenue | 1,200 | 800 |"
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra=f"{segment}\n\n{summary}")))
    assert corpus.ask("What was Quill Paper's revenue in 2021?").status == "no_answer"
    tied = corpus.ask("What was Quill Paper's revenue in 2020?")
    assert (tied.status, tied.value) == ("verified", 800)


def test_a_part_is_not_given_as_the_whole(corpus, tmp_path):
    table = "\n\n| $ in millions | 2023 |\n|-|-|\n| {} | 7 |\n\n"
    extra = (
        f"## Segments\n\n### Mill{table.format('Operating profit')}"
        f"## Results of our associate{table.format('Net income')}"
        f"## Statement of Cash Flows{table.format('Inventories')}"
    )
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra=extra)))
    items = ("operating profit", "Mill operating profit", "net income", "inventories")
    statuses = [corpus.ask(f"What was Quill's {item} in 2023?").status for item in items]
    assert statuses == ["unverified", "verified", "no_answer", "no_answer"]


def test_an_amount_whose_scale_is_not_stated_among_scaled_tables_is_not_verified(corpus, tmp_path):
    table = "## Note {0}\n\n| {1} | 2023 |\n|-|-|\n| {2} | $40 |\n\n"
    notes = [table.format(n, "In millions", f"Item {n}") for n in range(6)] + [
        table.format(7, "", "Rent")
    ]
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra="".join(notes))))
    answer = corpus.ask("What was Quill Paper's rent in 2023?")
    assert (answer.status, answer.citations[0].warnings) == ("unverified", (answer.reason,))


def test_arithmetic_without_a_meaning_is_explained_not_computed(corpus, tmp_path):
    rows = {
        "Grants": ("5", "0"),
        "Net income": ("5", "(3)"),
        "Fines": ("4", "—"),
        "Tax rate": ("21.5%", "20%"),
    }
    corpus.ingest(write(tmp_path, "quill.md", annual_report(rows=rows)))
    for item, reason in [
        ("grants", "from zero"),
        ("net income", "changed sign"),
        ("fines", "from zero"),
    ]:
        answer = corpus.ask(f"What was the percentage change in {item} from 2022 to 2023?")
        assert (answer.status, answer.value, len(answer.citations)) == ("no_answer", None, 2)
        assert reason in answer.reason
    points = corpus.ask("How did the tax rate change from 2022 to 2023?")
    assert (points.value, points.unit) == (Decimal("1.5"), "ppt")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Who can apply for the Alder Bay mortgage?", "must be your main home"),
        ("What happens if I repay the mortgage early?", "you may overpay 5%"),
        ("When is the arrangement fee waived?", "energy certificate of class A"),
        ("How many employees did Halden have in 2023?", "9,320"),
    ],
)
def test_an_answer_in_prose_cites_its_exact_words(demo, question, words):
    answer = demo.ask(question)
    (span,) = answer.citations
    query = """MATCH (:Answer {id: $id})-[:HAS_CLAIM]->()-[c:CITES]->(p:Paragraph)
               RETURN substring(p.text, c.start, c.end - c.start) AS words"""
    assert (answer.status, demo.cypher(query, id=answer.id)) == ("verified", [{"words": span.text}])
    assert words in span.text


@pytest.mark.parametrize(
    ("question", "documents"),
    [
        ("Compare the risks of the mortgage and the bond fund.", {"mortgage", "bond-fund"}),
        (
            "What is the credit card's annual fee, and what is the minimum loan of the mortgage?",
            {"credit-card", "mortgage"},
        ),
        ("Who can apply for each product?", {"credit-card", "mortgage"}),
    ],
)
def test_a_question_across_documents_gets_a_claim_for_each(demo, question, documents):
    answer = demo.ask(question)
    cited = [{source.document for source in claim.citations} for claim in answer.claims]
    assert answer.status == "verified"
    assert all(len(own) == 1 for own in cited)
    assert {own.pop().removeprefix("alder-bay-").partition(".")[0] for own in cited} >= documents


def test_the_thresholds_can_be_moved(demo):
    question = "What was Halden's revenue in 2024?"
    doubted = demo.ask(question, verified_confidence=1)
    assert (doubted.status, doubted.value) == ("unverified", 3527)
    assert demo.ask(question, min_confidence=1).status == "no_answer"
    with pytest.raises(TieoutError, match="from 0 to 1"):
        demo.ask(question, min_confidence=70)
