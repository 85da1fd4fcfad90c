"""The server over time: uploads, jobs, many clients, an outage, and requests made up at random."""

import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from urllib.parse import urlsplit

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.reports import annual_report, write
from tests.support.serving import Relay, locked_pdf, serve_command, served, upload
from tieout import Corpus, Experiment, datasets
from tieout.app.http import jobs
from tieout.app.http.documents import Job
from tieout.app.http.uploads import document_name
from tieout.database import Database
from tieout.domain.errors import StoreError
from tieout.graph import impatient
from tieout.settings import Settings

REVENUE = {"question": "What was Quill Paper's revenue in 2023?"}


@pytest.fixture
def client(corpus):
    with served(corpus) as client:
        yield client


def test_from_an_empty_corpus_through_upload_and_build_to_removal(client):
    assert client.post("/v1/ask", json=REVENUE).status_code == 409
    files = [("file", ("quill.md", annual_report())), ("file", ("cut.pdf", b"%PDF-1.7"))]
    started = client.post("/v1/documents", files=files, data={"type": "review"})
    assert (started.status_code, started.json()["documents"]) == (202, ["quill.md", "cut.pdf"])
    built = client.post("/v1/build?wait=true").json()  # Jobs take turns.
    job = client.get(started.headers["location"]).json()
    assert (job["status"], job["result"]["added"]) == ("done", ["quill.md"])
    assert "truncated" in job["result"]["failed"][0]["error"]
    assert built["result"]["layers"]["metrics"]["documents"] == ["quill.md"]
    for each in (job, built):
        assert Job.model_validate(each).model_dump() == each
    assert client.get("/v1/jobs").json() == [built, job]
    assert client.get("/v1/documents").json()[0]["type"] == "review"
    assert client.post("/v1/ask", json=REVENUE).json()["value"] == "1200"
    assert client.delete("/v1/documents/quill.md").json()["removed"] == ["quill.md"]
    assert "empty" in client.post("/v1/build?wait=true").json()["error"]


def test_a_name_is_only_ever_a_documents(client, tmp_path):
    for given_name in [f"{tmp_path}/a.md", "../../b.md", "..\\..\\c.md"]:
        assert upload(client, given_name, annual_report())["result"]["added"] == [given_name[-4:]]
    assert not list(tmp_path.iterdir())
    assert "needs a name" in upload(client, "..", "x")["error"]
    assert "no reader for .exe" in upload(client, "a.exe", "x")["result"]["failed"][0]["error"]
    assert "is empty" in upload(client, "d.md", "")["result"]["failed"][0]["error"]
    assert "language code" in upload(client, "d.md", "x", language="English")["error"]


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("2022/report.md", "2022/report.md"),
        ("2022\\Q1\\report.md", "2022/Q1/report.md"),
        ("./2022//../report.md", "2022/report.md"),
        ("/home/ann/report.md", "report.md"),
        ("C:\\Users\\ann\\report.md", "report.md"),
        ("C:/Users/ann/report.md", "report.md"),
        ("\\\\share\\audit\\2022\\report.md", "report.md"),
        ("Audit: 2022/v1..2.md", "Audit: 2022/v1..2.md"),
    ],
)
def test_an_upload_keeps_its_relative_path(given, name):
    assert document_name(given) == name


def test_files_of_one_name_in_two_folders_are_both_kept_and_served(client):
    reports = {f"{year}/pages/report.md": annual_report(year=year) for year in (2022, 2023)}
    for name, text in reports.items():
        assert upload(client, name, text)["result"]["added"] == [name]
    for (name, text), spelled in zip(reports.items(), ["/", "%2F"], strict=True):
        path = f"/v1/documents/{name.replace('/', spelled)}"
        assert client.get(f"{path}/file").text == text
        assert client.get(f"{path}/pages/1").json()["document"] == name
        assert client.delete(path).json()["removed"] == [name]


def test_an_upload_replaces_a_different_document_only_if_told(client, corpus, tmp_path):
    quill, birch = annual_report(), annual_report().replace("Quill Paper", "Birch Board")
    corpus.ingest(file := write(tmp_path, "report.md", quill))
    assert upload(client, "report.md", quill)["result"]["unchanged"] == ["report.md"]
    assert corpus.status().documents[-1].path == str(file)
    for held, other in [(quill, birch), (birch, quill)]:  # From disk, and then an upload.
        assert "replace=true" in upload(client, "report.md", other)["result"]["failed"][0]["error"]
        assert client.get("/v1/documents/report.md/file").text == held
        assert upload(client, "report.md", other, replace=True)["result"]["updated"]


def test_a_password_opens_a_pdf_and_is_in_no_job(client, tmp_path):
    locked = locked_pdf(tmp_path, "open sesame")
    for fields in ({}, {"password": "open barley"}):
        assert (
            "password" in upload(client, "a.pdf", locked, **fields)["result"]["failed"][0]["error"]
        )
    assert upload(client, "a.pdf", locked, password="open sesame")["result"]["added"] == ["a.pdf"]
    assert client.get("/v1/documents/a.pdf/pages/1/image").content.startswith(b"\x89PNG")
    memo = {"file": ("memo.pdf", locked)}
    assert client.post("/v1/check/file", files=memo).status_code == 422
    checked = client.post("/v1/check/file", files=memo, data={"password": "open sesame"})
    assert [figure["text"] for figure in checked.json()["figures"]] == ["$1,200 million"]
    assert not re.search("sesame|barley", client.get("/v1/jobs").text + checked.text)


def test_an_encoding_can_be_given(client):
    text = "Выручка за год выросла до 1 200 млн."
    assert upload(client, "a.txt", text.encode("cp1251"), encoding="cp1251")["result"]["added"]
    assert client.get("/v1/documents/a.txt/pages/1").json()["blocks"][0]["text"] == text
    memo = {"file": ("memo.txt", "Прибыль составила 7 млн.".encode("koi8_r"))}
    checked = client.post("/v1/check/file", files=memo, data={"encoding": "koi8_r"})
    assert "Прибыль" in checked.json()["text"]
    assert "no encoding" in upload(client, "b.txt", "x", encoding="runes")["error"]


@pytest.mark.parametrize("by", ["rest", "another process"])
def test_nothing_of_a_removed_document_is_served(client, scratch_home, by):
    upload(client, "birch.md", annual_report().replace("Quill Paper", "Birch Board"))
    upload(client, "quill.md", annual_report(year=2022), type="review")
    job = upload(client, "quill.md", annual_report(), replace=True)
    assert job["result"]["warnings"]["quill.md"]
    answer = client.post("/v1/ask", json=REVENUE).json()
    lost, kept = (
        client.post(
            "/v1/check", json={"text": f"{who}'s revenue was $1,300 million in 2023."}
        ).json()
        for who in ("Quill Paper", "Birch Board")
    )
    cell = answer["citations"][0]["id"]
    paths = [f"checks/{lost['id']}/workpaper", f"sources/{cell}", f"tables/{cell}"]
    paths += ["documents/quill.md/file", "documents/quill.md/pages/1"]
    assert {client.get(f"/v1/{path}").status_code for path in paths} == {200}
    if by == "rest":
        assert client.delete("/v1/documents/quill.md").json() == {
            "removed": ["quill.md"],
            "answers": [{"id": answer["id"], "question": REVENUE["question"]}],
            "checks": [{"id": lost["id"], "memo": lost["memo"]}],
        }
    else:
        with Corpus.open(scratch_home) as other:
            other.remove("quill.md")
    assert client.get(f"/v1/jobs/{job['id']}").json()["result"]["warnings"] == {}
    assert {client.get(f"/v1/{path}").status_code for path in paths} == {404}
    assert client.get(f"/v1/checks/{kept['id']}/workpaper").status_code == 200


def test_a_builds_failures_are_forgotten_with_a_document_of_it():
    failure = {"layer": "entities", "item": "c1", "error": "the reply began: Revenue rose"}
    result = {"layers": {"entities": {"documents": ["a.md", "b.md"]}}, "failed": [failure]}
    job = jobs.Job("build", [], result=result)
    job.forget_removed({"a.md", "b.md"})
    assert "Revenue rose" in str(job.to_dict())
    job.forget_removed({"b.md"})
    assert "Revenue rose" not in str(job.to_dict())


def test_too_many_waiting_jobs_are_refused(monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_WAITING", 2)
    queue, go_on = jobs.Jobs(), threading.Event()
    with pytest.raises(jobs.BusyError):
        for _ in range(4):
            queue.submit("build", [], go_on.wait)
    go_on.set()


def test_16_clients_asking_during_ingests_get_no_error_and_no_half_document(client):
    def edition(number):
        rows = {"Revenue": (f"${number},900", f"${number},100")}
        rows |= {f"Mill {n}": (f"{number},{n:03}", "1") for n in range(60)}
        return annual_report(rows=rows)

    upload(client, "quill.md", edition(1))
    change = {"question": "How much did Quill Paper's revenue change from 2022 to 2023?"}
    is_over = threading.Event()

    def ask():
        seen = set()
        while not is_over.is_set():
            answer = client.post("/v1/ask", json=change).raise_for_status().json()
            assert (answer["status"], answer["value"]) == ("verified", "800"), answer
            status = client.get("/v1/status").raise_for_status().json()
            assert status["counts"]["cells"] == 122 * len(status["documents"])
            seen.add(answer["citations"][0]["text"])
        return seen

    with ThreadPoolExecutor(16) as pool:
        clients = [pool.submit(ask) for _ in range(16)]
        try:
            for number in (2, 3):
                other = edition(7).replace("Quill Paper", f"Birch Board {number}")
                files = [("file", ("quill.md", edition(number))), ("file", (f"{number}.md", other))]
                job = client.post(
                    "/v1/documents?wait=true", files=files, data={"replace": True}
                ).json()
                assert job["result"]["updated"] == ["quill.md"]
        finally:
            is_over.set()
    assert len(set().union(*(each.result() for each in clients))) > 1


def test_serve_answers_503_while_neo4j_is_away_and_resumes_by_itself(
    corpus, scratch_home, tmp_path
):
    corpus.ingest(write(tmp_path, "quill.md", annual_report()))
    endpoint = Database(Settings.read(scratch_home)).endpoint()
    relay = Relay(urlsplit(endpoint.uri).port)
    relay.cut()
    env = {"NEO4J_URI": f"bolt://127.0.0.1:{relay.port}", "NEO4J_PASSWORD": endpoint.password}
    with closing(relay), serve_command(env=env, cwd=tmp_path) as server:
        client = server.client
        for _ in range(2):
            down = client.post("/v1/ask", json=REVENUE)
            assert (down.status_code, "cannot reach Neo4j" in down.json()["error"]) == (
                503,
                True,
            )
            assert client.get("/healthz").status_code == 503
            assert client.post("/v1/documents", files={"file": ("a.md", b"x")}).status_code == 503
            relay.is_up = True
            assert client.post("/v1/ask", json=REVENUE).json()["value"] == "1200"
            assert client.get("/healthz").json() == {"ok": True}
            relay.cut()


def test_a_request_does_not_wait_for_neo4j_to_start_and_a_later_one_hears_why_not(monkeypatch):
    class Slow:
        starts, has_failed = 0, threading.Event()

        def endpoint(self):
            self.starts += 1
            self.has_failed.wait()
            raise StoreError("the disk is full")

    monkeypatch.setattr(impatient, "_SECONDS", 0)
    server = impatient.Impatient(slow := Slow())
    for _ in range(3):
        with pytest.raises(StoreError, match="is starting"):
            server.endpoint()
    slow.has_failed.set()
    server._start[0].exception()
    with pytest.raises(StoreError, match="disk is full"):
        server.endpoint()
    assert slow.starts == 1


def test_a_stored_evaluation_gives_the_page_that_eval_wrote(client, corpus, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", annual_report()))
    lines = [
        REVENUE | {"id": "z", "answer": "$1,200 million", "documents": ["quill.md"], "level": "L1"},
        {"id": "a", "question": "Cost of sales in 2022?", "answer": "1", "documents": ["quill.md"]},
    ]
    questions = datasets.load(write(tmp_path, "q.jsonl", "\n".join(map(json.dumps, lines))))
    report = Experiment(corpus, questions, ["vector", "keyword"], bertscore=None).run()
    report.save(tmp_path / "report.html")
    (run,) = client.get("/v1/evaluations").json()
    assert (run["id"], run["questions"], run["systems"]) == (
        report.record["run"],
        2,
        report.systems,
    )
    page = client.get(f"/v1/evaluations/{run['id']}/report").text
    assert page == (tmp_path / "report.html").read_text()


def test_schemathesis_finds_no_500_and_no_reply_off_the_schema(client):
    upload(client, "quill.md", annual_report())
    cell = client.post("/v1/ask", json=REVENUE).json()["citations"][0]["id"]
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    bearer = {"Authorization": client.headers["Authorization"]}
    conforms = [checks.status_code_conformance, checks.response_schema_conformance]
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 15
    for operation in operations:
        # Half of the requests name what is there, to get past the 404.
        real = cycle([{"id": cell, "name": "quill.md"} if operation.method == "get" else {}, {}])
        modes = [operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode]
        examples = int(os.environ.get("FUZZ_EXAMPLES", 8))

        @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
        @given(modes[0] | modes[1])
        def call(real, case):
            known = {name: v for name, v in next(real).items() if name in case.path_parameters}
            case.path_parameters.update(known)
            url = str(client.base_url)
            case.call_and_validate(
                base_url=url, headers=bearer, checks=[not_a_server_error, *conforms]
            )

        call(real)
