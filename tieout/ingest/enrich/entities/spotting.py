"""The names in a sentence: runs of capitals, and the phrases that the document has taught us."""

import re
from typing import NamedTuple

from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.resolution import LINE_ITEM, PRONOUNS
from tieout.ingest.enrich.entities.runs import Runs
from tieout.ingest.enrich.entities.verbs import is_finite
from tieout.ingest.enrich.entities.worded import Worded, is_capitalised, lower_words
from tieout.ingest.enrich.entities.words import GRAMMAR, listed
from tieout.text.names import LEGAL_SUFFIX

_TICKER = re.compile(
    r"(?:\b(?:NYSE(?: Arca| American)?|NASDAQ|Nasdaq|LSE|TSX|ASX|XETRA)(?:: ?| [“\"])"
    r"|\b(?i:symbol|ticker)(?: is|:)? [“\"]?)([A-Z][A-Z0-9]{0,4}(?:\.[A-Z])?)\b"
)
_ISIN = re.compile(r"\b[A-Z]{2}(?=\w*\d\w*\d)[A-Z0-9]{9}\d\b")
_QUOTED = re.compile(r"(?<![\w.,])[“\"]([A-ZÀ-Þ][^“”\"]{2,70}?)[,.]?[”\"]")
_ADJECTIVE_ENDING = re.compile(r"(?:-[a-z]+)*-(?:[a-z]{2,}ed|born|led|made|held|built|specific)$")
_RATING = re.compile(r"(?:A{1,3}|B{1,3}|C{1,3})[-+−–](?!\w)")
_LINKS = listed("links")


class Spot(NamedTuple):
    start: int
    end: int
    mention: Mention


class Spotter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._runs = lexicon, Runs(lexicon)
        known = dict.fromkeys(lexicon.long_forms, "name")
        known |= dict.fromkeys(lexicon.line_items.values(), LINE_ITEM)
        known |= dict.fromkeys(map(short_title, lexicon.titles.values()), "title")
        self._phrases = {lower_words(name): kind for name, kind in known.items() if name}
        self._longest = {words[0]: len(words) for words in sorted(self._phrases, key=len) if words}

    def spots(self, text: str) -> list[Spot]:
        """From left to right, the longest name at each place."""
        sentence, marked = Worded(text), self._marked(text)
        is_shouting = _is_a_headline(sentence.words)
        spots: list[Spot] = []
        end = 0
        for at, word in enumerate(sentence.found):
            is_plain = word[0].islower() and word[0] not in self._longest and word[0] != "we"
            if is_plain or word.start() < end:
                continue
            if word.start() in marked:
                spots.append(marked[word.start()])
                end = spots[-1].end
                continue
            length, kind = self._longest_at(sentence, at, is_shouting)
            if any(later.start() in marked for later in sentence.found[at : at + length]):
                continue
            if kind:
                spots.append(_spot(sentence, at, length, kind))
            if length:
                end = max(sentence.found[at + length - 1].end(), spots[-1].end if kind else 0)
        return spots

    def _marked(self, text: str) -> dict[int, Spot]:
        """Identifiers, and outside reports the titles in quotation marks, by where they start."""
        found = [(match.span(1), "security") for match in _TICKER.finditer(text)]
        found += [(match.span(), "security") for match in _ISIN.finditer(text)]
        if not self._lexicon.is_report:
            found += [(m.span(1), "name") for m in _QUOTED.finditer(text) if _is_a_title(m[1])]
        return {a: Spot(a, b, Mention(text[a:b], kind)) for (a, b), kind in reversed(found)}

    def _longest_at(self, sentence: Worded, at: int, is_shouting: bool) -> tuple[int, str]:
        """So many words go together here. They have no kind if they are no name."""
        length, kind = self._known(sentence, at)
        run = 0 if is_shouting else self._runs.length(sentence, at)
        is_proper = run == length and kind == LINE_ITEM and self._runs.is_proper(sentence.word(at))
        if run > length or is_proper:
            return run, "name" if self._runs.is_name(sentence, at, run) else ""
        return length, kind

    def _known(self, sentence: Worded, at: int) -> tuple[int, str]:
        words, first = sentence.words, sentence.words[at].lower()
        if first == "we" or (at == 0 and first in PRONOUNS and not self._lexicon.is_report):
            return (0, "") if first in ("his", "her", "its", "their") else (1, "pronoun")
        for length in range(min(self._longest.get(first, 0), len(words) - at), 0, -1):
            kind = self._phrases.get(tuple(word.lower() for word in words[at : at + length]))
            if kind and self._is_meant(sentence, at, length, kind):
                return length, kind
        return 0, ""

    def _is_meant(self, sentence: Worded, at: int, length: int, kind: str) -> bool:
        """Alone, "interest" or "Home" is more often a word than the item or title of that name."""
        word = sentence.words[at]
        if length > 1:
            return kind == LINE_ITEM or not (word.islower() and word in GRAMMAR)
        if kind == LINE_ITEM:
            return sentence.word(at + 1) in _LINKS and (at < 3 or word[0].isupper())
        is_plain = word.lower() in GRAMMAR or (
            at == 0 and word.lower() in self._lexicon.common_words
        )
        return not word.islower() and not is_plain


def _spot(sentence: Worded, at: int, length: int, kind: str) -> Spot:
    text, start, end = (
        sentence.text,
        sentence.found[at].start(),
        sentence.found[at + length - 1].end(),
    )
    if kind in ("name", "title"):
        if suffix := LEGAL_SUFFIX.match(text, end):
            end = suffix.end()
        elif text.startswith(("®", "™"), end):
            kind = "product"
        elif rating := _RATING.match(text, start):
            end = rating.end()
        elif kind == "name" and (ending := _ADJECTIVE_ENDING.search(text, start, end)):
            end = ending.start()  # "Acme-owned"
    return Spot(start, end, Mention(text[start:end], kind))


def _is_a_headline(words: list[str]) -> bool:
    """Its capitals say nothing."""
    lower = [word for word in words if word.islower()]
    return len(words) > 6 and 5 * len(lower) < len(words) and not any(map(is_finite, lower))


def _is_a_title(text: str) -> bool:
    words = [word for word in text.split() if word.lower() not in GRAMMAR]
    return bool(words) and all(is_capitalised(word) or word[0].isdigit() for word in words)
