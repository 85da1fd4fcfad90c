"""Whose reports a question asks about, and for when. One year's pages look like the next one's."""

from typing import NamedTuple

import numpy as np

from tieout.graph.projection.arrays import Flags, Floats, Indices, Projection
from tieout.text.names import companies_named, name_words
from tieout.text.periods import read_parts, without_periods
from tieout.text.stems import stems

IS_LIKELIEST = 0  # A column of the traits.
_MOST_SEARCHED = 24


class Sources(NamedTuple):
    """`rest` is the question less the companies and periods, if it names a company.

    `traits` has a row for each document. `likeliest` are documents, and none without a company.
    """

    rest: str
    traits: Floats
    likeliest: Indices


def sources_of(question: str, graph: Projection, in_scope: Flags) -> Sources:
    companies, which = np.unique(graph.companies, return_inverse=True)
    known = set(graph.companies[in_scope].tolist()) - {""}
    named, rest = companies_named(question, known)
    keys = [" ".join(name_words(company)) for company in companies.tolist()]
    issuers = np.array(keys, np.str_)[which]
    wanted = [" ".join(name_words(company)) for company in named]
    is_named = in_scope & np.isin(issuers, wanted)
    parts = read_parts(rest)
    years, is_dated = graph.years, (graph.years > 0) & bool(parts.years)
    later = years - max(parts.years, default=0)
    is_asked = is_dated & np.isin(years, parts.years)
    is_comparative = is_dated & (later > 0) & (later <= 2)
    is_of_its_kind = is_dated & (graph.quarters == (parts.quarter or 0))
    fits = 4 * is_asked + 2 * is_comparative + is_of_its_kind
    is_likeliest = np.zeros(len(years), bool)
    for issuer in wanted:
        is_own = in_scope & (issuers == issuer)
        is_likeliest |= is_own & (fits // 2 == fits[is_own].max() // 2)
    columns = (
        is_likeliest,
        is_named,
        ~is_named & (issuers != "") & bool(named),
        is_asked,
        is_dated & (later == 0),
        is_comparative,
        is_dated & ~is_asked & ~is_comparative,
        is_of_its_kind,
    )
    rest = " ".join(without_periods(rest).split())
    likeliest = np.flatnonzero(is_likeliest)
    return Sources(
        rest if named and stems(rest) else question,
        np.stack(columns, axis=1, dtype=np.float32),
        likeliest[np.argsort(-years[likeliest], kind="stable")[:_MOST_SEARCHED]],
    )
