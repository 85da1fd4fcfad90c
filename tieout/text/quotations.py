"""Which texts repeat a document's words."""

import re
from collections import defaultdict
from collections.abc import Iterable

# Fewer words in a row than this are often shared by chance.
_RUN = 6
_WORD = re.compile(r"\w+")


def quoting(texts: Iterable[str], source: Iterable[str]) -> dict[str, float]:
    """The texts that repeat a run of words of the source, each with the share of its runs that do.

    A text that is shorter than a run must stand there whole. The source is read once and not
    kept, so it may be large.
    """
    runs = {text: _runs(own, min(_RUN, len(own))) for text in texts if (own := words_in(text))}
    holders = defaultdict(list)
    for text, own_runs in runs.items():
        for run in own_runs:
            holders[run].append(text)
    lengths = set(map(len, holders))
    shared: dict[str, int] = defaultdict(int)
    for passage in map(words_in, source):
        for run in (run for length in lengths for run in _runs(passage, length)):
            for text in holders.pop(run, ()):
                shared[text] += 1
    return {text: count / len(runs[text]) for text, count in shared.items()}


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(words: list[str], length: int) -> set[tuple[str, ...]]:
    return set(zip(*(words[start:] for start in range(length)), strict=False))
