"""Whose document this is. An auditor or a subsidiary that it merely names is not the issuer."""

import re
from collections import Counter
from collections.abc import Sequence

from tieout.text.names import companies_named, legal_names, name_words
from tieout.text.periods import without_periods

REPORT_TITLE = re.compile(
    r"\b(?:report|results|accounts|statements|review|quarter|Q[1-4]|FY|rapport)|bericht|abschluss",
    re.I,
)

_COVER_LINES = 6
_MENTIONS_OF_PROOF = 3
_REGISTRANT = re.compile(r"\(?exact name of (?:the )?registrant", re.I)
_LISTED = re.compile(r"((?:[A-Z0-9][\w.,’'-]* (?:& )?){1,5})\((?:NYSE|NASDAQ|Nasdaq|LSE|TSX)\b")
_REPORT_WORDS = re.compile(
    r"\b(?:annual|interim|quarterly|consolidated|financial|report|results|accounts|statements?"
    r"|review|summary|highlights|earnings|release|income|balance sheet|and|form 10-[KQ]"
    r"|\w*bericht|\w*abschluss|rapport|annuel)\b|\(.*?\)",
    re.I,
)


def issuer_of(opening: Sequence[str], everything: str, file_name: str) -> str | None:
    listed = (name.strip() for name in _LISTED.findall("\n".join(opening)))
    if stated := _registrant(opening) or next(listed, None) or _on_cover(opening[:_COVER_LINES]):
        return stated
    names, titles = legal_names(everything), _titles(opening[:3])
    return (
        next((name for title in titles for name in companies_named(title, names)[0]), None)
        or next(iter(_titles(opening[:1]) or legal_names("\n".join(opening[:3]))), None)
        or next((title for title in titles if _is_name(title, everything)), None)
        or _often_named(names)
        or next(iter(companies_named(file_name.title(), names)[0]), None)
        or next(iter(titles), None)
    )


def _registrant(opening: Sequence[str]) -> str | None:
    for before, text in zip(["", *opening], opening, strict=False):
        if found := _REGISTRANT.search(text):
            name = text[: found.start()].strip() or before
            if 0 < len(name) < 80 and not re.search(r"\d{3}|commission", name, re.I):
                return name
    return None


def _on_cover(lines: Sequence[str]) -> str | None:
    """A legal name in a short line, unless it comes in the middle of a sentence."""
    for line in lines:
        for name in legal_names(line) if len(line) < 100 else []:
            if line.startswith(name) or not line.endswith("."):
                return name
    return None


def _titles(lines: Sequence[str]) -> list[str]:
    """What may be a name in a title such as "Fjord Marine: Annual Report 2024", or a slogan."""
    if not any(map(REPORT_TITLE.search, lines)):
        return []
    rests = (_REPORT_WORDS.sub(" ", without_periods(line)).split() for line in lines[:2])
    names = (words for words in rests if len(words) <= 5 and not any(w[0].islower() for w in words))
    return list(filter(None, (" ".join(words).strip(" :,|–—-") for words in names)))


def _is_name(title: str, everything: str) -> bool:
    """A slogan or a sheet's name is not the subject of sentences."""
    return bool(re.search(rf"{re.escape(title)}(?:['’]s)? [a-z]", everything))


def _often_named(names: Sequence[str]) -> str | None:
    counts = Counter(map(name_words, names))
    enough = max([_MENTIONS_OF_PROOF, *counts.values()])
    return next((name for name in names if counts[name_words(name)] >= enough), None)
