from dataclasses import replace
from decimal import Decimal

import pytest

from tieout.answer.lines.question import interpret
from tieout.answer.program import ProgramError, Quantity, run
from tieout.answer.verifier import program_for, verify
from tieout.domain.answer import Step
from tieout.domain.evidence import Plan

((REQUEST,),) = interpret(
    "How did Halden's revenue change from 2023 to 2024?", ["Halden Robotics Inc."]
)


@pytest.fixture(scope="module")
def cell(demo):
    def find(year, label="Revenue", document="halden-robotics-2024.pdf"):
        query = """MATCH (c:Cell {document: $document, row_label: $label, fiscal_year: $year})
                   RETURN c.id AS id"""
        return demo.cypher(query, document=document, label=label, year=year)[0]["id"]

    return find


def check(demo, ids, **changes):
    plan = replace(Plan(tuple(ids), program_for(REQUEST, ids)), **changes)
    return verify(demo._store, [(REQUEST, plan)])[0]


def test_a_sound_plan_is_recomputed_from_the_graph(demo, cell):
    claim = check(demo, [cell(2023), cell(2024)], value=Decimal(499))
    assert (claim.status, claim.value, claim.program[0].result) == ("verified", 499, 499)


def test_each_way_to_be_wrong_is_caught(demo, cell):
    sound = [cell(2023), cell(2024)]
    marlowe = [cell(year, document="marlowe-foods-2024.md") for year in (2023, 2024)]
    claims = {
        "not in the corpus": check(demo, [cell(2023), "invented"]),
        "not the period": check(demo, [cell(2022), cell(2024)]),
        "not the item": check(demo, [cell(2023), cell(2024, "Net income")]),
        "not a report of": check(demo, marlowe),
        "cannot rest on 1": check(demo, sound[:1]),
        "differs from the recomputed": check(demo, sound, value=Decimal(500)),
        "not what the question asks": check(
            demo, sound, program=(Step("subtract", tuple(sound), "x"),)
        ),
    }
    assert {why: (c.status, why in c.reason) for why, c in claims.items()} == dict.fromkeys(
        claims, ("unverified", True)
    )


def test_scales_are_reconciled_and_currencies_are_not():
    step = [Step("subtract", ("a", "b"), "change")]
    billions = Quantity(Decimal("1.6"), "USD", 10**9)
    result, _ = run(step, {"a": billions, "b": Quantity(Decimal(1577), "USD", 10**6)})
    assert result == Quantity(Decimal(23), "USD", 10**6)
    with pytest.raises(ProgramError, match="USD and EUR"):
        run(step, {"a": billions, "b": replace(billions, unit="EUR")})
