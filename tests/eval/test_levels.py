"""The model is scripted, so these show what is kept and dropped, and nothing of quality."""

import json
import re

import pytest

from tests.support.llm import scripted_llm
from tests.support.reports import write
from tieout import Experiment, generate

FACTS = {
    "Quill Paper Inc.": (
        "The mills produced 4,200 tonnes.",
        "Freight for the mills cost $31 million.",
    ),
    "Heron Rail Inc.": (
        "The trains carried 8,100 tonnes.",
        "Fuel for the trains cost $12 million.",
    ),
    "Tern Ferries Inc.": ("The ships moved 5,300 tonnes.", "Repairs of the ships cost $7 million."),
}
QUILL = "quill.md"


def report(company, output, costs):
    opening = "A fictional annual report for the fiscal year ended December 31, 2023."
    return f"# {company}\n\n{opening}\n\n## Output\n\n{output}\n\n## Costs\n\n{costs}\n"


def writing(question, answer, *calculation, sources=(1,)):
    fields = {"sources": sources, "question": question, "calculation": calculation}
    return json.dumps(fields | {"answer": answer})


@pytest.fixture
def generated(with_llm, corpus, tmp_path):
    for company, facts in FACTS.items():
        name = f"{company.split()[0].lower()}.md"
        corpus.ingest(write(tmp_path, name, report(company, *facts)))

    def generating(level, *script, count=1, objection="", **terms):
        requests = []

        def reply(request):
            if "objection" in request["response_format"]["json_schema"]["schema"]["properties"]:
                return json.dumps({"answers_the_question": not objection, "objection": objection})
            requests.append(request)
            step = script[min(len(requests), len(script)) - 1]
            return step(request) if callable(step) else step

        with scripted_llm(reply) as server:
            return generate(with_llm(server), count, levels=[level], **terms), requests

    return generating


def shown(request):
    return re.findall(r"^\[\d+\] (.*)", request["messages"][-1]["content"], re.M)


def quoting(*wanted):
    """Answers with the first excerpt shown that has each of some words."""

    def reply(request):
        found = (next(text for text in shown(request) if word in text) for word in wanted)
        return writing("What can be said of these activities?", " ".join(found))

    return reply


def test_a_kept_question_names_its_report_and_has_its_quote_as_gold(generated, corpus):
    result, _ = generated("L0", quoting(" "), documents=[QUILL])
    (question,) = result.dataset.questions
    assert question.text == "Quill Paper Inc. FY2023: What can be said of these activities?"
    assert [quote.text for quote in question.quotes] == [question.answer]
    assert (question.level, question.origin) == ("L0", "FinDoc-RAG levels, scripted")
    assert not Experiment(corpus, result.dataset, {"k": "keyword"}).run().notes[1:]


@pytest.mark.parametrize(
    ("reply", "stage"),
    [
        ("not JSON", "reply"),
        (writing("What does this document say of freight?", "It cost $31 million."), "question"),
        (writing("What did freight cost the mills?", "It cost $32 million."), "answer"),
        (writing("What did freight cost the mills?", "It cost $31 billion."), "answer"),
        (writing("Did freight cost $31 million?", "Freight cost $31 million."), "answer"),
        (writing("What did freight cost the mills?", "It cost {result}."), "answer"),
        (writing("What did freight cost the mills?", "It cost $31 million."), "constraints"),
    ],
)
def test_a_draft_is_dropped_at_its_stage(generated, reply, stage):
    result, _ = generated("L2", reply, documents=[QUILL])
    assert [dropped.stage for dropped in result.dropped] == [stage]
    assert result.funnel["L2"][stage] == result.funnel["all"]["drafted"] == 1


def test_arithmetic_is_ours_and_its_operands_are_the_gold(generated):
    step = {"op": "divide", "first": "$31 million", "second": "4,200"}
    reply = writing("What did freight cost for each tonne produced?", "It cost {result}.", step)
    result, _ = generated("L2", reply, documents=[QUILL])
    (question,) = result.dataset.questions
    assert float(question.figure.value) * (question.figure.scale or 1) == pytest.approx(7381, abs=1)
    assert [quote.text for quote in question.quotes] == ["$31 million", "4,200"]


@pytest.mark.parametrize("level", ["L7", "L8"])
def test_synthesis_must_rest_on_enough_documents(generated, level):
    everyone, two = quoting("mills", "trains", "ships"), quoting("mills", "trains")
    result, _ = generated(level, everyone, two, count=2)
    assert [len(question.documents) for question in result.dataset.questions] == [3]
    assert [each.reason for each in result.dropped] == [
        f"{level} needs 3 documents, and its answer rests on 2"
    ]


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        (
            "What did Quill Paper make?",
            "It carried 8,100 tonnes on trains.",
            "not about the compan",
        ),
        (
            "What did Quill Paper and Heron Rail carry?",
            "Quill Paper carried 8,100 tonnes. Heron Rail produced 4,200 tonnes.",
            "8,100 is of another company",
        ),
    ],
)
def test_a_figure_may_not_be_given_to_another_company(generated, question, answer, reason):
    result, _ = generated("L8", writing(question, answer))
    assert reason in result.dropped[0].reason


def test_the_models_review_can_drop_a_draft(generated):
    result, _ = generated("L0", quoting(" "), objection="It is a segment's.")
    assert [dropped.stage for dropped in result.dropped] == ["verifier"]


def test_personas_take_turns_and_a_repeat_is_dropped(generated):
    people = ["a baker", "a pilot"]
    result, requests = generated("L4", quoting(" "), count=2, personas=people, documents=[QUILL])
    asking = [re.search("Asked by: (.*)", each["messages"][-1]["content"]) for each in requests]
    assert [found[1] for found in asking] == people
    assert [dropped.stage for dropped in result.dropped] == ["duplicate"]


def test_a_level_without_material_is_named_and_costs_nothing(generated):
    result, requests = generated("L1", "{}")
    assert result.notes == ("There is no L1, as no document has 5,000 words.",) and not requests


def test_a_spent_budget_keeps_what_was_paid_for(generated):
    result, requests = generated("L0", quoting(" "), count=3, max_calls=4)
    assert len(requests) == result.funnel["all"]["drafted"] == 2
    assert result.stopped == "the budget of 4 LLM calls is spent"
