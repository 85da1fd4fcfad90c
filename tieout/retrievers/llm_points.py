"""The map step of global search by an LLM, which scores statements and writes none."""

import logging
import random
from collections.abc import Sequence

from pydantic import BaseModel

from tieout.domain.knowledge import Statement
from tieout.graph.layer_search import StoredReport
from tieout.models.llm import Llm, NoReplyError, Prompts, Request
from tieout.models.llm.lists import at_most
from tieout.models.llm.numbered import NumberedList

log = logging.getLogger(__name__)

_BATCH_TOKENS = 12_000
_REPLY_TOKENS = 500
_SEED = 86

Batch = NumberedList[tuple[StoredReport, Statement]]


class ScoredPoint(BaseModel):
    statement: int
    score: float


class Points(BaseModel):
    points: list[ScoredPoint] = at_most(20)


def points_by_llm(
    question: str, reports: Sequence[StoredReport], llm: Llm, prompts: Prompts, warnings: list[str]
) -> list[tuple[StoredReport, Statement, float]] | None:
    """Scored from 0 to 1, or None if every batch failed. What was not read is in the `warnings`."""
    room = min(_BATCH_TOKENS, llm.room(_request(question, Batch(), prompts)))
    batches = _batches(random.Random(_SEED).sample(reports, len(reports)), room)
    sent = sum(len(batch.items) for batch in batches)
    if left_out := sum(len(report.statements) for report in reports) - sent:
        warnings.append(f"{left_out:,} statements did not fit the LLM's window")
    log.info("The LLM reads %s reports in %s batches", f"{len(reports):,}", f"{len(batches):,}")
    replies = llm.each([_request(question, batch, prompts) for batch in batches])
    if failures := [reply for reply in replies if isinstance(reply, NoReplyError)]:
        warnings.append(
            f"the LLM failed on {len(failures)} of {len(batches)} batches: {failures[0]}"
        )
    if len(failures) == len(batches):
        return None
    return [
        (*batch.items[point.statement - 1], min(point.score, 100) / 100)
        for batch, reply in zip(batches, replies, strict=True)
        if isinstance(reply, Points)
        for point in reply.points
        if 1 <= point.statement <= len(batch.items) and point.score > 0
    ]


def _batches(reports: Sequence[StoredReport], room: int) -> list[Batch]:
    """A statement that would not fit even an empty batch is left out."""
    batches = [Batch(room)]
    for report in reports:
        for statement in report.statements:
            last, item = batches[-1], (report, statement)
            has_title = last.items and last.items[-1][0] is report
            if last.add(item, statement.text, None if has_title else report.title):
                continue
            if (batch := Batch(room)).add(item, statement.text, report.title):
                batches.append(batch)
    return [batch for batch in batches if batch.items]


def _request(question: str, batch: Batch, prompts: Prompts) -> Request[Points]:
    data = "\n".join([*batch.lines, f"\nQuestion: {question}"]).strip()
    return Request(prompts.messages("points", data), Points, _REPLY_TOKENS)
