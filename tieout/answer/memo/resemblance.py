"""Whether a stored text is a version of a memo, or a source that the memo quotes.

Texts are compared by their shingles: runs of a few words, in which any number stands for any
other. So the comparison holds across formats, moved paragraphs and changed figures.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from tieout.domain.document import Profile
from tieout.domain.evidence import BlockText
from tieout.text.sentences import sentence_spans

Shingle = tuple[str, ...]

_SHINGLE = 5
_NUMBER = "#"
_TOKEN = re.compile(r"[^\W\d_]+|\d(?:[\d.,]*\d)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_OF_A_MEMO = re.compile(
    r"\b(?:memo|draft|write-?up|entwurf|vermerk)\b|^\W*memorandum\b"
    r"|\b(?:analyst|board|briefing|committee|credit|internal|investment|research|review) "
    r"(?:memorandum|note|paper)\b",
    re.I,
)
_TITLE_BLOCKS, _LONGEST_TITLE = 3, 150

# Shares of a text's words that lie in shingles of the other.
_NEARLY_ALL, _MOST, _HALF, _MUCH = 0.85, 0.7, 0.5, 0.25
# The share of a memo that passages of a longer text make up, if it is a part of that text.
_OF_A_PART = 0.4
# The share of their figures, and of their dates, that reports on different periods stay below.
_SAME_FIGURES, _SAME_DATES = 0.8, 0.85
# The sentences that may be quoted from a report, and from a text that does not say what it is.
_QUOTED_OF_A_REPORT, _QUOTED_OF_A_TEXT = 5, 3
_LONGEST_PARAGRAPH = 25


class Text:
    """A document as words. A run of numbers, such as a table's row has, counts as one word."""

    def __init__(self, blocks: Sequence[BlockText], profile: Profile) -> None:
        self.blocks, self.profile = blocks, profile
        self.words: list[str] = []
        self.numbers: dict[int, tuple[str, ...]] = {}
        self.places: list[range] = []
        for block in blocks:
            start = len(self.words)
            tokens = _TOKEN.findall(unicodedata.normalize("NFKC", block.text).casefold())
            for are_numbers, run in groupby(tokens, lambda token: token[0].isdigit()):
                if are_numbers:
                    self.numbers[len(self.words)] = tuple(run)
                    self.words.append(_NUMBER)
                else:
                    self.words += run
            self.places.append(range(start, len(self.words)))

    @cached_property
    def shingles(self) -> dict[Shingle, list[int]]:
        """Where each starts."""
        found = defaultdict(list)
        for start in range(max(len(self.words) - _SHINGLE, 0) + 1):
            found[tuple(self.words[start : start + _SHINGLE])].append(start)
        return dict(found)

    @cached_property
    def figures(self) -> set[str]:
        numbers = (number for run in self.numbers.values() for number in run)
        return {number for number in numbers if not _YEAR.fullmatch(number)}

    @property
    def title(self) -> list[str]:
        return self.words[: self.places[0].stop] if self.places else []

    @property
    def is_a_memo(self) -> bool:
        opening = self.blocks[:_TITLE_BLOCKS]
        return any(b.kind != "table" and is_titled_as_a_memo(b.text) for b in opening)

    def shared_with(self, other: "Text") -> set[int]:
        """The places of its words that lie in a shingle of the other text."""
        return {
            place
            for shingle in self.shingles.keys() & other.shingles.keys()
            for start in self.shingles[shingle]
            for place in range(start, start + len(shingle))
        }


def is_titled_as_a_memo(line: str) -> bool:
    is_a_title = len(line) <= _LONGEST_TITLE and not line.endswith(".")
    return is_a_title and bool(_OF_A_MEMO.search(line))


def is_a_version(stored: Text, memo: Text) -> bool:
    """Whether the stored text is the memo, a draft of it, or a longer draft that has it."""
    if not stored.words or not memo.words or _is_on_another_period(stored, memo):
        return False
    shared = stored.shared_with(memo)
    of_stored = len(shared) / len(stored.words)
    of_memo = len(memo.shared_with(stored)) / len(memo.words)
    if of_stored >= _NEARLY_ALL:
        return True
    if stored.is_a_memo:
        return max(of_stored, of_memo) >= _MUCH or _is_reworded(stored, memo)
    kind, mutual = stored.profile.type, min(of_stored, of_memo)
    if kind and memo.profile.type not in (None, kind) and mutual < _HALF:
        return False  # An annual report repeats much of its earnings release.

    taken = [at for at, places in enumerate(stored.places) if _share(places, shared) >= _MOST]
    has_its_prose = any(_is_prose(stored.blocks[at]) for at in taken)
    has_its_title = _has_its_title(stored, memo)
    if of_stored >= _MOST or (has_its_title and (mutual >= _MUCH or (has_its_prose and not kind))):
        return True
    if _is_a_quotation(stored, memo, shared):
        return False
    if of_stored >= _HALF or mutual >= _MUCH or (of_stored >= _MUCH and has_its_prose and not kind):
        return True
    passages = [at for run in _runs(taken) if _is_a_passage(stored, run) for at in run]
    return sum(len(stored.places[at]) for at in passages) >= _OF_A_PART * len(memo.words)


def _is_on_another_period(stored: Text, memo: Text) -> bool:
    """Last year's report has this year's sentences, with other years and other figures in them."""
    years: list[bool] = []
    figures: list[bool] = []
    for place, own in memo.numbers.items():
        starts = range(max(place - _SHINGLE + 1, 0), place + 1)
        theirs = [
            stored.numbers[found + place - start]
            for start in starts
            for found in stored.shingles.get(tuple(memo.words[start : start + _SHINGLE]), ())
        ]
        if theirs and any(map(_YEAR.fullmatch, own)):
            years.append(own in theirs)
        elif theirs and any(len(number) > 1 for number in own):
            figures.append(own in theirs)
    one, other = stored.profile.period, memo.profile.period
    if one and other and (one.fiscal_year, one.quarter) == (other.fiscal_year, other.quarter):
        return False
    # An edit can change the period that a text is taken to be of, so its dates must bear that out.
    same_dates = _SAME_DATES if one and other else _HALF
    has_other_dates = sum(years) < same_dates * len(years)
    return has_other_dates and sum(figures) < _SAME_FIGURES * len(figures)


def _is_reworded(stored: Text, memo: Text) -> bool:
    """Of two memos, whether they have one title, or mostly the same figures."""
    shared, larger = stored.figures & memo.figures, max(stored.figures, memo.figures, key=len)
    has_the_figures = bool(shared) and len(shared) >= _HALF * len(larger)
    return memo.is_a_memo and (stored.title == memo.title or has_the_figures)


def _has_its_title(stored: Text, memo: Text) -> bool:
    """The company's name alone is no title."""
    issuer = set(_TOKEN.findall((stored.profile.company or "").casefold()))
    is_a_title = not _is_prose(stored.blocks[0]) and bool(set(stored.title) - issuer)
    return is_a_title and stored.title == memo.title


def _is_a_quotation(stored: Text, memo: Text, shared: set[int]) -> bool:
    """Whether the two share no more than one paragraph, one table or a few sentences."""

    def size(text: Text, places: set[int]) -> tuple[int, int, int]:
        touched = [
            (block, _share(own, places))
            for block, own in zip(text.blocks, text.places, strict=True)
            if block.kind != "heading" and len(places.intersection(own)) >= _SHINGLE
        ]
        tables = sum(block.kind == "table" for block, _ in touched)
        return len(touched), tables, round(sum(_sentences(b) * share for b, share in touched))

    most = _QUOTED_OF_A_REPORT if stored.profile.type else _QUOTED_OF_A_TEXT
    blocks, tables, sentences = size(stored, shared)
    if blocks <= 1:
        return True
    if len(shared) >= _HALF * len(stored.words):
        return False
    # A report repeats itself, so what is shared is counted in the memo too.
    quoting, _, quoted = size(memo, memo.shared_with(stored))
    is_one_paragraph = quoting <= 1 and quoted <= _LONGEST_PARAGRAPH and bool(stored.profile.type)
    return is_one_paragraph or (tables <= 1 and min(sentences, quoted) <= most)


def _is_a_passage(stored: Text, run: Sequence[int]) -> bool:
    """Whether some blocks in a row are more than a quotation. Tables alone are anyone's to copy."""
    blocks = [stored.blocks[at] for at in run]
    prose = list(filter(_is_prose, blocks))
    if stored.profile.type:
        return len(prose) > 1 and sum(map(_sentences, prose)) > _QUOTED_OF_A_REPORT
    return bool(prose) and len(blocks) > 1


def _is_prose(block: BlockText) -> bool:
    return block.kind == "paragraph" and block.text.endswith((".", ":"))


def _runs(positions: Sequence[int]) -> Iterator[list[int]]:
    """One block may be missing between two of a run: it was edited, or is a page's footer."""
    run: list[int] = []
    for position in positions:
        if run and position > run[-1] + 2:
            yield run
            run = []
        run.append(position)
    yield run


def _sentences(block: BlockText) -> int:
    return len(list(sentence_spans(block.text))) if block.kind == "paragraph" else 1


def _share(places: range, shared: set[int]) -> float:
    return len(shared.intersection(places)) / len(places) if places else 0
