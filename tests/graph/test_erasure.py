"""After a removal nothing of the document is left in the graph, or gets into a backup."""

import json
import zipfile
from dataclasses import replace

import pytest

from tests.support.experiments import asked
from tests.support.knowledge import data_of
from tests.support.llm import scripted_llm
from tests.support.reports import annual_report, write
from tieout import Corpus, Experiment
from tieout.database import Database
from tieout.domain.answer import Answer, Claim
from tieout.domain.inventory import Removal
from tieout.errors import NotFoundError
from tieout.eval.report.stored import finished_runs, page_of
from tieout.graph import writer
from tieout.models.llm import LlmEndpoint
from tieout.models.llm.cache import ReplyCache, forget
from tieout.settings import Settings

NAME = 'deals/Müller "A".md'
SENTENCE = "Revenue rose by $234 million because the Zanzibar refinery was quietly sold."
SECRET = annual_report(
    rows={"Revenue": ("$7,431", "$7,197"), "Bespoke royalties": ("(913)", "(640)")},
    extra=f"## Review\n\n{SENTENCE} The order backlog was $388 million at the end of 2023.",
)
TRACES = ["Zanzibar", "7,431", "7,197", "Bespoke", "(913)", "$388", '"7431"', "typed wrongly"]
HERON = annual_report("Heron Rail Inc.", rows={"Revenue": ("$450", "$400")})


def traces(text):
    """Each that is there, with what stands before it."""
    return [text[max(0, at - 200) : at + 20] for at in map(text.find, TRACES) if at >= 0]


def stored(corpus):
    nodes = corpus.cypher("MATCH (n:Tieout) WHERE NOT n:Piece RETURN properties(n) AS own")
    edges = corpus.cypher("MATCH ()-[r]->() RETURN properties(r) AS own")
    return json.dumps([nodes, edges], default=str)


@pytest.fixture
def two(corpus, tmp_path):
    write(tmp_path / "in", NAME, SECRET), write(tmp_path / "in", "heron.md", HERON)
    corpus.ingest(tmp_path / "in")
    return corpus


def test_removal_erases_what_quotes_a_document_and_says_what_lost_its_evidence(
    two, scratch_home, tmp_path
):
    two.build()
    lost = [
        two.ask(f"{q} Quill Paper's revenue rise in 2023?") for q in ("Why did", "How much did")
    ]
    lost.append(two.ask("What were Quill Paper's royalties in 2023?"))
    kept = two.ask("What was Heron Rail's revenue in 2023?")
    two.correct(lost[2].citations[0].id, 914, reason="typed wrongly")
    two.correct(kept.citations[0].id, 451)
    check = two.check(
        text="Quill Paper's order backlog was $300 million in 2023. Heron Rail's revenue was "
        f"$400 million in 2022. {SENTENCE}"
    )
    # As an LLM may answer: in the document's words, and citing nothing.
    uncited = Answer(
        "answer:uncited", "And?", "unverified", claims=(Claim(SENTENCE, "unverified"),)
    )
    two._store.answers.save(uncited)
    question = {"id": "why", "question": lost[0].question, "answer": SENTENCE}
    question["quotes"] = [{"document": NAME, "text": SENTENCE}]
    Experiment(two, asked(tmp_path, question), ["keyword"]).run()
    assert len(traces(stored(two))) == len(TRACES)

    removal = two.remove(NAME)

    assert traces(stored(two)) == []
    assert removal.to_dict() == {
        "removed": [NAME],
        "answers": [{"id": a.id, "question": a.question} for a in (*lost, uncited)],
        "checks": [{"id": check.id, "memo": "memo.md"}],
    }
    texts = [row["text"] for row in two.cypher("MATCH (a:Answer) RETURN a.text AS text")]
    assert kept.text in texts and check.figures[1].expected.text in texts
    assert [cell.value for cell in two.status().corrections] == [451]
    assert b"erased" in page_of(two, finished_runs(two)[0]["id"])
    assert not list(Settings.read(scratch_home).projections.glob("graph-*"))
    backup = Database(Settings.read(scratch_home)).backup(tmp_path / "later.zip")
    with zipfile.ZipFile(backup.file) as zipped:
        assert traces(b"".join(map(zipped.read, zipped.namelist())).decode()) == []


def test_replacing_keeps_a_stale_citation_and_a_later_removal_erases_it(two, tmp_path):
    answer = two.ask("What was Quill Paper's revenue in 2023?")
    two.correct(answer.citations[0].id, 7432, reason="typed wrongly")
    write(tmp_path / "in", NAME, annual_report())

    assert two.ingest(tmp_path / "in").updated == [NAME]
    (claim,) = two.cypher("MATCH (c:Claim) RETURN c.stale AS stale, c.citations AS cited")
    assert claim["stale"] and json.loads(claim["cited"])[0]["text"] == "$7,431"
    assert list(two.remove(NAME).answers) == [answer.id]
    assert traces(stored(two)) == []


def test_an_answer_that_is_saved_after_its_document_went_is_erased_too(two):
    answer = two.ask("Why did Quill Paper's revenue rise in 2023?")
    two.remove(NAME)
    two._store.answers.save(replace(answer, id="answer:late"))
    assert traces(answer.text) and traces(stored(two)) == []


def test_the_next_writer_finishes_an_erasure_that_was_cut_short(two, monkeypatch):
    def die(*_):
        if not two._connection.read("document_named", document=NAME):
            raise KeyboardInterrupt

    two.ask("Why did Quill Paper's revenue rise in 2023?")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writer, "erase_removed", die)
        two.remove(NAME)
    assert traces(stored(two))
    two.remove()
    assert traces(stored(two)) == []


def test_removal_deletes_the_cached_replies_that_may_quote_a_document_and_no_others(
    two, scratch_home, tmp_path
):
    def echo(request):
        return json.dumps({"entities": [], "triples": [], "seen": data_of(request)})

    def cached():
        return " ".join(file.read_text() for file in (cache / "llm").glob("*.json"))

    settings = Settings.read(scratch_home)
    (cache := tmp_path / "cache").mkdir()
    (cache / "models").symlink_to(settings.cache / "models")
    write(cache, "llm/of-an-earlier-release.json", json.dumps({"reply": SENTENCE}))
    with (
        scripted_llm(echo) as server,
        Corpus(replace(settings, llm=server.endpoint, cache=cache)) as corpus,
    ):
        corpus.build(only=["entities"])
        write(tmp_path / "in", NAME, annual_report(extra="It was amended."))
        corpus.ingest(tmp_path / "in")
        assert cached().count("Zanzibar") == 2 and "Heron" in cached()

        corpus.remove(NAME)

        assert traces(cached()) == []
        assert corpus.build(only=["entities"], rebuild=True).usage.calls == 0


def test_what_an_earlier_release_left_of_a_removed_document_can_be_erased(two, monkeypatch):
    answer = two.ask("What was Quill Paper's revenue in 2023?")
    with monkeypatch.context() as patch:
        patch.setattr(writer, "erase_removed", lambda *_: Removal())
        two.remove(NAME)
    assert traces(stored(two))

    assert two.remove(NAME) == Removal((NAME,), {answer.id: answer.question})

    assert traces(stored(two)) == []
    with pytest.raises(NotFoundError):
        two.remove(NAME)


def test_labels_rows_and_paraphrases_go_too(two, tmp_path):
    reason = "Looked for “fees”; the nearest rows are “Bespoke royalties”"
    two._store.answers.save(Answer("answer:near", "What were fees?", "no_answer", reason=reason))
    two.check(tmp_path / "in" / NAME)
    paraphrase = Claim("They disposed of Zanzibar.", "unverified")
    for name in (NAME, "heron.md"):
        by_llm = Answer(f"answer:{name}", "And?", "unverified", claims=(paraphrase,), reader="llm")
        two._store.answers.save(by_llm, [name])

    assert f"answer:{NAME}" in two.remove(NAME).answers

    left = two.cypher("MATCH (a:Answer) WHERE a.text CONTAINS 'Zanzibar' RETURN a.id AS id")
    assert left == [{"id": "answer:heron.md"}]
    two.remove("heron.md")
    assert traces(stored(two)) == []


def test_a_reply_that_was_in_flight_during_a_removal_is_not_kept(tmp_path):
    cache, about = ReplyCache(tmp_path, LlmEndpoint("model")), frozenset({"a.md", "b.md"})
    assert cache.get("asked", about) is None
    forget(tmp_path, ["a.md"])
    cache.put("asked", SENTENCE, about)
    assert not list(tmp_path.glob("*.json"))
