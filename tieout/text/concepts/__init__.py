"""The chart of concepts: one name for a line of the accounts, however a report words it."""

from tieout.text.concepts.chart import Concept, chart, concept_named, concept_tagged

__all__ = ["Concept", "chart", "concept_named", "concept_tagged"]
