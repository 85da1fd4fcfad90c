"""One company's printed figures, by line item and period."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.answer.formulas.tree import Name, key_of
from tieout.answer.lines.candidates import Finder
from tieout.answer.lines.choosing import Chosen, choose
from tieout.answer.lines.item import CARRIED_NET
from tieout.answer.lines.reader import looked_for
from tieout.answer.lines.request import Request
from tieout.answer.plan import NoEvidenceError
from tieout.answer.visibility import VisibleSources
from tieout.domain.evidence import Evidence
from tieout.domain.period import FiscalCalendar
from tieout.retrievers.scoping import reports_until
from tieout.text.glossary import Glossary
from tieout.text.periods import PeriodParts
from tieout.text.statements import statement_titled
from tieout.text.terms import terms, words

_LIQUID = re.compile(r"^(?:cash|short-term (?:\w+ )*investments|marketable securities)", re.I)
_KIN = (
    _LIQUID,
    re.compile(
        r"^(?!total).*(?:debt\b(?! securities)"
        r"|borrowings|(?:notes|loans) payable|commercial paper)",
        re.I,
    ),
)
_ANOTHER_FIGURE = re.compile(r"\b(?:not|declared|per|before|(?:dis)?continu\w+)\b", re.I)


@dataclass(frozen=True, slots=True)
class Printed:
    """`signs` are those of all the figures in its row."""

    chosen: Chosen
    signs: frozenset[int]

    @property
    def evidence(self) -> Evidence:
        return self.chosen.choices[0][0].evidence

    @property
    def is_primary(self) -> bool:
        return self.chosen.choices[0][0].fit.is_primary

    @property
    def is_a_balance(self) -> bool:
        evidence, period = self.evidence, self.evidence.cell.period
        statement = statement_titled(evidence.table_title, evidence.document.profile.company)
        if statement:
            return statement.kind == "balance"
        return bool(period and period.end and not period.months)


class Ledger:
    """`statements` are those that the question points to, which are looked in first."""

    def __init__(
        self,
        finder: Finder,
        glossary: Glossary,
        company: str | None,
        currency: str | None = None,
        statements: Sequence[str] = (),
    ) -> None:
        self._finder, self._glossary, self._statements = finder, glossary, statements
        self._blank = Request("lookup", "", company, currency=currency)
        reports = [d for d in finder.documents_of(company) if d.profile.period]
        self._latest_first = sorted(reports, key=reports_until, reverse=True)

    @property
    def calendar(self) -> FiscalCalendar:
        return self._latest_first[0].profile.calendar if self._latest_first else FiscalCalendar()

    def latest(self, may_be_interim: bool) -> PeriodParts:
        periods = [d.profile.period for d in self._latest_first if d.profile.period]
        chosen = [p for p in periods if may_be_interim or not p.is_interim] or periods
        if not chosen:
            raise NoEvidenceError("The question names no period, and no report has one")
        return PeriodParts((chosen[0].fiscal_year,), None, chosen[0].quarter)

    def prepare(self, names: Sequence[str]) -> None:
        self._finder.fetch(replace(self._blank, item=name) for name in names)

    def printed(self, name: Name, period: PeriodParts) -> Printed:
        """The figure whose labels say just what the name does."""
        places = [name.statement] if name.statement else [*self._likely_places(name.text), None]
        # A balance sheet may print the gross amount under the bare name, and a ratio wants the net.
        is_net = terms(name.text) & CARRIED_NET and not terms(name.text) & {"gross", "net"}
        for statement in places:
            item = f"net {name.text}" if is_net and statement == "balance" else name.text
            request = replace(self._blank, item=item, periods=(period,), statement=statement)
            findings = self._finder.findings(request)
            try:
                chosen = choose(request, findings, list)
            except NoEvidenceError as error:
                failure = looked_for(request, error)
                continue
            row = chosen.choices[0][0].row
            values = (c.evidence.cell.value for c in findings.candidates if c.row == row)
            return Printed(chosen, frozenset(1 if value > 0 else -1 for value in values if value))
        raise failure

    def similar(self, name: Name, period: PeriodParts) -> Printed | None:
        """A row of a primary statement that may be the item under another label. It is in doubt."""
        for label in self._similar_labels(name):
            try:
                found = self.printed(
                    replace(name, text=label, statement=self._place_of(name)), period
                )
            except NoEvidenceError:
                continue
            if found.is_primary and ("lost" not in key_of(name.text) or found.signs == {-1}):
                doubt = f"“{found.evidence.cell.row_path[-1]}” was taken for “{name.text}”"
                return replace(found, chosen=replace(found.chosen, doubt=doubt))
        return None

    def left_out(self, used: Sequence[Evidence], sources: VisibleSources) -> str | None:
        """A row of the same statement that may belong in a sum of debts or of liquid assets."""
        amounts = {each.cell.value for each in used}
        for kin in _KIN:
            own = [each for each in used if kin.search("".join(each.cell.row_path[-1:]))]
            if not own:
                continue
            for table in sources.tables(list({each.table_id for each in own})):
                places = {e.cell.column for e in own if e.table_id == table.id}
                groups = {e.cell.row_path[:-1] for e in own} if kin is _LIQUID else None
                for cell in table.cells:
                    is_beside = cell.column in places and (
                        not groups or cell.row_path[:-1] in groups
                    )
                    label = "".join(cell.row_path[-1:])
                    if is_beside and cell.value and cell.value not in amounts and kin.search(label):
                        return f"“{label}” was left out"
        return None

    def _similar_labels(self, name: Name) -> Iterator[str]:
        items = self._glossary.meaning(name.text)
        if len(items.items) != 1 or not items.known >= set(words(name.text)) - {"total", "net"}:
            return
        wordings = [name.text, *items.items[0].wordings]
        self.prepare(wordings)
        yield from wordings[1:]
        for wording in wordings:
            near = self._finder.findings(replace(self._blank, item=wording)).near_rows
            # "Inventories, at cost" may be inventories, and "Deferred revenue" is no revenue.
            first = terms(" ".join(words(wording)[:1]))
            opening = (row for row in near if first & terms(" ".join(words(row)[:1])))
            yield from sorted((row for row in opening if not _ANOTHER_FIGURE.search(row)), key=len)

    def _place_of(self, name: Name) -> str | None:
        return name.statement or next(iter(self._likely_places(name.text)), None)

    def _likely_places(self, name: str) -> list[str]:
        items = self._glossary.meaning(name).items
        usual = [items[0].statement] if len(items) == 1 and items[0].statement else []
        pointed = list(self._statements)
        return pointed if len(pointed) == 1 and not usual else usual
