"""Relations in a table's row. Figures by period are left to the metrics."""

import re
from collections.abc import Iterator

from tieout.domain.answer import Citation
from tieout.domain.knowledge import VALUE, Quote
from tieout.ingest.enrich.entities.findings import Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon, line_item
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.entities.spotting import Spotter
from tieout.ingest.enrich.entities.words import key, key_words, listed
from tieout.ingest.enrich.passages import Passage, Row
from tieout.text.numbers import is_placeholder
from tieout.text.periods import is_period

_LONGEST_VALUE = 80
_LONGEST_HEADER = 8
_CELLS_A_ROW = 8
# A larger table of figures is data, where a smaller one lists a product's terms.
_MOST_CELLS_OF_TERMS = 200
_NUMBERED_PRODUCT = re.compile(r"(?:[A-Z][\w-]* ){2,6}\d{1,4}")
_IS_A_SENTENCE = re.compile(r"\b(?:following|follows|consists?|includes?|included|were|was)\b")


def row_mention(row: Row, lexicon: Lexicon, spotter: Spotter) -> Mention | None:
    label = line_item(row.label)
    return _as_name(label, lexicon, spotter) or Mention(label, LINE_ITEM) if label else None


def row_relations(
    row: Row,
    quote: Quote,
    subject: Mention | None,
    passage: Passage,
    lexicon: Lexicon,
    spotter: Spotter,
) -> Iterator[Relation]:
    lists_terms = not lexicon.is_report and len(row.table.cells) <= _MOST_CELLS_OF_TERMS
    topic = lexicon.topic(passage)
    for cell in filter(_says_something, row.cells[:_CELLS_A_ROW]):
        is_lone = row.table.columns == 1 and cell.period is None
        if cell.value is not None and not (lists_terms or is_lone):
            continue
        stated, evidence = _stated(cell, lexicon, spotter), passage.quote_cells([cell])
        is_named = subject is not None and subject.type != LINE_ITEM
        if is_lone and lists_terms and topic and row.label and not is_named:
            yield Relation(Mention(topic, "title"), row.label, stated, evidence)
        elif subject and (header := _header(cell)) and (lists_terms or is_named or is_lone):
            yield Relation(subject, header, stated, evidence)
        elif subject and not cell.column_label and (lists_terms or stated.type == "security"):
            yield Relation(subject, "has", stated, evidence)
    head = next(filter(None, map(line_item, reversed(row.cells[0].row_path[:-1]))), None)
    if not subject or not head or key(head) == key(subject.text):
        return
    if any(cell.value is not None for cell in row.cells) and not _IS_A_SENTENCE.search(head):
        yield Relation(subject, "is listed under", Mention(head, LINE_ITEM), quote)


def _says_something(cell: Citation) -> bool:
    is_blank = is_placeholder(cell.text) and not cell.text.isalpha()
    return not is_blank and len(cell.text) <= _LONGEST_VALUE


def _header(cell: Citation) -> str | None:
    """Unless it is too long for a predicate, or a first row that was taken for the header."""
    header = cell.column_label
    is_short = 0 < len(header.split()) <= _LONGEST_HEADER
    return header if is_short and key(header) != key(cell.text) else None


def _stated(cell: Citation, lexicon: Lexicon, spotter: Spotter) -> Mention:
    name = None if cell.value is not None else _as_name(cell.text, lexicon, spotter)
    return name or Mention(cell.text, VALUE)


def _as_name(text: str, lexicon: Lexicon, spotter: Spotter) -> Mention | None:
    """Any label opens with a capital, so a name needs a word that prose never has in lower case."""
    if not lexicon.is_report and _NUMBERED_PRODUCT.fullmatch(text) and not is_period(text):
        return Mention(text)
    spots = spotter.spots(text)
    if len(spots) != 1 or spots[0].mention.text.rstrip(".") != text.rstrip("."):
        return None
    is_plain = set(key_words(text)) <= lexicon.common_words | listed("vague")
    return None if is_plain or spots[0].mention.type == LINE_ITEM else spots[0].mention
