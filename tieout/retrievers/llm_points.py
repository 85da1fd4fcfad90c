"""The map step of global search by an LLM, which scores statements and writes none."""

import logging
import random
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from tieout.domain.knowledge import Statement
from tieout.graph.layer_search import StoredReport
from tieout.models.llm import Llm, NoReplyError, Prompts, Request
from tieout.models.llm.lists import at_most
from tieout.text.tokens import rough_tokens

log = logging.getLogger(__name__)

_BATCH_TOKENS = 12_000
_REPLY_TOKENS = 500
_TOKENS_OF_NUMBERING = 8
_SEED = 86

Batch = list[tuple[StoredReport, Statement]]


class ScoredPoint(BaseModel):
    statement: int
    score: float


class Points(BaseModel):
    points: list[ScoredPoint] = at_most(20)


def points_by_llm(
    question: str, reports: Sequence[StoredReport], llm: Llm, prompts: Prompts, warnings: list[str]
) -> list[tuple[StoredReport, Statement, float]] | None:
    """Scored from 0 to 1, or None if every batch failed. What was not read is in the `warnings`."""
    room = min(_BATCH_TOKENS, llm.room(_request(question, [], prompts)))
    batches = list(_batches(random.Random(_SEED).sample(reports, len(reports)), room))
    if left_out := sum(len(report.statements) for report in reports) - sum(map(len, batches)):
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
        (*batch[point.statement - 1], min(point.score, 100) / 100)
        for batch, reply in zip(batches, replies, strict=True)
        if isinstance(reply, Points)
        for point in reply.points
        if 1 <= point.statement <= len(batch) and point.score > 0
    ]


def _batches(reports: Sequence[StoredReport], room: int) -> Iterator[Batch]:
    batch: Batch = []
    left = room
    for report in reports:
        title = rough_tokens(f"\n{report.title}\n")
        for statement in report.statements:
            size = rough_tokens(statement.text) + _TOKENS_OF_NUMBERING
            if title + size > room:
                continue
            if title + size > left:
                yield batch
                batch, left = [], room
            left -= size if batch and batch[-1][0] is report else title + size
            batch.append((report, statement))
    if batch:
        yield batch


def _request(question: str, batch: Batch, prompts: Prompts) -> Request[Points]:
    lines, last = [], None
    for number, (report, statement) in enumerate(batch, start=1):
        lines += [f"\n{report.title}"] * (report is not last) + [f"[{number}] {statement.text}"]
        last = report
    data = "\n".join([*lines, f"\nQuestion: {question}"]).strip()
    return Request(prompts.messages("points", data), Points, _REPLY_TOKENS)
