import json

import pytest

from tests.support.reports import annual_report, write
from tieout import Experiment, datasets, generate
from tieout.domain.errors import InputError, NotBuiltError


def test_templated_questions_are_labelled_and_the_oracle_answers_them(demo):
    generated = generate(demo, 18)
    kept = {level: counts["kept"] for level, counts in generated.funnel.items()}
    assert kept == {"arithmetic": 6, "cross-report": 6, "lookup": 6, "all": 18}
    report = Experiment(demo, generated.dataset, {}, oracle=True, bertscore=None).run()
    assert report.systems["oracle"]["correct"] == report.systems["oracle"]["citation_recall"] == 1
    assert report.notes == ("Generated questions: templated.",)
    for question in generated.dataset.questions:
        printing = [{c.document for c in (cell, *cell.also)} for cell in question.cells]
        assert bool(set.intersection(*printing)) == (question.level != "cross-report")


def test_the_seed_decides(demo):
    first, again, other = (generate(demo, 6, seed=seed).dataset for seed in (1, 1, 2))
    assert first == again != other


def test_nothing_is_asked_about_a_restated_negative_or_vague_line(corpus, tmp_path):
    def report(year, revenue):
        rows = {"Revenue": revenue, "Cost of sales": ("(70)", "(60)"), "Other": ("5", "5")}
        return write(tmp_path, f"{year}.md", annual_report(year=year, rows=rows))

    corpus.ingest(report(2022, ("$1,000", "$800")), report(2023, ("$1,200", "$990")))
    with pytest.raises(NotBuiltError, match="tieout build"):
        generate(corpus)
    corpus.build(only=["metrics"])
    generated = generate(corpus)
    questions = generated.dataset.questions
    assert {cell.text for q in questions for cell in q.cells} == {"$800", "$1,200"}
    (across,) = (question for question in questions if question.level == "cross-report")
    assert across.answer in ("400 million USD", "50%", "1,000 million USD")
    assert generated.notes == ("The corpus's metrics give only 3 templated questions.",)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"methods": ["packs"]}, "needs a model"),
        ({"levels": ["L2"]}, "needs a model"),
        ({"levels": ["L9"]}, "no level 'L9'"),
        ({"methods": ["magic"]}, "no method 'magic'"),
        ({"documents": ["none.pdf"]}, r"none\.pdf"),
        ({"methods": ["templates"], "focus": ["debt"]}, "are for the method packs"),
        ({"count": 0}, "1 or more"),
    ],
)
def test_what_cannot_be_generated_is_refused(demo, terms, message):
    with pytest.raises(InputError, match=message):
        generate(demo, **terms)


def test_the_command_writes_a_new_file(demo, demo_home, cli, tmp_path):
    result = cli("generate", "-n", 5, "--home", demo_home, "--json")
    assert result.data["funnel"]["all"]["kept"] == 5
    file = tmp_path / "generated.jsonl"
    assert json.loads(file.read_text().splitlines()[0])["origin"] == "templated"
    assert datasets.load(file).questions == generate(demo, 5).dataset.questions
    assert "exists already" in cli("generate", "--home", demo_home).stderr


def test_a_label_in_quotes_is_answered_without_them(demo):
    for asking in ("What was “Finance income”", "What was the average of “Finance income”"):
        answer = demo.ask(f"{asking} at Marlowe Foods for FY2022 and FY2024?")
        assert answer.status == "verified" and "“" not in answer.text


def test_a_question_for_a_figure_is_not_answered_with_a_passage(demo):
    question = "What figure does Halden give for machine vision acquisitions at the end of FY2023?"
    assert demo.ask(question).status == "no_answer"
