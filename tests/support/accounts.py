"""Fictional accounts with several tables, for the tests of metrics and series."""

from tests.support.reports import write


def table(title, columns, rows, units="(In millions of US dollars, except per share amounts)"):
    """A row with no figures is a heading."""
    lines = [f"| | {' | '.join(map(str, columns))} |", "|---" * (len(columns) + 1) + "|"]
    for label, figures in rows.items() if isinstance(rows, dict) else rows:
        lines.append(f"| {label} | {' | '.join(figures.split() or [''] * len(columns))} |")
    return "\n".join([f"## {title}", "", units, "", *lines, ""])


def income(year, rows, **options):
    return table("Consolidated Statement of Income", [year, year - 1], rows, **options)


def report(year, *tables, company="Quill Paper Inc.", period=None):
    period = period or f"annual report for the fiscal year ended December 31, {year}"
    return "\n".join([f"# {company}\n\nA fictional {period}.\n", *tables])


def load(corpus, folder, **reports):
    """Ingest them in the order given, and build their metrics."""
    for name, text in reports.items():
        assert not corpus.ingest(write(folder, f"{name}.md", text)).failed
    assert not corpus.build(only=["metrics"]).failed


def figures(series):
    return {point.period: f"{point.value:f}" for point in series.points}


def only(result):
    assert not result.missing, result.missing
    (series,) = result.series
    return series
