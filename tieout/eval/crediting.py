"""What each hit stands for. A summary, entity or triple stands only for chunks that it quotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.search import Hit
from tieout.eval.locating import Locator, body_of
from tieout.eval.metrics.figures import numbers_in
from tieout.graph.chunks import Chunks

_SHORTEST_QUOTE, _RUN_OF_WORDS = 4, 8
_YEAR = re.compile(r"(?:19|20)\d\d")


class Creditor:
    def __init__(self, chunks: Chunks, locator: Locator) -> None:
        self._chunks, self._locator = chunks, locator
        self._quoted: dict[tuple[str, str], list[Hit]] = {}
        self._strangers: set[str] = set()

    def as_stored(self, hits: Sequence[Hit]) -> list[Hit]:
        """The reader gets a chunk whole, so a snippet of it costs as much."""
        ids = {hit.id for hit in hits if hit.kind == "chunk"}
        texts = self._chunks.texts(ids)
        self._strangers |= ids - texts.keys()
        return [replace(hit, text=texts.get(hit.id, hit.text)) for hit in hits]

    def chunks_of(self, hits: Sequence[Hit]) -> list[list[Hit]]:
        if new := [h for h in hits if h.kind != "chunk" and (h.id, h.text) not in self._quoted]:
            for hit, sources in zip(new, self._chunks.behind(new), strict=True):
                self._quoted[hit.id, hit.text] = [c for c in sources if quotes(hit.text, c)]
        return list(map(self._of_a_hit, hits))

    def _of_a_hit(self, hit: Hit) -> list[Hit]:
        if hit.kind != "chunk":
            return self._quoted[hit.id, hit.text]
        if hit.id not in self._strangers:
            return [hit]
        # It is from an index of the retriever's own, and stands for what it quotes of its page.
        on_its_page = self._locator.chunks_on(hit.document or "", hit.page)
        return [chunk for chunk in on_its_page if quotes(hit.text, chunk)] or [hit]


def quotes(text: str, chunk: Hit) -> bool:
    """Some line has a run of the chunk's words, or figures that are all the chunk's."""
    body = body_of(chunk)
    lines = text.splitlines()
    if any(_has_a_run(line.split(), body) for line in lines):
        return True
    printed = numbers_in(body)
    figures = ({n for n in numbers_in(line) if not _YEAR.fullmatch(n)} for line in lines)
    return any(own <= printed and any(len(number) > 2 for number in own) for own in figures)


def _has_a_run(words: Sequence[str], body: str) -> bool:
    starts = range(max(1, len(words) - _RUN_OF_WORDS + 1))
    runs = (" ".join(words[start : start + _RUN_OF_WORDS]) for start in starts)
    return len(words) >= _SHORTEST_QUOTE and any(run in body for run in runs)
