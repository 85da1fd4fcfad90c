"""The committed demo corpus is what its generator writes, and its questions point into it."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
CORPUS = EXAMPLES / "corpus"
GENERATOR = EXAMPLES / "make_corpus"
NAMES = sorted(path.name for path in CORPUS.iterdir())
QUESTIONS = [
    json.loads(line)
    for line in (EXAMPLES / "questions.jsonl").read_text(encoding="utf-8").splitlines()
]


def generate(generator, folder):
    command = [sys.executable, "-B", generator, folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def pages(path):
    if path.suffix == ".md":
        return [path.read_text(encoding="utf-8")]
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    result = generate(GENERATOR, folder)
    assert result.returncode == 0, result.stderr
    return folder


def test_the_corpus_holds_only_generated_documents(generated):
    assert sorted(path.name for path in generated.iterdir()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_text_is_current(name, generated):
    assert pages(CORPUS / name) == pages(generated / name), "run: python examples/make_corpus"


@pytest.mark.parametrize("name", NAMES)
def test_a_document_opens_by_saying_it_is_fictional(name):
    assert "fictional" in pages(CORPUS / name)[0][:300]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question["id"])
def test_the_answer_is_on_the_gold_pages(question):
    (name,) = question["documents"]
    text = pages(CORPUS / name)
    # A table prints the figure without its unit.
    printed = re.sub(r"^[$£]| (million|thousand)$", "", question["answer"])
    for page in question.get("pages", [1]):
        assert printed in text[page - 1]


@pytest.mark.parametrize(
    ("item", "message"), [("capex", "cash does not tie"), ("retained", "does not balance")]
)
def test_accounts_that_do_not_tie_are_refused(item, message, tmp_path):
    generator = shutil.copytree(GENERATOR, tmp_path / "make_corpus")
    inputs = generator / "inputs" / "halden.csv"
    rows = [line.split(",") for line in inputs.read_text(encoding="utf-8").splitlines()]
    row = next(row for row in rows if row[0] == item)
    row[1:] = [value and str(int(value) + 1) for value in row[1:]]
    inputs.write_text("\n".join(map(",".join, rows)), encoding="utf-8")

    result = generate(generator, tmp_path / "corpus")

    assert result.returncode != 0
    assert message in result.stderr
    assert not (tmp_path / "corpus").exists()
