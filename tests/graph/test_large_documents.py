"""A document of any size comes and goes in bounded transactions, and is never seen in part."""

import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.graph import writer
from tieout.graph.writer import DocumentWriter

CELLS = "MATCH (c:Cell) RETURN c.value AS value, count(*) AS cells"


def report(value, rows=150):
    return annual_report(rows={f"Item {n}": (value, value) for n in range(rows)})


@pytest.mark.parametrize("reader", ["status", "cypher"])
def test_whoever_comes_next_finishes_the_swap_of_a_writer_that_died(
    corpus, scratch_home, scratch_driver, tmp_path, monkeypatch, reader
):
    def die(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(writer, "LABELS_A_SWITCH", 70)
    corpus.ingest(path := write(tmp_path, "quill.md", report("1")))
    assert corpus.cypher(CELLS) == [{"value": "1", "cells": 300}]
    path.write_text(report("2"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(DocumentWriter, "_finish_swap", die)
        corpus.ingest(path)
    assert len(scratch_driver.execute_query(CELLS).records) == 2

    with Corpus.open(scratch_home) as later:
        if reader == "status":
            assert later.status().counts["cells"] == 300
        assert later.cypher(CELLS) == [{"value": "2", "cells": 300}]
        assert later.ingest(path).unchanged == ["quill.md"]
        later.remove("quill.md")
        assert not later.cypher("MATCH (n:Tieout) WHERE n.kind IS NOT NULL OR n:Staged RETURN n")
