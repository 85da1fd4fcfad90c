"""Expected figures and pages are model-labelled, from the filings as pdftotext prints them."""

from decimal import Decimal

import numpy as np

from tieout.models.embedder import Embedder

REPORTS = ["3M_2018_10K", "COSTCO_2021_10K", "AMAZON_2019_10K", "BESTBUY_2024Q2_10Q"]
EXPECTED = {
    "What were 3M's purchases of property, plant and equipment in 2018?": (-1577, 60),
    "What was Costco's total revenue in fiscal 2021?": (195929, 36),
    "What were Costco's total assets as of August 29, 2021?": (59268, 38),
    "How much did Costco's merchandise inventories increase from 2020 to 2021?": (1973, 38),
    "What was Costco's revenue growth from 2020 to 2021?": (Decimal(2916800) / 166761, 36),
    "What was Amazon's net income in 2019?": (11588, 38),
    "What was Amazon's diluted EPS in 2019?": (Decimal("23.01"), 38),
    "What was Amazon's operating cash flow in 2019?": (38514, 37),
    "What were Amazon's AWS net sales in 2019?": (35026, 67),
    "What was Best Buy's revenue in Q2 FY2024?": (9583, 4),
    "What was Best Buy's revenue for the six months ended July 29, 2023?": (19050, 4),
    "What were Best Buy's cash and cash equivalents as of July 29, 2023?": (1093, 3),
}


def test_figures_of_real_filings_are_verified_on_their_pages(shared_data, corpus, monkeypatch):
    # Embedding these would take minutes, and cells are found by their labels.
    monkeypatch.setattr(Embedder, "embed", lambda _, texts: np.ones((len(texts), 384), np.float32))
    corpus.ingest(shared_data / f"financebench/pdfs/{name}.pdf" for name in REPORTS)
    answers = {question: corpus.ask(question) for question in EXPECTED}

    assert {q: (a.value, a.citations[-1].page) for q, a in answers.items()} == EXPECTED
    assert {answer.status for answer in answers.values()} == {"verified"}
    (cell,) = next(iter(answers.values())).citations
    assert (cell.text, cell.unit, cell.scale, cell.column_label) == (
        "(1,577)",
        "USD",
        10**6,
        "2018",
    )
    assert corpus.ask("What was Best Buy's revenue in fiscal 2024?").status == "no_answer"
