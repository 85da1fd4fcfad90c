"""Series on a built corpus: how many years the statements' lines cover, and a sample to read.

python benchmarks/series.py HOME coverage [--gaps] [--company NAME]...
python benchmarks/series.py HOME sample [--size 100] [--seed 1] [--company NAME]...
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from datetime import date
from functools import cache

import pypdfium2

from tieout import Corpus
from tieout.answer.series import by_company
from tieout.answer.series.books import Books
from tieout.answer.series.points import series_of
from tieout.graph.metrics import MetricStore
from tieout.text.names import companies_named

STATEMENTS = ("income", "balance", "cash flow")
EVERY_TERM = "MATCH ()-[r:REPORTS]->() UNWIND r.terms AS term RETURN DISTINCT term"


def coverage(company, documents, books, show_gaps):
    """A line is expected in each year for which its statement gives any line of that company."""
    counts = Counter()
    annual = {document.name for document in documents if document.profile.type == "10-K"}
    for statement in STATEMENTS:
        wordings = [
            w
            for w in books.wordings
            if w.is_primary and w.document in annual
            if (w.metric.statement, w.metric.frequency) == (statement, "year")
        ]
        counts["statements"] += len(annual)
        counts["statements found"] += len({wording.document for wording in wordings})
        lines = {}
        for wording in wordings:
            line = books.line(wording.metric.item, "year")
            lines.setdefault(frozenset(p.wording for p in line), (wording, line))
        years = statement_years(line for _, line in lines.values())
        for wording, line in lines.values():
            has = years & {year for printing in line for year, _ in printing.cells}
            for kind in ["all", statement, *["latest"] * (wording.rank == wordings[0].rank)]:
                counts.update({(kind, "has"): len(has), (kind, "due"): len(years)})
            counts["lines"] += 1
            counts["lines with 80%"] += len(has) >= 0.8 * len(years)
            if show_gaps and has != years:
                print(f"  {company}, {statement}: {wording.metric.name} has only {sorted(has)}")
    return counts


def statement_years(lines):
    """Those of the statement's own columns, which half of a report's lines have."""
    lines_with, lines_in = Counter(), Counter()
    for printing in {id(p.cells): p for line in lines for p in line}.values():
        lines_in[printing.wording.document] += 1
        lines_with.update((printing.wording.document, year) for year, _ in printing.cells)
    return {year for (name, year), n in lines_with.items() if n > 0.6 * lines_in[name]}


def show_coverage(name, counts):
    shares = (
        f"{kind} {counts[kind, 'has'] / counts[kind, 'due']:.1%}"
        for kind in ("all", "latest", *STATEMENTS)
        if counts[kind, "due"]
    )
    print(
        f"{name}: {', '.join(shares)}; {counts['lines with 80%']} of {counts['lines']} lines have "
        f"80%; {counts['statements found']} of {counts['statements']} statements found"
    )


def sample(shelves, size, seed):
    """Every metric with two or more periods has the same chance, whatever its table."""
    metrics = {w.metric.id: (w.metric, books) for books in shelves for w in books.wordings}
    drawn = (metrics[key] for key in random.Random(seed).sample(sorted(metrics), len(metrics)))
    for metric, books in drawn:
        series = series_of(books.line(metric.item, metric.frequency), metric.frequency)
        if len(series.points) > 1:
            yield series
            if not (size := size - 1):
                return


def show_series(number, series, page_lines):
    """Each row that is cited, with the lines of its page that have the same figures."""
    metric = series.metric
    print(
        f"\n{number}. {metric.company}: {metric.title}", [metric.scope, metric.basis, metric.unit]
    )
    rows = defaultdict(list)
    for point in series.points:
        for cell in (point.citation, *point.alternatives):
            name = point.period if cell is point.citation else f"(was) {point.period}"
            row = cell.id.rpartition("c")[0]
            rows[cell.document, cell.page, cell.row_label, row].append((name, cell))
    for (document, page, label, _), cells in rows.items():
        print(f"  {document} p{page} | {label}")
        print("   ", "; ".join(f"{n} [{c.column_label}] {c.value} x{c.scale}" for n, c in cells))
        figures = [re.sub(r"[^\d.,]", "", cell.text) for _, cell in cells]
        whole = [re.compile(rf"(?<![\d.,]){re.escape(figure)}(?![\d,]|\.\d)") for figure in figures]
        printed = [
            line for line in page_lines(document, page) if all(f.search(line) for f in whole)
        ]
        print("    page:", " || ".join(printed[:2]) or "not on one line")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("what", choices=["coverage", "sample"])
    parser.add_argument("--company", action="append")
    parser.add_argument("--gaps", action="store_true")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with Corpus.open(options.home) as corpus:
        store = corpus._store
        documents, metrics = store.documents(), MetricStore(store.connection)
        companies = by_company(documents)
        chosen = [companies_named(name, companies)[0][0] for name in options.company or companies]
        terms = [row["term"] for row in corpus.cypher(EVERY_TERM)]
        shelves = {
            name: Books(
                companies[name], metrics.wordings(companies[name], terms, date.max), metrics.cells
            )
            for name in chosen
        }

        @cache
        def pdf(name):
            return pypdfium2.PdfDocument(corpus.sources.file(name))

        def page_lines(name, page):
            return pdf(name)[page - 1].get_textpage().get_text_range().splitlines()

        if options.what == "sample":
            for number, series in enumerate(
                sample(shelves.values(), options.size, options.seed), 1
            ):
                show_series(number, series, page_lines)
            return
        total, of_several = Counter(), Counter()
        for name, books in shelves.items():
            show_coverage(name, counts := coverage(name, companies[name], books, options.gaps))
            total += counts
            of_several += counts if counts["statements"] > len(STATEMENTS) else Counter()
        show_coverage("All", total)
        show_coverage("Those with several 10-Ks", of_several)


if __name__ == "__main__":
    main()
