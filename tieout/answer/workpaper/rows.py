"""What both kinds of workpaper say of a figure."""

from collections.abc import Iterator

from tieout.answer.operations import written_out
from tieout.domain.answer import Span
from tieout.domain.check import CheckedFigure, CheckReport

SIGN_OFF = ("Reviewed by", "Date", "Comment")


def finding(figure: CheckedFigure) -> str:
    reason = figure.reason and f"{figure.reason}."
    return " ".join(filter(None, [figure.expected.text if figure.expected else "", reason]))


def working(figure: CheckedFigure) -> list[str]:
    if figure.expected is None:
        return []
    numbers = {source.ref: f"[{n}]" for n, source in enumerate(figure.citations, start=1)}
    formula = [figure.expected.formula] if figure.expected.formula else []
    return formula + written_out(figure.expected.program, numbers)


def sources(figure: CheckedFigure) -> Iterator[str]:
    for number, source in enumerate(figure.citations, start=1):
        where = f", characters {source.start} to {source.end}" if isinstance(source, Span) else ""
        warnings = "".join(f"; {warning}" for warning in source.warnings)
        yield f"[{number}] {source.text}: {source.place} ({source.id}{where}){warnings}"


def particulars(report: CheckReport) -> list[tuple[str, str]]:
    return [
        ("Memo", report.memo),
        ("SHA-256 of the memo", report.sha256),
        ("Checked at", report.checked_at),
        ("Run", report.id),
        ("Result", report.summary),
        *(("Warning", warning) for warning in report.warnings),
        *((f"SHA-256 of {name}", sha256) for name, sha256 in report.sources.items()),
    ]
