"""Which texts repeat a document's words."""

import re
from collections import defaultdict
from collections.abc import Iterable

# Fewer words in a row than this are often shared by chance.
_RUN = 6
_WORD = re.compile(r"\w+")


def quoting(texts: Iterable[str], source: Iterable[str]) -> dict[str, float]:
    """The texts that repeat a run of words of the source, each with the share of its runs that do.

    The source is read once and not kept, so it may be large.
    """
    runs = {text: _runs(text) for text in texts}
    holders = defaultdict(list)
    for text, own in runs.items():
        for run in own:
            holders[run].append(text)
    shared: dict[str, int] = defaultdict(int)
    for passage in source:
        for run in _runs(passage):
            for text in holders.pop(run, ()):
                shared[text] += 1
    return {text: count / len(runs[text]) for text, count in shared.items()}


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text.casefold())
    return set(zip(*(words[start:] for start in range(_RUN)), strict=False))
