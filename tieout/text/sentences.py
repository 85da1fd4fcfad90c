"""Sentences, cut so that "1.20%" and "U.S. sales" stay whole."""

import re

_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!Inc\.|Ltd\.|Mio\.|Mrd\.|Tsd\.)(?<!No\.|Co\.|vs\.|Rs\.|Vj\.)"
    r"\s+(?=[A-Z(“•])"
)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _BREAK.split(text) if sentence]
