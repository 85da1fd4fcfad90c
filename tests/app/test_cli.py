import json
import os
import subprocess
import sys

from tests.support.reports import annual_report, write

CELL_FIELDS = {
    "page",
    "row",
    "column",
    "marks",
    "address",
    "xbrl",
    "correction",
    "fact",
    "row_label",
    "column_label",
    "text",
    "value",
    "unit",
    "scale",
    "period",
    "bbox",
}


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tieout", "--help"],
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "ingest" in result.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "neo4j", "onnxruntime", "tokenizers", "pypdfium2", "requests"}


def test_demo_shows_cited_answers(demo, demo_home, cli):
    result = cli("--home", demo_home, "demo")
    assert result.returncode == 0
    assert result.stdout.count("\nverified") == 5
    assert "halden-robotics-2024.pdf, page 5" in result.stdout


def test_demo_keeps_out_of_a_corpus_with_other_documents(corpus, scratch_home, tmp_path, cli):
    corpus.ingest(write(tmp_path, "mine.md", annual_report()))
    assert cli("demo", "--home", scratch_home).returncode == 2
    assert corpus.status().counts["documents"] == 1


def test_ask_prints_the_contracts_fields(demo, demo_home, cli):
    question = "By what percentage did Halden's revenue grow from 2023 to 2024?"
    answer = cli("ask", question, "--json", env={"TIEOUT_HOME": str(demo_home)}).data
    assert set(answer) == {
        *("id", "question", "status", "confidence", "reason", "text", "value", "unit", "scale"),
        *("citations", "claims", "alternatives", "warnings", "nearest", "reader", "browser"),
    }
    assert (answer["value"], answer["unit"], answer["scale"]) == (
        "16.47952443857331571994715984",
        "%",
        1,
    )
    assert "16.48%" in answer["text"]
    assert set(answer["citations"][0]) == CELL_FIELDS | {"kind", "id", "document", "warnings"}
    assert set(answer["claims"][0]["program"][0]) == {"op", "inputs", "as", "result"}


def test_a_batch_stays_in_step_and_a_bad_line_costs_only_itself(demo, demo_home, tmp_path, cli):
    lines = [
        json.dumps(
            {"id": "a", "question": "Revenue in 2024?", "documents": ["marlowe-foods-2024.md"]}
        ),
        "not json",
        json.dumps({"id": "c", "question": "Revenue?", "documents": ["absent.pdf"]}),
        json.dumps({"id": 4, "question": "What was Halden's revenue in 2024?"}),
    ]
    batch = write(tmp_path, "batch.jsonl", "\n".join(lines))
    asked, searched = (
        cli(name, "--batch", batch, "--json", "--home", demo_home) for name in ("ask", "search")
    )
    assert asked.returncode == searched.returncode == 1
    assert [(r["id"], r.get("value")) for r in asked.lines] == [
        ("a", "472945"),
        ("2", None),
        ("c", None),
        (4, "3527"),
    ]
    assert "line 3" in asked.lines[2]["error"]
    assert set(searched.data) == {"id", "question", "retriever", "ms", "hits", "warnings"}
    assert set(searched.data["hits"][0]) == {"id", "kind", "document", "page", "text", "score"}


def test_a_bad_file_gives_status_1_and_the_rest_go_in(corpus, scratch_home, tmp_path, cli):
    paths = write(tmp_path, "good.md", annual_report()), write(tmp_path, "empty.pdf", "")
    result = cli("ingest", *paths, "--json", "--home", scratch_home)
    assert (result.returncode, result.data["added"]) == (1, ["good.md"])
    assert result.data["failed"] == [{"document": "empty.pdf", "error": "the file is empty"}]


def test_parse_and_an_empty_corpus_start_no_server(tmp_path, cli):
    parsed = cli("parse", write(tmp_path, "quill.md", annual_report()), "--json").data
    assert set(parsed["blocks"][-1]["cells"][0]) == CELL_FIELDS
    empty = cli("ask", "What was revenue?")
    assert (empty.returncode, empty.stdout) == (2, "")
    assert "ingest something first" in empty.stderr
    assert cli("db", "status", "--json").data["running"] is False
    assert not (tmp_path / ".tieout").exists()


def test_a_traceback_comes_only_with_debug(cli):
    assert "absent.pdf" in cli("parse", "absent.pdf").stderr
    assert "Traceback" in cli("parse", "absent.pdf", "--debug").stderr


def test_a_documents_text_is_not_read_as_markup(tmp_path, cli):
    shown = cli("parse", write(tmp_path, "odd.md", "[bold]x[/bold] [/] &#27;[31m :smile:")).stdout
    assert "[bold]x[/bold] [/]" in shown
    assert ":smile:" in shown
    assert "\x1b" not in shown


def test_an_error_holds_no_control_of_the_terminal(tmp_path, cli):
    refused = cli("eval", write(tmp_path, "q.jsonl", json.dumps({"\x1b[2Jquestion": "q"})))
    assert "there is no column" in refused.stderr
    assert "\x1b" not in refused.stderr


def test_output_that_nobody_reads_does_not_pass_for_success(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = ["parse", write(tmp_path, "quill.md", annual_report()), "--json"]
    with os.fdopen(writing) as closed:
        result = subprocess.run(
            [sys.executable, "-m", "tieout", *command], stdout=closed, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (1, b"")


def test_cypher_gives_a_list_of_rows_and_refuses_a_write(demo, demo_home, cli):
    count = "MATCH (d:Document) RETURN count(d) AS documents"
    assert cli("cypher", count, "--json", "--home", demo_home).data == [{"documents": 10}]
    assert cli("cypher", "CREATE (:Note)", "--home", demo_home).returncode == 2


def test_doctor_finds_a_working_installation_healthy(demo, demo_home, cli):
    result = cli("doctor", "--json", "--home", demo_home)
    assert result.returncode == 0
    assert {check["state"] for check in result.data["checks"]} == {"ok"}


def test_doctor_names_a_faulty_glossary_and_checkpoint(demo, demo_home, cli, tmp_path):
    (glossary := tmp_path / "glossary.toml").write_text("synonyms = 3")
    (checkpoint := tmp_path / "gnn.onnx").write_text("no model")
    env = {"TIEOUT_GLOSSARY": str(glossary), "TIEOUT_CHECKPOINT": str(checkpoint)}
    result = cli("doctor", "--json", "--home", demo_home, env=env)
    problems = {c["name"]: c["detail"] for c in result.data["checks"] if c["state"] == "problem"}
    assert (result.returncode, list(problems)) == (1, ["glossary", "gnn"])
    assert str(glossary) in problems["glossary"]
    assert str(checkpoint) in problems["gnn"]
