"""What a question asks about, once its companies, periods and instructions are taken out."""

import re
from itertools import pairwise
from typing import NamedTuple

from tieout.retrievers.auto.phrasing import FILLER, content_words, parts_of, without_instructions
from tieout.retrievers.auto.report_types import types_named
from tieout.retrievers.auto.timing import without_timing
from tieout.text.glossary import Glossary, Item
from tieout.text.statements import statements_named
from tieout.text.terms import terms, words

_PAIR_WEIGHT = 0.5
_SHORT_STATEMENT = re.compile(r"\bp ?& ?l\b(?! statement)", re.I)
_WHY = re.compile(
    r"\b(?:why|dr[io]ve[ns]?|drivers?|driving|reasons?|caused?|causes|(?<!risk )factors?|explains"
    r"|behind|lifted|boosted|hurt|weighed|what made|how come"
    r"|contribut\w+ to|attribut\w+ to|led to|affect(?:ed)?|impact(?:ed)?|warum|weshalb|gründe)\b",
    re.I,
)
# A report words these as it likes, so they are no clue to the paragraph that gives the cause.
_DIRECTION = re.compile(r"\b(?:fall|drop|rise|grow|shrink|narrow|widen|(?:in|de)crease|decline)\b")
_RANKING = re.compile(
    r"\b(?:which|what)\b.{0,120}\b(?:most|least|best|worst|(?:high|low|larg|small|bigg|fast|slow"
    r"|strong|weak|great)est)\b(?! recent| important)|\b(?:break ?down|split|mix)\b",
    re.I,
)
# They say what to do with a figure, so a question of these and line items is about figures alone.
_OF_ARITHMETIC = frozenset(
    words(
        """total net change changed growth grow grew increase increased decrease decreased rise fall
        drop decline average ratio percent rate margin yoy cagr end ending ended two three five 2 3
        5 higher lower more less improve improved improving level consolidated
        quarter spend spent pay paid generate earn business position divided minus plus
        basic diluted closing opening balance share proportion"""
    )
)


class Inquiry(NamedTuple):
    """`is_figures` is the share of its words that name line items or ratios of them.

    `is_ranking` marks one that sets parts side by side, as "which region grew most" does.
    """

    text: str
    words: tuple[str, ...]
    terms: frozenset[str]
    items: tuple[Item, ...]
    synonyms: tuple[str, ...]
    topics: tuple[str, ...]
    statements: frozenset[str]
    is_figures: float
    is_why: bool
    is_ranking: bool
    is_in_users_glossary: bool

    @property
    def phrases(self) -> dict[str, float]:
        """Its own words, and each pair of neighbours."""
        pairs = (" ".join(pair) for pair in pairwise(self.words))
        return dict.fromkeys(pairs, _PAIR_WEIGHT) | dict.fromkeys(self.words, 1.0)

    @property
    def related(self) -> dict[str, float]:
        """The glossary's other words for it."""
        needed = (wording for item in self.items for wording in item.wordings)
        phrases = dict.fromkeys([*self.synonyms, *self.topics, *needed])
        return {phrase: len(phrase.split()) ** -0.5 for phrase in phrases}

    @property
    def expanded(self) -> str:
        """For a second embedding, in the words that a report would use."""
        needed = (item.wordings[0] for item in self.items)
        return ", ".join([" ".join(self.words), *dict.fromkeys([*self.topics[:6], *needed])])


def inquiry_of(question: str, glossary: Glossary) -> Inquiry:
    """The question has lost its companies. A definition in it still says which items it needs."""
    statements, whole = statements_named(_SHORT_STATEMENT.sub("income statement", question))
    whole = types_named(without_timing(whole))[1]
    text = " ".join(without_instructions(whole).split())
    subject = _DIRECTION.sub(" ", _WHY.sub(" ", text)) if _WHY.search(text) else text
    own = content_words(subject) or content_words(text)
    meaning = glossary.meaning(text)
    telling = {word for word in words(" ".join(own)) if word not in FILLER} - _OF_ARITHMETIC
    unknown = telling - meaning.known
    items = tuple(dict.fromkeys([*meaning.items, *glossary.meaning(whole).items]))
    return Inquiry(
        text=text,
        words=tuple(own),
        terms=terms(text).union(*map(terms, meaning.synonyms)),
        items=items,
        synonyms=meaning.synonyms,
        topics=meaning.topics,
        statements=frozenset(statements),
        is_figures=1 - len(unknown) / max(len(telling), 1) if items else 0.0,
        is_why=bool(_WHY.search(text)),
        is_ranking=bool(_RANKING.search(text)),
        is_in_users_glossary=meaning.is_users,
    )


def narrower_inquiries(question: str, whole: Inquiry, glossary: Glossary) -> list[Inquiry]:
    """One for each part of a question that asks several things."""
    parts = (inquiry_of(part, glossary) for part in parts_of(question))
    return [
        part._replace(statements=part.statements or whole.statements)
        for part in parts
        if part.words and (part.words, part.is_why) != (whole.words, whole.is_why)
    ]
