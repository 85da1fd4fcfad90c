"""Reads that a writer overtakes."""

from itertools import count

import pytest

from tests.support.reports import annual_report
from tieout import Corpus, Upload
from tieout.domain.errors import EmptyCorpusError
from tieout.graph import steady

REVENUE = "What was Quill Paper's revenue in 2023?"


def edition(number, name="quill.md"):
    return Upload(name, annual_report(rows={"Revenue": (f"${number},200", "$1,000")}).encode())


class Meddling:
    """A retriever during whose search something happens, so many times."""

    def __init__(self, happen, times):
        self.happen, self.times, self.calls = happen, times, 0

    def retrieve(self, question, *, k, scope, corpus):
        self.calls += 1
        if self.calls <= self.times:
            self.happen()
        return corpus.matching_chunks(question, k=k, scope=scope)


@pytest.mark.parametrize("times", [1, 2])
def test_an_answer_whose_document_is_replaced_under_it_is_worked_out_again(corpus, times):
    corpus.ingest(edition(1))
    editions = map(edition, count(2))
    retriever = Meddling(lambda: corpus.ingest(next(editions), replace=True), times)
    answer = corpus.ask(REVENUE, retriever=retriever)
    assert (answer.status, answer.value) == ("verified", 1000 * (times + 1) + 200)
    assert retriever.calls == times + 1
    assert corpus.cypher("MATCH (claim:Claim) RETURN claim.stale AS stale") == [{"stale": False}]


def test_a_search_during_which_a_document_arrives_is_done_again(corpus):
    corpus.ingest(edition(1))
    retriever = Meddling(lambda: corpus.ingest(edition(2, "other.md")), 1)
    corpus.search(REVENUE, retriever=retriever)
    assert retriever.calls == 2


def test_a_search_sees_what_another_client_has_changed_since_the_last(corpus):
    def found(**filters):
        return {hit.document for hit in corpus.search(REVENUE, retriever="keyword", **filters).hits}

    corpus.ingest(edition(1))
    assert found(company="Quill") == {"quill.md"}
    with Corpus(corpus._settings) as other:
        other.ingest(edition(2, "other.md"))
        assert found(documents=["other.md"]) == {"other.md"}
        other.remove("quill.md", "other.md")
    with pytest.raises(EmptyCorpusError):
        found()


def test_an_error_that_no_writer_caused_is_raised_at_once(corpus):
    corpus.ingest(edition(1))
    retriever = Meddling(lambda: 1 / 0, 9)
    with pytest.raises(ZeroDivisionError):
        corpus.search(REVENUE, retriever=retriever)
    assert retriever.calls == 1


def test_the_mark_of_a_writer_that_died_is_swept_away(corpus, monkeypatch):
    monkeypatch.setattr(steady, "_POLLS", 2)
    corpus.ingest(edition(1))
    corpus._store.connection.write("switch_begin")
    assert corpus.ask(REVENUE).value == 1200
    assert not corpus.cypher("MATCH (mark:Staged) RETURN mark")
