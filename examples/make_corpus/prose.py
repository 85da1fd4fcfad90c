"""Fill a template with figures and split it into blocks.

A template is Markdown with three additions: `{revenue:$m}` is a figure in one of the
`FORMATS`, `[[income]]` is a statement, and `---` is a page break.
"""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path

from accounts import Figures, rounded
from blocks import Block, Heading, PageBreak, Paragraph, Statement, TextTable

TEMPLATES = Path(__file__).parent / "templates"
FIELD = re.compile(r"\{([\w.]+)(?::([^}]+))?\}")
FORMATS: dict[str, Callable[[Decimal], str]] = {
    "": str,
    "n": lambda value: f"{value:,}",
    "%": lambda value: f"{rounded(value, 1)}%",
    "%0": lambda value: f"{rounded(value)}%",
    "%2": lambda value: f"{rounded(value, 2)}%",
    "$": lambda value: f"${rounded(value, 2)}",
    "$m": lambda millions: f"${millions:,} million",
    "$bn": lambda millions: f"${rounded(millions / 1000, 1)} billion",
    "£": lambda thousands: f"£{thousands * 1000:,}",
    "£m": lambda thousands: f"£{rounded(thousands / 1000, 1)} million",
    "p": lambda pence: f"{rounded(pence, 1)}p",
    "€": lambda value: f"€{rounded(value, 2):,}",
    "€0": lambda value: f"€{rounded(value):,}",
}


def year_on_year(accounts: Mapping[int, Figures], year: int) -> Figures:
    """Add `prior.x`, and `rise.x` and `rise_pct.x` or else `fall.x` and `fall_pct.x`.

    Only the true direction exists, so prose that calls a fall a rise does not render.
    """
    fields = {**accounts[year], "year": Decimal(year)}
    for item, before in accounts[year - 1].items():
        change = accounts[year][item] - before
        direction = "rise" if change > 0 else "fall"
        fields[f"prior.{item}"] = before
        fields[f"{direction}.{item}"] = abs(change)
        if before:
            fields[f"{direction}_pct.{item}"] = abs(100 * change / before)
    return fields


def fill(template: str, fields: Figures, statements: Mapping[str, Statement]) -> tuple[Block, ...]:
    text = (TEMPLATES / f"{template}.md").read_text(encoding="utf-8")
    text = FIELD.sub(lambda field: FORMATS[field[2] or ""](fields[field[1]]), text)
    return tuple(_block(part, statements) for part in text.strip().split("\n\n"))


def _block(text: str, statements: Mapping[str, Statement]) -> Block:
    if text == "---":
        return PageBreak()
    if text.startswith("[["):
        return statements[text.strip("[]")]
    if text.startswith("#"):
        marks, title = text.split(" ", 1)
        return Heading(len(marks), title)
    if text.startswith("|"):
        rows = (line.strip("|").split("|") for line in text.splitlines())
        return TextTable(tuple(tuple(cell.strip() for cell in row) for row in rows))
    return Paragraph(" ".join(text.split()))
