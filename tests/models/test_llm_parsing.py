import json
from decimal import Decimal
from itertools import product
from typing import Literal

import pytest
from pydantic import BaseModel

from tieout.models.llm import NoReplyError, Request
from tieout.models.llm.parsing import parse
from tieout.text.tokens import rough_tokens


class Fact(BaseModel):
    title: str
    value: str | None = None


class Facts(BaseModel):
    facts: list[Fact] = []


FEE = '{"facts": [{"title": "Fee", "value": null}]}'


@pytest.mark.parametrize(
    "reply",
    [
        FEE,
        f"Here's what I found [1] in {{the text}}:\n```json\n{FEE}\n```\nThat's all.",
        f'<think>Perhaps {{"facts": []}}? Or {{"facts</think>{FEE}',
        f'The template opened my thoughts: {{"facts": []}}</think>\n{FEE}',
        f'The schema is {{"type": "object"}}, so: {FEE}',
        f"{FEE}\n{FEE}",
        '{"facts": [{"title": "Fee",},],}',
        "{'facts': [{'title': 'Fee', 'value': None}]}",
        '{facts: [ // the only one\n {title: "Fee" /* sic */}]}',
        '[{"title": "Fee"}]',
    ],
)
def test_wrapping_and_slips_of_notation_do_not_matter(reply):
    assert parse(reply, Facts) == Facts(facts=[Fact(title="Fee")])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1.20", "1.20"),
        ("-0", "-0"),
        ("1e3", "1e3"),
        ("12345678901234567890.10", "12345678901234567890.10"),
        ('"two\nlines"', "two\nlines"),
        (r'"\$5, Moody\'s"', r"\$5, Moody's"),
        ("'the \"Company\"'", 'the "Company"'),
        ('"a, } // </think> None"', "a, } // </think> None"),
        (r'"half \ud83d"', "half \ufffd"),
    ],
)
def test_a_text_keeps_what_was_written(written, meant):
    assert parse(f'{{"title": {written}}}', Fact).title == meant


@pytest.mark.parametrize("escaped", [False, True])
def test_mending_never_changes_valid_json(escaped):
    for text in map("".join, product("\\\"'/u,}\n😀", repeat=3)):
        assert parse(json.dumps({"title": text}, ensure_ascii=escaped), Fact).title == text


def test_numbers_take_the_type_of_their_field():
    class Rated(BaseModel):
        rate: Decimal
        score: float
        count: int
        year: str

    class Graded(BaseModel):
        grade: Literal[1, 2]

    rated = parse('{"rate": 1.20, "score": 0.5, "count": 3, "year": 2024}', Rated)
    assert (str(rated.rate), rated.score, rated.count, rated.year) == ("1.20", 0.5, 3, "2024")
    assert parse('{"grade": 2}', Graded).grade == 2


def test_no_part_of_a_cut_off_reply_passes_for_the_whole():
    whole = '{"facts": [{"title": "a}]}"}, {"title": "b", "facts": []}]}'
    for end in range(len(whole)):
        with pytest.raises(NoReplyError):
            parse(whole[:end], Facts)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I cannot help with that.", "no JSON"),
        (f"<think>It could be {FEE}", "thinking"),
        ('{"triples": [{"title": "Fee"}]}', "none of the keys facts"),
        ("{}", "none of the keys facts"),
        ('{"facts": [{"value": "1"}]}', "facts.0.title: Field required"),
        (f'{FEE} or {{"facts": []}}', "several"),
        ('{"facts": [{"title": 1 200}]}', "not valid JSON"),
        ('{"facts": [{"title": 1,200}]}', "not valid JSON"),
        ('{"facts": [{"title": 1. 20}]}', "not valid JSON"),
        ('{"facts": [{"title": - 5}]}', "not valid JSON"),
        ('{"facts": [{"title": NaN}]}', "not valid JSON"),
        pytest.param("[" * 20_000 + "]" * 20_000, "not valid JSON", id="deep"),
    ],
)
def test_what_would_need_a_guess_is_a_fault(reply, fault):
    with pytest.raises(NoReplyError, match=fault):
        parse(reply, Facts)


def test_the_schema_is_strict_at_every_depth():
    schema = Request([], Facts, 1).schema
    fact = schema["$defs"]["Fact"]
    assert (schema["required"], fact["required"]) == (["facts"], ["title", "value"])
    assert schema["additionalProperties"] is fact["additionalProperties"] is False
    assert "default" not in json.dumps(schema)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("", 0, 0),
        ("The company reported higher revenue in the second half of the year.", 13, 20),
        ("1,234,567.89", 12, 14),
        ("营业收入同比增长", 12, 24),
    ],
)
def test_rough_tokens_are_not_too_few_or_far_too_many(text, least, most):
    assert least <= rough_tokens(text) <= most
