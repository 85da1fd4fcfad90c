"""The model is scripted, so these show what is kept and dropped, and nothing of quality."""

import json

import pytest

from tests.support.experiments import QUILL, two_reports
from tests.support.llm import scripted_llm
from tieout import generate

LOOKUP = "What was Quill Paper's revenue in 2023?"
CHANGE = "By how much did revenue change from 2022 to 2023?"
WHY = "Why did Quill Paper's revenue rise in 2023?"
SUBTRACT = [{"op": "subtract", "inputs": ["c1", "c2"]}]
CAUSE = [{"paragraph": "p1", "words": "because a second mill opened in Norway"}]


def claim(text, cells, steps=(), quotes=()):
    return [{"cells": cells, "quotes": quotes, "steps": steps, "text": text}]


def model(plan, claims, objection=""):
    def reply(request):
        shape = request["response_format"]["json_schema"]["schema"]["properties"]
        if "lookup" in shape:
            intents = {
                f: [{"row": "Revenue", "question": q} for q in plan.get(f, [])] for f in shape
            }
            return json.dumps(intents)
        if "objection" in shape:
            return json.dumps({"answers_the_question": not objection, "objection": objection})
        asked = next(q for q in claims if q in request["messages"][-1]["content"])
        return json.dumps({"reasoning": "", "claims": claims[asked]})

    return reply


@pytest.fixture
def generated(with_llm, corpus, tmp_path):
    two_reports(corpus, tmp_path)

    def generating(reply):
        with scripted_llm(reply) as server:
            result = generate(with_llm(server), 4, focus=["mills"], documents=[QUILL])
        assert "Focus points: mills" in server.requests[0]["messages"][-1]["content"]
        return result

    return generating


def test_all_three_families_are_planned_generated_and_verified(generated):
    claims = {
        LOOKUP: claim("Revenue in 2023 was {result}.", ["c1"]),
        CHANGE: claim("Revenue changed by {result}.", ["c1", "c2"], SUBTRACT),
        WHY: claim(
            f"Revenue rose by {{result}} {CAUSE[0]['words']}.", ["c1", "c2"], SUBTRACT, CAUSE
        ),
    }
    result = generated(
        model({"lookup": [LOOKUP], "arithmetic": [CHANGE], "insight": [WHY]}, claims)
    )
    assert not result.dropped
    lookup, change, why = result.dataset.questions
    assert (lookup.text, lookup.figure.value, lookup.cells[0].text) == (LOOKUP, 1200, "$1,200")
    assert (change.text, change.working) == (
        f"Quill Paper Inc.: {CHANGE}",
        ("$1,200 − $1,000 = 200",),
    )
    assert why.claims == (
        "Revenue rose by 200 million USD because a second mill opened in Norway.",
    )
    assert why.quotes[0].text == CAUSE[0]["words"] and lookup.pack == why.pack


@pytest.mark.parametrize(
    ("family", "question", "claims", "objection", "stage"),
    [
        ("lookup", "What does c1 say in the table?", [], "", "question"),
        ("lookup", "What were Quill Paper's assets in 2023?", [], "", "question"),
        ("lookup", LOOKUP, [], "", "answer"),
        ("lookup", LOOKUP, claim("Revenue in 2023 was {result}.", ["c2"]), "", "verifier"),
        ("lookup", LOOKUP, claim("Revenue in 2023 was {result}.", ["c1"]), "It is off", "verifier"),
        ("arithmetic", LOOKUP, claim("Revenue in 2023 was {result}.", ["c1"]), "", "constraints"),
    ],
)
def test_a_draft_is_dropped_at_its_stage(generated, family, question, claims, objection, stage):
    result = generated(model({family: [question]}, {question: claims}, objection))
    assert not result.dataset.questions
    assert [(dropped.level, dropped.stage) for dropped in result.dropped] == [(family, stage)]
