"""From a reader's blocks to a document: each grid is read in the light of the text around it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Block, Document, Heading, Paragraph, Profile
from tieout.ingest.profile import read_profile
from tieout.ingest.readers import RawBlock, Reading
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.normalise import TableContext, declared_units, normalise
from tieout.text.numbers import decimal_mark
from tieout.text.periods import is_period
from tieout.text.sentences import sentences
from tieout.text.units import Units, currency_of, is_unit_note, read_units, without_units

_GENERAL_RULE = re.compile(
    r"\b(?:all|tabular|unless)\b[^.]{0,80}\b(?:in|nearest)\b[^.]{0,20}(?:thousand|million|billion)"
    r"|\b(?:amounts|figures)\b[^.]{0,40}\bin\b[^.]{0,20}(?:thousands|millions|billions)",
    re.I,
)


def assemble(name: str, reading: Reading) -> Document:
    profile = read_profile(reading.blocks)
    blocks = tuple(_blocks(reading.blocks, profile))
    return Document(name, reading.pages, profile, blocks, reading.warnings)


def _blocks(raw: Sequence[RawBlock], profile: Profile) -> Iterator[Block]:
    printed = [
        cell.text
        for grid in raw
        if isinstance(grid, Grid)
        for row in grid.rows
        for cell in row.cells
    ]
    currencies = Counter(filter(None, map(currency_of, printed)))
    usual_currency = currencies.most_common(1)[0][0] if currencies else None
    context = TableContext("", "", Units(), decimal_mark(printed), profile.calendar)
    standing = Units()
    headings: list[str] = []
    lead_in: list[Paragraph] = []
    last: Grid | None = None

    for before, block in zip([None, *raw], raw, strict=False):
        if isinstance(block, Grid):
            follows_on = last is not None and not any(map(_is_sentence, lead_in))
            if last is not None and before is last:
                block = _with_headers_of(last, block)
            title, caption = " / ".join(headings[-3:]), _caption(lead_in)
            units = declared_units(block).or_else(read_units(caption)).or_else(_title_units(title))
            units = units.or_else(context.units if follows_on else standing)
            units = units.or_else(Units(usual_currency if units.scale else None))
            if follows_on and not caption:
                caption = context.caption if before is last else ""
            context = replace(context, title=title, caption=caption, units=units)
            yield normalise(block, context)
            last, lead_in = block, []
            continue
        if isinstance(block, Heading):
            in_title = isinstance(before, Heading) or (
                lead_in and not any(map(_is_sentence, lead_in))
            )
            same_page = before is not None and before.page == block.page
            headings = [*headings, block.text] if in_title and same_page else [block.text]
            lead_in = [note for note in lead_in if _is_note(note.text) and note.page == block.page]
            last = None
        else:
            standing = _standing_units(block, lead_in) or standing
            lead_in.append(block)
        yield block


def _is_note(text: str) -> bool:
    return len(text) < 200 and (is_unit_note(text) or is_period(without_units(text)))


def _is_sentence(paragraph: Paragraph) -> bool:
    return len(paragraph.text) > 60 and not _is_note(paragraph.text)


def _caption(lead_in: Sequence[Paragraph]) -> str:
    """The short lines right above a table, and the sentence that leads to them."""
    lines: list[str] = []
    for paragraph in reversed(lead_in[-4:]):
        if _is_sentence(paragraph):
            said = sentences(paragraph.text)
            leads = (
                s for s in reversed(said) if re.search(r"\b(?:table|follow|below)|:$", s, re.I)
            )
            lines.insert(0, next(leads, ""))
            break
        lines.insert(0, paragraph.text)
    return " ".join(filter(None, lines))


def _title_units(title: str) -> Units:
    units = read_units(title)
    return units if units.scale else Units()


def _standing_units(paragraph: Paragraph, before: Sequence[Paragraph]) -> Units | None:
    """A scale declared for all that follows: in so many words, or above prose and not a table."""
    if rule := _GENERAL_RULE.search(paragraph.text):
        units = read_units(paragraph.text[rule.start() : rule.end() + 60])
        return units if units.scale else None
    if len(paragraph.text) > 200 and (notes := [p for p in before[-2:] if is_unit_note(p.text)]):
        return read_units(notes[0].text)
    return None


def _with_headers_of(previous: Grid, grid: Grid) -> Grid:
    """A table that runs on without headers has those of its first part."""
    if any(grid.headers) or len(grid.headers) != len(previous.headers):
        return grid
    return replace(grid, headers=previous.headers)
