"""The corpus statistics of FinDoc-RAG's appendix C. docs/generate.md defines each."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from tieout.domain.inventory import StoredDocument
from tieout.eval import pages
from tieout.eval.bench import Bench
from tieout.eval.pages.plots import Bar, Plot
from tieout.graph.content import Inventory, read_inventory

_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")
_TERM = re.compile(
    "(?:account|asset|balance|bond|capital|credit|debt|dividend|fund|interest|investment|mortgage"
    "|portfolio|risk|share|stock|yield)s?|tax(?:es)?|(?:equit|liabilit)(?:y|ies)"
)
_UNKNOWN = "unknown"
_MOST_BARS = 40
_MEASURES = {
    "words": "Words",
    "type_token_ratio": "Lexical diversity (type-token ratio)",
    "layout_complexity": "Layout complexity",
    "term_density": "Density of financial terms",
    "entity_density": "Entity density",
    "centrality": "Centrality",
}


@dataclass(frozen=True, slots=True)
class Measured:
    """The last two are None until the entities are built."""

    name: str
    type: str
    language: str
    words: int
    type_token_ratio: float
    layout_complexity: int
    term_density: float
    entity_density: float | None
    centrality: float | None


@dataclass(frozen=True, slots=True)
class Statistics:
    documents: Sequence[Measured]
    notes: Sequence[str]

    @classmethod
    def of(cls, bench: Bench) -> "Statistics":
        documents, state = bench.documents(), bench.store.layers.state("entities")
        words, entities = {}, {}
        for document in documents:
            inventory = read_inventory(bench.store.connection, document)
            words[document.id] = _counted(inventory)
            entities[document.id] = inventory.entities
        has_entities = state.state != "missing"
        return cls(
            [_measured(d, *words[d.id], entities if has_entities else None) for d in documents],
            [str(state)] * (state.state != "current"),
        )

    def means_by(self, group: str) -> dict[str, dict[str, float]]:
        """`group` is "type" or "language"."""
        return {
            name: {"documents": len(members)}
            | {m: fmean(values) for m in _MEASURES if (values := _values(members, m))}
            for name, members in self._grouped(group).items()
        }

    def plots(self) -> list[Plot]:
        """A whisker runs from a group's least to its greatest."""
        longest = sorted(self.documents, key=lambda document: -document.words)[:_MOST_BARS]
        length = "Words by document" + ", the longest" * (len(longest) < len(self.documents))
        counts = {name: {"": Bar(len(own))} for name, own in self._grouped("type").items()}
        plots = [
            Plot("Documents by type", counts),
            *(self._plot(measure, "type") for measure in _MEASURES),
            self._plot("type_token_ratio", "language"),
            Plot(length, {document.name: {"": Bar(document.words)} for document in longest}),
        ]
        return [plot for plot in plots if plot.groups]

    def page(self) -> bytes:
        return pages.render("corpus", statistics=self)

    def to_dict(self) -> dict[str, Any]:
        return {
            "documents": list(map(asdict, self.documents)),
            "by_type": self.means_by("type"),
            "by_language": self.means_by("language"),
            "notes": list(self.notes),
        }

    def _grouped(self, group: str) -> dict[str, list[Measured]]:
        groups = defaultdict(list)
        for document in self.documents:
            groups[getattr(document, group)].append(document)
        return dict(sorted(groups.items()))

    def _plot(self, measure: str, group: str) -> Plot:
        values = {name: _values(own, measure) for name, own in self._grouped(group).items()}
        bars = {name: {"": Bar(fmean(v), min(v), max(v))} for name, v in values.items() if v}
        return Plot(f"{_MEASURES[measure]}, by {group}", bars)


def _values(documents: Sequence[Measured], measure: str) -> list[float]:
    return [value for each in documents if (value := getattr(each, measure)) is not None]


def _counted(inventory: Inventory) -> tuple[Counter[str], int]:
    words = Counter(word for text in inventory.texts for word in _WORD.findall(text.casefold()))
    return words, inventory.tables + inventory.sections + inventory.depth


def _measured(
    document: StoredDocument,
    words: Counter[str],
    layout: int,
    entities: Mapping[str, Mapping[str, int]] | None,
) -> Measured:
    total, profile = words.total(), document.profile

    def density(count: int) -> float:
        return count / total if total else 0.0

    return Measured(
        document.name,
        profile.type or _UNKNOWN,
        profile.language or _UNKNOWN,
        total,
        density(len(words)),
        layout,
        density(sum(count for word, count in words.items() if _TERM.fullmatch(word))),
        None if entities is None else density(sum(entities[document.id].values())),
        None if entities is None else _centrality(document.id, entities),
    )


def _centrality(document: str, entities: Mapping[str, Mapping[str, int]]) -> float:
    own = entities[document].keys()
    others = [theirs.keys() for other, theirs in entities.items() if other != document]
    shared = ((len(own & theirs), len(theirs)) for theirs in others)
    return fmean([both / (len(own) + size - both or 1) for both, size in shared] or [0])
