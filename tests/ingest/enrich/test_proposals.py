"""Triples from a model or a file enter the graph only where the text bears them out."""

import json

import pytest

from tests.support.knowledge import facts, knowledge_of, prose
from tieout.domain.errors import InputError
from tieout.ingest.enrich.entities.findings import Findings
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.locating import Locator
from tieout.ingest.enrich.entities.openie import ImportedTriples
from tieout.ingest.enrich.passages import read_passages

TEXT = (
    "We bought Fenwick Mills for $4.20 million. Its fee is 1.20% and its margin -3.5%. "
    "Tarn Bank does not own Vellum. Ada didn't sue Bo. "
    "Fund A 2025 has net income of $7 million. 华为供应芯片。"
)


def located(*triple):
    content = prose(TEXT)
    (passage,) = passages = read_passages(content)
    findings = Findings("test")
    Locator([(passage, findings)], Lexicon(content, passages)).add_triple(*triple)
    assert len(findings.relations) + findings.dropped == 1
    return next(iter(findings.relations), None)


@pytest.mark.parametrize(
    ("triple", "printed"),
    [
        (("Quill Paper", "bought", "fenwick mills"), "Fenwick Mills"),
        (("Fenwick Mills", "was bought for", "4.20"), "$4.20 million"),
        (("Fenwick Mills", "has_fee", "1.20%"), "1.20%"),
        (("margin", "is", "3.5%"), "-3.5%"),
        (("Tarn Bank", "does not own", "Vellum"), "Vellum"),
        (("$7 million", "is the net income of", "Fund A"), "Fund A 2025"),
        (("华为", "供应", "芯片"), "芯片"),
    ],
)
def test_an_object_is_taken_as_it_is_printed(triple, printed):
    relation = located(*triple)
    ((_, start, end),) = relation.evidence.places
    assert relation.object.text == printed
    assert printed in TEXT[start:end]


@pytest.mark.parametrize(
    "triple",
    [
        ("Fenwick Mills", "has fee", "1.2%"),
        ("Fenwick Mills", "has fee", "120"),
        ("Fenwick Mills", "has fee", "20%"),
        ("Fenwick Mills", "was bought for", "$4.20 billion"),
        ("Quill Paper", "bought", "Evil Corp"),
        ("Quill Paper", "defrauded", "Fenwick Mills"),
        ("Quill Paper", "did not buy", "Fenwick Mills"),
        ("Tarn Bank", "owns", "Vellum"),
        ("Ada", "sued", "Bo"),
        ("Fund A", "has net sales of", "$7 million"),
        ("", "", ""),
    ],
)
def test_what_the_text_does_not_hold_is_dropped(triple):
    assert located(*triple) is None


RECORD = {
    "passage": "Salt\nSalt was shot in Oslo by Ada Merrow.",
    "extracted_entities": ["Oslo", float("nan")],
    "extracted_triples": [["Salt", "shot in", "Oslo"], ["Salt", "won", "a prize"], ["Salt", "x"]],
}


@pytest.mark.parametrize("text", [json.dumps({"docs": [RECORD]}), f"{json.dumps(RECORD)}\n" * 2])
def test_imported_triples_join_the_record_that_has_their_text(tmp_path, text):
    (tmp_path / "openie.json").write_text(text)
    records = ("Salt", "Salt was shot in Oslo by Ada Merrow."), ("Tar", "Tar was made in Bergen.")
    content = prose(*records, company=None, type="collection")
    knowledge = knowledge_of(content, ImportedTriples(tmp_path / "openie.json"))
    assert facts(knowledge) == {("Salt", "shot in", "Oslo"), ("Tar", "was made in", "Bergen")}
    assert [triple.made_by.split("/")[0] for triple in knowledge.triples] == ["openie", "local"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{", "not JSON"), (b"\x81", "UTF-8"), (b"[]", "no records"), (b'[{"a": 1}]', "record 1")],
)
def test_a_bad_file_of_triples_is_named(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.json.*{cause}"):
        ImportedTriples(tmp_path / "bad.json")
