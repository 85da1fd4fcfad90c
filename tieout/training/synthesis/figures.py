"""Questions on tables: a cell, the lines of a ratio, one row in two reports, or its explanation."""

import re

import numpy as np

from tieout.text.stems import stems
from tieout.text.terms import spellings, terms
from tieout.training.synthesis.material import Draft, Material

_CHANGES = ("Why did {} change", "What drove the change in {}", "What explains {}")
_INSTRUCTIONS = (
    *[""] * 4,
    "Give the figure in millions.",
    "Round it to one decimal place, and say where it is reported.",
    "I need it for a credit review, so please keep the answer short.",
    "If that is not disclosed, say so.",
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def cell(material: Material, table: int) -> Draft:
    if not (label := _row_label(material, table)):
        return None
    years = _YEAR.findall(material.text(table).partition("\n")[2])
    whose = material.source(table)
    whose = _YEAR.sub(material.chance.choice(years), whose) if years else whose
    return _padded(material, f"What was the {label} of {whose}?"), [table]


def statement_lines(material: Material, _start: int) -> Draft:
    """One line item, or the two of a ratio, each in any of the glossary's wordings."""
    graph, chance = material.graph, material.chance
    statements = np.flatnonzero(graph.is_statement & material.is_usable)
    if not len(statements):
        return None
    first = int(chance.choice(statements))
    own = statements[graph.document_of[statements] == graph.document_of[first]]
    tables = [first, *material.shuffled(own)[: chance.randint(0, 1)]]
    if not all(labels := [_row_label(material, table) for table in tables]):
        return None
    asked = " divided by ".join(chance.choice(_wordings(label)) for label in labels)
    return _padded(material, f"What is {asked} for {material.source(first)}?"), tables


def cells_across_documents(material: Material, table: int) -> Draft:
    document_of = material.graph.document_of
    for entity in material.shuffled(material.entities(table)):
        others = material.holders(entity)
        others = others[document_of[others] != document_of[table]]
        if len(others) and f"\n{material.text(entity)} |" in material.text(table):
            other = material.likest(table, others)
            sources = f"{material.source(table)} and {material.source(other)}"
            return f"How does {material.text(entity)} compare between {sources}?", [table, other]
    return None


def explanation(material: Material, prose: int) -> Draft:
    _, linked = material.graph.explanations.of(np.array([prose]))
    tables = linked[(linked[:, 1] == 1) & material.is_usable[linked[:, 0]], 0]
    for table in material.shuffled(tables):
        if label := _row_label(material, table, among=stems(material.text(prose))):
            asked = material.chance.choice(_CHANGES).format(label)
            return _padded(material, f"{asked} at {material.source(prose)}?"), [prose, table]
    return None


def _row_label(material: Material, table: int, among: set[str] | None = None) -> str:
    rows = [line.split(" | ") for line in material.text(table).splitlines()]
    labels = [row[0] for row in rows if len(row) > 1 and re.search(r"\d", row[-1])]
    labels = [text for text in labels if stems(text) and stems(text) <= (among or stems(text))]
    return material.chance.choice(labels).lower() if labels else ""


def _wordings(label: str) -> list[str]:
    return [label, *(entry for entry in spellings(terms(label)) if terms(entry) == terms(label))]


def _padded(material: Material, question: str) -> str:
    """People add how they want the answer, which the evidence need not match."""
    return f"{question} {material.chance.choice(_INSTRUCTIONS)}".strip()
