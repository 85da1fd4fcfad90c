"""One page that loads nothing: the memo with its figures marked, and the evidence for each."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from tieout.answer.workpaper import rows
from tieout.domain.check import CheckedFigure, CheckReport

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(report: CheckReport) -> bytes:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    headers = ("#", "Figure", "Status", "What the reports say", *rows.SIGN_OFF)
    figures = "\n".join(_row(n, figure) for n, figure in enumerate(report.figures, start=1))
    particulars = "\n".join(
        f"<tr><th>{escape(name)}</th><td>{escape(value)}</td></tr>"
        for name, value in rows.particulars(report)
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Tie-out of {escape(report.memo)}</title><style>{style}</style></head><body>
<h1>Tie-out of {escape(report.memo)}</h1><p>{escape(report.summary)}.</p>
<div class="memo">{_marked(report)}</div>
<h2>Figures</h2><table><thead><tr>{"".join(f"<th>{name}</th>" for name in headers)}</tr></thead>
<tbody>{figures}</tbody></table>
<h2>Record</h2><table class="record">{particulars}</table>
</body></html>
""".encode()


def _marked(report: CheckReport) -> str:
    parts, end = [], 0
    for number, figure in enumerate(report.figures, start=1):
        title = escape(f"{figure.status.replace('_', ' ')}: {rows.finding(figure)}")
        parts += [
            escape(report.text[end : figure.start]),
            f'<a class="{figure.status}" id="at{number}" href="#on{number}" title="{title}">',
            f"{escape(figure.text)}<sup>{number}</sup></a>",
        ]
        end = figure.end
    return "".join([*parts, escape(report.text[end:])])


def _row(number: int, figure: CheckedFigure) -> str:
    status = f'<span class="{figure.status}">{figure.status.replace("_", " ")}</span>'
    details = _small([*rows.working(figure), *rows.sources(figure)])
    return (
        f'<tr id="on{number}"><td><a href="#at{number}">{number}</a></td>'
        f'<td class="figure">{escape(figure.text)}</td><td>{status}</td>'
        f"<td>{escape(rows.finding(figure))}{details}</td>"
        + '<td class="blank"></td>' * len(rows.SIGN_OFF)
        + "</tr>"
    )


def _small(lines: Iterable[str]) -> str:
    return "".join(f"<small>{escape(line)}</small>" for line in lines)
