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

from tieout.answer.memo.genre import Genre, genre_of, is_a_mail_header
from tieout.domain.document import Profile
from tieout.domain.evidence import BlockText
from tieout.text.sentences import sentence_spans

Shingle = tuple[str, ...]
Numbers = tuple[str, ...]

_SHINGLE = 5
_NUMBER = "#"
_TOKEN = re.compile(r"[^\W\d_]+|\d(?:[\d.,]*\d)?")
_YEAR = re.compile(r"(?:19|20)\d\d")

# Shares of a text's words that lie in shingles of the other.
_NEARLY_ALL, _MOST, _HALF, _MUCH = 0.85, 0.7, 0.5, 0.25
# The share of a memo that passages of a longer text make up, if it is a part of that text.
_OF_A_PART = 0.4
# The share of their figures, and of their dates, that reports on different periods stay below.
_SAME_FIGURES, _SAME_DATES = 0.8, 0.85
# The sentences that may be quoted from a report, and from a text that does not say what it is.
_QUOTED_OF_A_REPORT, _QUOTED_OF_A_TEXT = 5, 3
_LONGEST_PARAGRAPH = 25
# Notes that have this many sentences of a memo, and those are most of it, have the memo.
_SENTENCES_OF_A_COPY = 3


class Text:
    """A document as words. A run of numbers, such as a table's row has, counts as one word."""

    def __init__(self, blocks: Sequence[BlockText], profile: Profile, name: str = "") -> None:
        self.blocks, self.profile, self.name = blocks, profile, name
        self.words: list[str] = []
        self.numbers: dict[int, Numbers] = {}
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

    @cached_property
    def genre(self) -> Genre:
        return genre_of(self.blocks, self.profile, self.name)

    @property
    def sentences(self) -> int:
        return sum(_sentences(block) for block in self.blocks if block.kind == "paragraph")

    def shared_with(self, other: "Text") -> set[int]:
        """The places of its words that lie in a shingle of the other text."""
        return {
            place
            for shingle in self.shingles.keys() & other.shingles.keys()
            for start in self.shingles[shingle]
            for place in range(start, start + len(shingle))
        }


def is_a_version(stored: Text, memo: Text) -> bool:
    """Whether the stored text is the memo, a draft of it, or a longer draft that has it."""
    if not stored.words or not memo.words or _is_on_another_period(stored, memo):
        return False
    shared = stored.shared_with(memo)
    held = len(memo.shared_with(stored))
    # A memo's one sentence accounts for one of many that are worded alike, and not for all.
    of_stored, of_memo = min(len(shared), held) / len(stored.words), held / len(memo.words)
    if _lends_only_tables(stored, memo):
        return False
    if of_stored >= _NEARLY_ALL or _is_reworded(stored, memo):
        return True
    if stored.genre == "memo":
        return max(of_stored, of_memo) >= _MUCH or _lends_a_figure(stored, memo)
    if of_memo >= _MOST and _holds_a_copy(stored, memo, shared):
        return True
    kind, mutual = stored.profile.type, min(of_stored, of_memo)
    if kind and memo.profile.type not in (None, kind) and mutual < _HALF:
        return False  # An annual report repeats much of its earnings release.

    taken = [at for at, places in enumerate(stored.places) if _share(places, shared) >= _MOST]
    has_its_prose = any(_is_prose(stored.blocks[at]) for at in taken)
    has_its_title = _has_its_title(stored, memo)
    if of_stored >= _MOST or (has_its_title and (mutual >= _MUCH or (has_its_prose and not kind))):
        return True
    if _is_a_quotation(stored, memo, shared, of_stored):
        return False
    if of_stored >= _HALF or mutual >= _MUCH or (of_stored >= _MUCH and has_its_prose and not kind):
        return True
    passages = [at for run in _runs(taken) if _is_a_passage(stored, run) for at in run]
    return sum(len(stored.places[at]) for at in passages) >= _OF_A_PART * len(memo.words)


def _is_on_another_period(stored: Text, memo: Text) -> bool:
    """Last year's report has this year's sentences, with other years and other figures in them."""
    years: list[bool] = []
    figures: list[bool] = []
    for own, theirs in _numbers_in_like_words(stored, memo):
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


def _numbers_in_like_words(stored: Text, memo: Text) -> Iterator[tuple[Numbers, list[Numbers]]]:
    """Each run of the memo's numbers, with those that the stored text has amid the same words."""
    for place, own in memo.numbers.items():
        starts = range(max(place - _SHINGLE + 1, 0), place + 1)
        theirs = [
            stored.numbers[found + place - start]
            for start in starts
            for found in stored.shingles.get(tuple(memo.words[start : start + _SHINGLE]), ())
        ]
        yield own, theirs


def _lends_only_tables(stored: Text, memo: Text) -> bool:
    """Whether the memo puts words to a spreadsheet, or is a table taken out of a source's words."""
    has_prose, adds_prose = (any(map(_is_prose, text.blocks)) for text in (stored, memo))
    if has_prose == adds_prose or _has_its_title(stored, memo):
        return False
    if stored.genre not in ("source", "notes"):
        return False
    bare = memo if has_prose else stored
    tabled = sum(len(p) for b, p in zip(bare.blocks, bare.places, strict=True) if b.kind == "table")
    return tabled >= _MOST * len(bare.words) and (adds_prose or stored.genre == "source")


def _lends_a_figure(stored: Text, memo: Text) -> bool:
    """Whether the memo has one of its figures in the same words."""
    numbers = _numbers_in_like_words(stored, memo)
    return any(own in theirs and memo.figures.intersection(own) for own, theirs in numbers)


def _holds_a_copy(stored: Text, memo: Text, shared: set[int]) -> bool:
    """Of a text that has most of the memo, whether that is no quotation from it."""
    if stored.genre != "notes":
        return stored.genre == "mail"
    has_a_paragraph = any(
        _sentences(block) > 1 and _share(places, shared) >= _NEARLY_ALL
        for block, places in zip(stored.blocks, stored.places, strict=True)
    )
    return has_a_paragraph or memo.sentences >= _SENTENCES_OF_A_COPY


def _is_reworded(stored: Text, memo: Text) -> bool:
    """Whether two memos have one title, or a text that is no source has mostly the same figures."""
    are_memos = stored.genre == memo.genre == "memo"
    if stored.genre == "source" or (are_memos and stored.title == memo.title):
        return are_memos
    # A mail's date is no figure, and a table's figures are anyone's to put into words.
    prose = [b for b in stored.blocks if b.kind == "paragraph" and not is_a_mail_header(b.text)]
    theirs = stored.figures if stored.genre == "memo" else Text(prose, Profile()).figures
    shared, larger = theirs & memo.figures, max(theirs, memo.figures, key=len)
    if not shared or len(shared) < _HALF * len(larger):
        return False
    return are_memos or (len(shared) > 1 and (stored.genre == "memo" or memo.sentences > 1))


def _has_its_title(stored: Text, memo: Text) -> bool:
    """The company's name alone is no title."""
    issuer = set(_TOKEN.findall((stored.profile.company or "").casefold()))
    is_a_title = not _is_prose(stored.blocks[0]) and bool(set(stored.title) - issuer)
    return is_a_title and stored.title == memo.title


def _is_a_quotation(stored: Text, memo: Text, shared: set[int], of_stored: float) -> bool:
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
    if of_stored >= _HALF:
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
