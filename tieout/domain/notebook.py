"""How results show in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(caption: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table in which every value stays text."""
    lines = [_row("th", headers), *(_row("td", row) for row in rows)]
    # Without these classes, MathJax reads the text between two dollar signs as a formula.
    opening = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}<caption>{escape(caption)}</caption>{''.join(lines)}</table>"


def _row(tag: str, values: Sequence[object]) -> str:
    style = "text-align:left;white-space:pre-wrap"
    texts = (escape("" if value is None else str(value)) for value in values)
    return "<tr>" + "".join(f'<{tag} style="{style}">{text}</{tag}>' for text in texts) + "</tr>"
