"""The user's own questions, and generated ones. docs/evaluation.md lists the columns."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from tieout.domain.document import decimal_text
from tieout.eval.dataset import FAMILIES, Dataset, Gold, GoldCell, Question, Quote
from tieout.eval.judges.figures import sole_figure
from tieout.eval.sheets import Row, read_rows, write_rows
from tieout.output import Output, PathLike
from tieout.text.clean import storable
from tieout.text.numbers import Figure
from tieout.text.units import SCALE_WORDS, currency_named

FORMATS = (".jsonl", ".csv", ".xlsx")

_COLUMNS = (
    "id question answer level documents pages answerable aliases family value unit scale cells "
    "quotes claims working scope pack origin"
).split()
# A comma parts two names only after a file's ending.
_BETWEEN_NAMES = r"[;|\n]|(?:(?<=\.\w\w)|(?<=\.\w{3})|(?<=\.\w{4})),"
_PAGES = re.compile(r"(\d{1,6})(?:\.0)?(?:[-–](\d{1,6}))?")
_TRUTHS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def load(path: Path) -> Dataset:
    lines: dict[str, int] = {}
    questions = []
    for row in read_rows(path, _COLUMNS):
        questions.append(question := _question(row))
        if question.scope and question.documents and not {*question.scope} & {*question.documents}:
            raise row.fault('"scope" leaves out every document of its evidence')
        if lines.setdefault(question.id, row.line) != row.line:
            raise row.fault(f"the id {question.id!r} is already on line {lines[question.id]}")
    return dataset_of(path.name, questions)


def dataset_of(name: str, questions: Sequence[Question]) -> Dataset:
    origins = sorted({question.origin for question in questions if question.origin})
    notes = [f"Generated questions: {'; '.join(origins)}."] * bool(origins)
    return Dataset(name, tuple(questions), notes=tuple(notes))


def save(questions: Sequence[Question], path: PathLike) -> None:
    """To a new file, which `load` reads back. In a spreadsheet, lists are JSON."""
    output, rows = Output.at(path, FORMATS, is_new=True), list(map(_fields, questions))

    def as_text(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    if output.path.suffix.lower() == ".jsonl":
        output.write("".join(f"{as_text(row)}\n" for row in rows).encode())
    else:
        header = [column for column in _COLUMNS if any(column in row for row in rows)]
        write_rows(output, header, [[as_text(row.get(c, "")) for c in header] for row in rows])


def figure_in(row: Row) -> Figure | None:
    """The columns value, unit and scale."""
    if (value := row.text("value")) is None:
        return None
    unit, scale = row.text("unit"), (row.text("scale") or "").lower().removesuffix("s")
    try:
        number, factor = Decimal(value), SCALE_WORDS.get(scale) or (int(scale) if scale else None)
    except (InvalidOperation, ValueError):
        number, factor = Decimal("NaN"), None
    if not number.is_finite() or abs(number.adjusted()) > 40 or (factor is not None and factor < 1):
        raise row.fault('"value" must be a plain number, and "scale" one such as 1000')
    return Figure(number, unit and (currency_named(unit) or unit), factor)


def cell_in(row: Row) -> GoldCell:
    labels = (row.text(name) or "" for name in ("row_label", "column_label"))
    also = tuple(map(cell_in, row.parts("also", GoldCell.__dataclass_fields__)))
    printed = row.required("document"), row.required("text"), page_in(row)
    return GoldCell(*printed, next(labels), next(labels), _whole(row, "nth") or 0, also)


def quote_in(row: Row) -> Quote:
    return Quote(
        row.required("document"), row.required("text"), page_in(row), row.text("before") or ""
    )


def page_in(row: Row) -> int | None:
    if (page := _whole(row, "page")) == 0:
        raise row.fault("pages count from 1")
    return page


def _question(row: Row) -> Question:
    text, answer, figure = row.required("question"), row.joined("answer"), figure_in(row)
    family = next((each for each in FAMILIES if each == (row.text("family") or "").lower()), None)
    if row.text("family") and not family:
        raise row.fault(f'"family" must be one of {", ".join(FAMILIES)}')
    if (is_answerable := _TRUTHS.get((row.text("answerable") or "yes").lower())) is None:
        raise row.fault('"answerable" must be yes or no')
    if figure and answer is None:
        scale = next((word for word, factor in SCALE_WORDS.items() if factor == figure.scale), None)
        answer = " ".join(filter(None, [f"{figure.value:,f}", scale, figure.unit]))
    return Question(
        id=row.text("id") or str(row.line),
        text=text,
        gold=gold_in(row),
        answer=answer,
        level=row.text("level"),
        family=family,
        figure=figure or sole_figure(answer or ""),
        aliases=_texts(row, "aliases"),
        is_answerable=is_answerable,
        cells=tuple(map(cell_in, row.parts("cells", GoldCell.__dataclass_fields__))),
        quotes=tuple(map(quote_in, row.parts("quotes", Quote.__dataclass_fields__))),
        claims=_texts(row, "claims", r"\n"),
        working=_texts(row, "working", r"\n"),
        scope=_texts(row, "scope", _BETWEEN_NAMES),
        pack=row.text("pack"),
        origin=row.text("origin"),
        source=row.place,
    )


def gold_in(row: Row) -> tuple[Gold, ...]:
    documents, pages = _texts(row, "documents", _BETWEEN_NAMES), _pages(row)
    if not pages:
        return tuple(map(Gold, dict.fromkeys(documents)))
    if not documents:
        raise row.fault('"documents" must name the documents that "pages" are of')
    if len(documents) not in (1, len(pages)):
        raise row.fault('with several "documents", give one page for each')
    return tuple(dict.fromkeys(map(Gold, documents * len(pages), pages)))


def _pages(row: Row) -> list[int]:
    pages: list[int] = []
    for item in row.items("pages", r"[;|,\n]|(?<=\d) +(?=\d)"):
        if not (found := _PAGES.fullmatch(str(item).replace(" ", ""))):
            raise row.fault(f'"pages" must be numbers, such as 3; 5-6, and not {item!r}')
        first, last = int(found[1]), int(found[2] or found[1])
        if not 1 <= first <= last:
            raise row.fault("pages count from 1, and upwards")
        pages += range(first, last + 1)
    return pages


def _texts(row: Row, column: str, separator: str = r"[;|\n]") -> tuple[str, ...]:
    items = row.items(column, separator)
    if any(item is None or isinstance(item, list | dict) for item in items):
        raise row.fault(f'"{column}" must be a list of strings')
    return tuple(storable(str(item)) for item in items if str(item).strip())


def _whole(row: Row, column: str) -> int | None:
    text = row.text(column)
    if text is not None and not (text.isascii() and text.isdecimal()):
        raise row.fault(f'"{column}" must be a whole number')
    return None if text is None else int(text)


def _fields(question: Question) -> dict[str, Any]:
    figure, pages = question.figure, [gold.page for gold in question.gold]
    fields = {
        "id": question.id,
        "question": question.text,
        "answer": question.answer,
        "level": question.level,
        "documents": [gold.document for gold in question.gold],
        "pages": pages if all(pages) else None,
        "answerable": None if question.is_answerable else "no",
        "value": figure and decimal_text(figure.value),
        "unit": figure and figure.unit,
        "scale": figure and figure.scale,
        "cells": list(map(asdict, question.cells)),
        "quotes": list(map(asdict, question.quotes)),
    }
    plain = "aliases family claims working scope pack origin".split()
    return dict(_without_blanks(fields | {name: getattr(question, name) for name in plain}))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(item) for key, item in value.items() if item}
    return list(map(_without_blanks, value)) if isinstance(value, list | tuple) else value
