"""Summaries that an LLM writes, less each statement that its sources do not bear out."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from tieout.domain.knowledge import Statement, Summary, chunks_beneath
from tieout.domain.layers import BY_LLM
from tieout.ingest.enrich.progress import Progress
from tieout.ingest.enrich.summaries.brief import Brief, Summarised
from tieout.ingest.enrich.summaries.extractive import ExtractiveSummariser
from tieout.ingest.enrich.summaries.support import is_borne_out, sources_of
from tieout.models.llm import Llm, NoReplyError, Prompts, Request
from tieout.models.llm.lists import at_most
from tieout.models.llm.numbered import NumberedList
from tieout.text.clean import tidy
from tieout.text.tokens import rough_tokens

REPORT_REPLY_TOKENS = 700
_CLUSTER_REPLY_TOKENS = 400
_MOST_INPUT_TOKENS = 8000
_LONGEST_TITLE = 120


class WrittenStatement(BaseModel):
    text: str
    sources: list[int] = at_most(5)


class ClusterSummary(BaseModel):
    statements: list[WrittenStatement] = at_most(3)


class CommunityReport(ClusterSummary):
    statements: list[WrittenStatement] = at_most(6)
    title: str
    rating: float


class LlmSummariser:
    """A brief that gets no usable reply gets an extractive summary, and is marked."""

    most_facts = 60

    def __init__(self, llm: Llm, prompts: Prompts, kind: str) -> None:
        self._llm, self._prompts = llm, prompts
        self._extractive = ExtractiveSummariser()
        self.name = f"{BY_LLM}{llm.model}/{prompts.digest(kind)}"

    def summarise(self, briefs: Sequence[Brief]) -> list[Summarised]:
        asked = self.worth_asking(briefs)
        progress = Progress("Summaries written by the LLM", len(asked))
        replies = self._llm.each(list(map(self.request, asked.values())), progress.step)
        written = {at: self._checked(asked[at], r) for at, r in zip(asked, replies, strict=True)}
        return [
            written.get(at) or Summarised(self._extractive.summary(b))
            for at, b in enumerate(briefs)
        ]

    def worth_asking(self, briefs: Sequence[Brief]) -> dict[int, Brief]:
        """By position, cut to the window. What is no longer than its summary may be is quoted."""
        long = ((at, brief) for at, brief in enumerate(briefs) if _tokens(brief) > brief.tokens)
        fitted = {at: self._fitted(brief) for at, brief in long}
        return {at: brief for at, brief in fitted.items() if len(brief.statements) > 1}

    def request(self, brief: Brief) -> Request[ClusterSummary]:
        lines = _listed(brief).lines
        messages = self._prompts.messages(brief.kind, "\n".join([brief.title, *lines]))
        if brief.kind == "community":
            return Request(messages, CommunityReport, REPORT_REPLY_TOKENS)
        sources = chunks_beneath(brief.statements)
        return Request(messages, ClusterSummary, _CLUSTER_REPLY_TOKENS, sources=sources)

    def _fitted(self, brief: Brief) -> Brief:
        """With as many whole statements as the model's window has room for."""
        room = min(_MOST_INPUT_TOKENS, self._llm.room(self.request(replace(brief, statements=()))))
        return replace(brief, statements=_listed(brief, room).items)

    def _checked(self, brief: Brief, reply: ClusterSummary | NoReplyError) -> Summarised:
        if isinstance(reply, NoReplyError):
            return Summarised(self._extractive.summary(brief), failure=str(reply))
        written = {tidy(statement.text): statement.sources for statement in reply.statements}
        # A weak model repeats the title.
        checked = (
            _sourced(t, numbers, brief) for t, numbers in written.items() if t not in brief.title
        )
        statements = tuple(filter(None, checked))
        dropped = len(written) - len(statements)
        if not statements:
            return Summarised(self._extractive.summary(brief), dropped)
        title, rating = brief.title, brief.rating
        if isinstance(reply, CommunityReport):
            proposed = tidy(reply.title)
            # In a title every word may have a capital, so none is taken for a name.
            is_sound = is_borne_out(proposed.lower(), statements, brief.title)
            title = proposed if is_sound and 0 < len(proposed) <= _LONGEST_TITLE else title
            rating = reply.rating if 0 <= reply.rating <= 10 else rating
        return Summarised(Summary(title, statements, rating, self.name), dropped)


def _tokens(brief: Brief) -> int:
    return sum(rough_tokens(statement.text) for statement in brief.statements)


def _listed(brief: Brief, room: float = math.inf) -> NumberedList[Statement]:
    listed = NumberedList[Statement](room)
    for statement in brief.statements:
        listed.add(statement, statement.text)
    return listed


def _sourced(text: str, numbers: Sequence[int], brief: Brief) -> Statement | None:
    given = brief.statements
    cited = [given[n - 1] for n in dict.fromkeys(numbers) if 1 <= n <= len(given)]
    sources = sources_of(text, cited, given, brief.title)
    quotes = tuple(dict.fromkeys(quote for source in sources for quote in source.sources))
    return Statement(text, quotes) if quotes else None
