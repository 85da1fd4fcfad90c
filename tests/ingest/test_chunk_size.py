import pytest

from tests.support.reports import annual_report, write
from tieout.domain.errors import InputError

PROSE = " ".join(f"Mill number {number} made more paper." for number in range(30))


def chunks(corpus):
    rows = corpus.cypher("MATCH (c:Chunk) RETURN c.id AS id, c.text AS text")
    return {row["id"]: row["text"] for row in rows}


def test_a_new_size_cuts_every_document_anew_and_is_remembered(corpus, tmp_path):
    gone = write(tmp_path, "quill.md", annual_report(extra=PROSE))
    corpus.ingest(gone, company="Quill")
    (document,), by_default = corpus.status().documents, chunks(corpus)
    gone.unlink()

    assert corpus.ingest([], chunk_tokens=64).updated == ["quill.md"]
    assert len(chunks(corpus)) > len(by_default)
    assert not chunks(corpus).keys() & by_default.keys()

    later = write(tmp_path, "later.md", PROSE)
    report = corpus.ingest(later)
    assert (report.added, report.updated) == (["later.md"], [])
    assert max(len(text.split()) for text in chunks(corpus).values()) <= 64
    assert corpus.ingest(later).unchanged == ["later.md"]

    assert corpus.ingest(later, chunk_tokens=254).updated == ["later.md", "quill.md"]
    assert corpus.status().documents[1] == document
    assert chunks(corpus).items() > by_default.items()


def test_a_size_beyond_the_default_embedders_window_is_warned_of(corpus, caplog):
    corpus.ingest([], chunk_tokens=254)
    assert "reads only" not in caplog.text
    corpus.ingest([], chunk_tokens=255)
    assert "reads only the first 254 tokens" in caplog.text


def test_a_vision_models_reading_is_not_given_up_for_a_new_size(corpus, scratch_driver, tmp_path):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    scratch_driver.execute_query("MATCH (d:Document) SET d.reader = 'vision/1'")
    report = corpus.ingest(path, chunk_tokens=100)
    assert "--vision" in report.failed[0].error
    assert not report.unchanged and not report.updated


@pytest.mark.parametrize("tokens", [0, 63, 100_000, 300.0])
def test_a_size_that_cannot_work_is_refused(corpus, tokens):
    with pytest.raises(InputError, match="from 64 to 8,192 tokens"):
        corpus.ingest([], chunk_tokens=tokens)
