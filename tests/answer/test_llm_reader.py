"""The scripted server plays a model that reads well, and one that invents."""

import json
import re

import pytest

from tests.support.llm import Reply, scripted_llm
from tests.support.reports import annual_report, write
from tieout import TieoutError

PROSE = """## Results

Revenue rose because of demand for packaging. We sold 1,450 tonnes of card. Orders are not refunded.
"""
CHANGE = "How did Quill Paper's revenue change from 2022 to 2023?"
LOOKUP = "What was Quill Paper's revenue in 2023?"
WHY = "Why did Quill Paper's revenue rise in 2023?"
SUBTRACT = [("subtract", "c1", "c2")]


def claim(text="Revenue was {result}.", cells=(), quote=None, steps=()):
    return {
        "cells": list(cells),
        "quotes": [{"paragraph": "p1", "words": quote}] if quote else [],
        "steps": [{"op": op, "inputs": list(inputs)} for op, *inputs in steps],
        "text": text,
    }


def saying(*claims, **more):
    return Reply(json.dumps({**more, "claims": list(claims)}))


@pytest.fixture
def ask(corpus, with_llm, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra=PROSE)))

    def run(question, *script, reader="single", **options):
        with scripted_llm(*script) as server:
            return with_llm(server).ask(question, reader=reader, **options), server.requests

    return run


def test_nothing_invented_is_verified(ask):
    cause = "demand for packaging"
    inventions = [
        (LOOKUP, claim(cells=["c99"]), "no cell named"),
        (LOOKUP, claim("Revenue was $1,300 million."), "cites nothing"),
        (LOOKUP, claim("Revenue was $1,300 million.", ["c1"]), "1,300"),
        (LOOKUP, claim(cells=["c2"]), "labels that the question names"),
        (LOOKUP, claim(cells=["c3"]), "labels that the question names"),
        (LOOKUP, claim(steps=[("add", "c1", "57")]), "57 is neither cited"),
        (LOOKUP, claim(steps=[("multiply", "12", "100")]), "cites nothing"),
        (LOOKUP, claim(steps=[("eval", "c1")]), "no operation"),
        (LOOKUP, claim("Revenue in 2021 was {result}.", ["c1"]), "2021"),
        (CHANGE, claim("It changed by {result}.", steps=[("add", "c1", "c2")]), "labels"),
        (CHANGE, claim("Revenue rose by $250 million.", steps=SUBTRACT), "250"),
        (CHANGE, claim("Revenue fell by {result}.", steps=SUBTRACT), "direction"),
        (CHANGE, claim("It was {result}.", ["c1", "c2"]), "no step makes one result"),
        (CHANGE, claim("It changed by $1,000 million.", ["c1", "c2"]), "has no steps"),
        (WHY, claim("Revenue rose by {result}.", steps=[("subtract", "c2", "c1")]), "other way"),
        (WHY, claim("Revenue rose by {result}.", steps=SUBTRACT), "quotes no cause"),
        (WHY, claim("Revenue rose on exports.", quote="strong exports"), "no paragraph says"),
        (WHY, claim("Revenue rose after a merger with Acme in Peru.", quote=cause), "says more"),
        ("How many tonnes of card were sold?", claim("{result}", quote="450"), "no paragraph"),
        ("What was Quill Paper's revenue in 2019?", claim(cells=["c1"]), "2019"),
        ("What was Quill Paper's rent in 2023?", claim("Rent: {result}", ["c1"]), "rent"),
        ("What was Tesla's revenue in 2023?", claim(cells=["c1"]), "Tesla"),
        ("Are orders refunded?", claim("Orders are refunded.", quote="Orders are"), "denie"),
    ]
    for number, (question, invented, fault) in enumerate(inventions):
        # Spaces keep each request out of the cache of replies.
        answer, requests = ask(question + " " * number, saying(invented), saying(invented))
        assert (answer.status, len(requests)) == ("unverified", 2), invented
        assert fault in answer.reason


def test_the_model_names_and_quotes_and_the_rest_is_ours(ask):
    text = "Revenue rose by {result} because of demand for packaging."
    reply = saying(claim(text, quote="because of  DEMAND for packaging", steps=SUBTRACT))
    answer, requests = ask(WHY, reply)
    assert (answer.status, answer.value, len(requests)) == ("verified", 200, 1)
    assert (answer.reader, answer.confidence) == ("scripted", None)
    assert answer.text == "Revenue rose by 200 million USD because of demand for packaging."
    assert (answer.citations[-1].start, answer.citations[-1].end) == (13, 44)


def test_a_fault_goes_back_once_and_what_still_fails_is_marked_claim_by_claim(ask):
    question = "What was Quill Paper's revenue in 2022 and 2023?"
    first = saying(claim(cells=["c77"]), claim(cells=["c88"]))
    answer, requests = ask(question, first, saying(claim(cells=["c2"]), claim(cells=["c88"])))
    assert [(c.status, c.value) for c in answer.claims] == [
        ("verified", 1000),
        ("unverified", None),
    ]
    assert answer.status == "unverified"
    assert "there is no cell named 'c77'" in requests[1]["messages"][1]["content"]


def test_the_set_ups_differ_in_their_calls(ask):
    right = claim("Revenue changed by {result}.", steps=SUBTRACT)
    family = Reply('{"family": "arithmetic"}')
    answer, requests = ask(
        CHANGE, family, saying(right, reasoning=""), reader="auto", few_shot=True
    )
    assert answer.status == "verified"
    assert re.search("needs arithmetic.*Freight", requests[1]["messages"][0]["content"], re.S)

    outline = Reply('{"family": "arithmetic", "steps": ["Take the row Revenue."]}')
    objecting = Reply('{"answers_the_question": false, "objection": "It is another year."}')
    script = outline, saying(right), objecting, saying(right)
    answer, requests = ask(CHANGE, *script, reader="planner")
    assert "Take the row Revenue." in requests[1]["messages"][1]["content"]
    assert (answer.status, "another year" in answer.reason) == ("unverified", True)


def test_a_model_that_finds_nothing_gives_no_answer(ask):
    answer, _ = ask("What was Quill Paper's rent in 2023?", saying())
    assert (answer.status, bool(answer.nearest)) == ("no_answer", True)


def test_a_reader_that_cannot_run_is_refused(demo):
    for options, cause in [
        ({"reader": "planner"}, "TIEOUT_LLM_MODEL"),
        ({"reader": "oracle"}, "no reader 'oracle'"),
        ({"few_shot": True}, "for an LLM"),
    ]:
        with pytest.raises(TieoutError, match=cause):
            demo.ask(LOOKUP, **options)
