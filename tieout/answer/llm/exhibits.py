"""The evidence as the model sees it, with a short name for each cell and paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tieout.answer.inquiry import Inquiry
from tieout.answer.packs import packs_of
from tieout.domain.evidence import Evidence, Pack, Prose
from tieout.text.terms import terms
from tieout.text.tokens import rough_tokens
from tieout.text.units import SCALE_NAMES

_MOST_TABLES, _MOST_PARAGRAPHS = 5, 16


@dataclass
class Exhibits:
    """`room` is the tokens that are still free."""

    room: int = 0
    cells: dict[str, Evidence] = field(default_factory=dict)
    paragraphs: dict[str, Prose] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(self.parts)

    def takes(self, lines: Sequence[str]) -> bool:
        """Adds them as a part, if they fit."""
        cost = rough_tokens("\n".join(lines)) + 2
        if cost > self.room:
            return False
        self.room -= cost
        self.parts.append("\n".join(lines))
        return True


def exhibits_of(inquiry: Inquiry, tokens: int, needed: Sequence[str] = ()) -> Exhibits:
    """As much as fits, the best first. `needed` are tables to show whatever the search found."""
    stored = inquiry.sources.tables(needed) if needed else []
    packs = [Pack(inquiry.relevant[table.id.partition(":")[0]], table, ()) for table in stored]
    packs += [p for p in packs_of(inquiry, _MOST_TABLES) if p.table and p.table.id not in needed]
    exhibits = Exhibits(tokens)
    paragraphs = iter(inquiry.retrieved[1][:_MOST_PARAGRAPHS])
    for pack in packs:
        _add_table(exhibits, pack, terms(inquiry.subject))
        for _, prose in zip(range(3), paragraphs, strict=False):
            _add_paragraph(exhibits, prose)
    for prose in paragraphs:
        _add_paragraph(exhibits, prose)
    return exhibits


def exhibits_of_pack(pack: Pack, tokens: int) -> Exhibits:
    exhibits = Exhibits(tokens)
    _add_table(exhibits, pack, terms(" ".join(prose.text for prose in pack.paragraphs)))
    for prose in pack.paragraphs:
        _add_paragraph(exhibits, prose)
    return exhibits


def _add_table(exhibits: Exhibits, pack: Pack, asked: frozenset[str]) -> None:
    """Of one that is too long, the rows that share a word with the question."""
    assert pack.table is not None
    sharing = [cell for cell in pack.table.cells if terms(cell.row_label) & asked]
    for cells in filter(None, (pack.table.cells, sharing)):
        first = len(exhibits.cells) + 1
        named = {f"c{n}": pack.evidence(cell) for n, cell in enumerate(cells, start=first)}
        if exhibits.takes([f"Table of {_origin(pack)}: {pack.table.title}", *_rows(named)]):
            exhibits.cells |= named
            return


def _rows(named: dict[str, Evidence]) -> Iterator[str]:
    scales = {SCALE_NAMES.get(evidence.cell.scale) for evidence in named.values()} - {None}
    if scales:
        yield f"Amounts are in {' or '.join(sorted(f'{scale}s' for scale in scales))}."
    for label, row in groupby(named.items(), key=lambda pair: pair[1].cell.row_label):
        yield f"{label}: " + "; ".join(f"{name} [{_column(e)}] {e.cell.text}" for name, e in row)


def _column(evidence: Evidence) -> str:
    cell = evidence.cell
    is_only_a_date = cell.period and cell.period.label == cell.column_label
    return cell.period.name if cell.period and is_only_a_date else cell.column_label


def _add_paragraph(exhibits: Exhibits, prose: Prose) -> None:
    name = f"p{len(exhibits.paragraphs) + 1}"
    if exhibits.takes([f"{name}, of {_origin(prose)}, under “{prose.section}”:", prose.text]):
        exhibits.paragraphs[name] = prose


def _origin(of: Pack | Prose) -> str:
    profile = of.document.profile
    period = profile.period and profile.period.name
    return " ".join(filter(None, [profile.company, period or profile.title])) or of.document.name
