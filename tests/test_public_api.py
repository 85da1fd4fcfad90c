"""What is listed here is promised for good: a name may be added, and none taken away."""

from decimal import Decimal
from importlib import import_module

import pytest

import tieout
from tests.support.reports import annual_report
from tieout import Upload, errors, retrievers

PUBLIC = {
    "tieout": "Answer Corpus Experiment SearchResult TieoutError Upload datasets errors generate "
    "parse retrievers train",
    "tieout.datasets": "Dataset Gold GoldCell Question Quote load",
    "tieout.errors": "DocumentError EmptyCorpusError InputError ModelError NoCorpusError "
    "NotBuiltError NotFoundError StoreError",
    "tieout.langchain": "TieoutRetriever",
    "tieout.retrievers": "Auto CorpusView Fusion GNN GraphRAG GraphRAGGlobal GraphRAGScored Hit "
    "Hybrid Keyword PPR Raptor Rerank Retriever Scope Vector",
}
REVENUE = "What was Halden's revenue in 2023?"


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_module_has_just_its_promised_names(name):
    module = import_module(name)
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert None not in [getattr(module, own) for own in module.__all__]


@pytest.mark.parametrize(
    "slip",
    [
        lambda corpus: corpus.ask(REVENUE, documents=[]),
        lambda corpus: corpus.search(REVENUE, documents=[]),
        lambda corpus: corpus.search(REVENUE, k=2.5),
        lambda corpus: corpus.cypher("RETURN $x", x=Decimal(1)),
        lambda corpus: corpus.remove(["a.md"]),
        lambda corpus: Upload("a.md", "text"),
    ],
)
def test_a_slip_in_a_call_is_an_input_error(demo, slip):
    with pytest.raises(errors.InputError):
        slip(demo)


def test_an_object_is_reported_under_the_name_that_selects_it(demo):
    found = demo.search(REVENUE, retriever=retrievers.GraphRAGScored())
    assert isinstance(found, tieout.SearchResult)
    assert found.retriever == "graphrag-scored"


def test_as_of_follows_a_fiscal_year_that_is_not_the_calendars(corpus):
    text = annual_report().replace("December 31", "June 30")
    corpus.ingest(Upload("quill.md", text.encode()), period="FY2023")
    assert corpus.ask("What was Quill Paper's revenue?", as_of="2023-09-30").status == "verified"
    with pytest.raises(errors.InputError, match="had ended"):
        corpus.ask("What was Quill Paper's revenue?", as_of="2023-05-31")
