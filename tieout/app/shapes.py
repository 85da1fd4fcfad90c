"""The JSON of the results, typed for OpenAPI and MCP. Tests hold `to_dict()` to these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tieout.domain import fact
from tieout.domain.answer import Verdict
from tieout.domain.check import Outcome
from tieout.domain.document import Mark
from tieout.domain.metric import Basis, Frequency, MetricScope

Number = Annotated[str, Field(description="An exact decimal", pattern=r"^-?\d+(\.\d+)?$")]
Box = Annotated[
    list[float],
    Field(description="Left, top, right and bottom, in points", min_length=4, max_length=4),
]


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Error(Shape):
    error: str
    """The cause and, if there is one, the cure."""


class Period(Shape):
    label: str
    start: str | None
    end: str | None
    fiscal_year: int
    quarter: int | None
    months: int | None


class Tag(Shape):
    concept: str
    value: Number | None
    scale: int
    unit: str | None
    start: str | None
    end: str | None
    members: list[str]


class Fact(Shape):
    """What a figure means. Null is unknown."""

    company: str | None
    item: str | None
    concept: str | None
    dimensions: dict[str, str] | None
    """The member on each axis. The whole company has none."""
    basis: fact.Basis | None
    version: fact.Version | None
    kind: fact.Kind | None
    sources: dict[str, fact.Source]
    """Where each known aspect was found."""


class Correction(Shape):
    read_as: str
    by: str
    at: str
    reason: str | None


class Cell(Shape):
    kind: Literal["cell"]
    id: str
    document: str
    page: int
    row: int
    column: int
    row_label: str
    column_label: str
    text: str
    value: Number | None
    """Signed and as printed: multiply by `scale` for units."""
    unit: str | None
    scale: int
    period: Period | None
    bbox: Box | None
    marks: list[Mark]
    address: str | None
    xbrl: Tag | None
    fact: Fact
    correction: Correction | None
    warnings: list[str]


class Span(Shape):
    kind: Literal["span"]
    id: str
    """Its paragraph's, in whose text `start` and `end` count code points."""
    document: str
    page: int
    start: int
    end: int
    text: str
    value: Number | None
    unit: str | None
    scale: int
    warnings: list[str]


Citation = Annotated[Cell | Span, Field(discriminator="kind")]


class Step(Shape):
    op: str
    inputs: list[str]
    """Each is a cell's id, a span as "id@start", an earlier step's name, or a constant."""
    name: str = Field(alias="as")
    result: Number | None


class Claim(Shape):
    text: str
    status: Verdict
    reason: str | None
    value: Number | None
    unit: str | None
    scale: int
    formula: str | None
    program: list[Step]
    citations: list[Citation]


class Hit(Shape):
    id: str
    kind: str
    document: str | None
    page: int | None
    text: str
    score: float
    sources: list[str] = []
    """The chunks beneath a summary."""
    documents: list[str] = []
    path: str | None = None
    """The way of the GNN to this hit, as Cypher."""
    via: list[str] = []
    browser: str | None = None


class SearchResult(Shape):
    id: str
    question: str
    retriever: str
    ms: float
    hits: list[Hit]
    warnings: list[str]


class Answer(Shape):
    id: str
    question: str
    status: Verdict
    confidence: float | None
    reason: str | None
    text: str
    value: Number | None
    unit: str | None
    scale: int | None
    citations: list[Citation]
    claims: list[Claim]
    alternatives: list[Claim]
    warnings: list[str]
    nearest: list[Hit]
    reader: str
    browser: str | None
    """Opens its subgraph in Neo4j Browser."""


class CheckedFigure(Shape):
    text: str
    start: int
    end: int
    sentence: str
    status: Outcome
    reason: str | None
    expected: Claim | None
    citations: list[Citation]


class CheckReport(Shape):
    id: str
    memo: str
    sha256: str
    checked_at: str
    ties: bool
    text: str
    figures: list[CheckedFigure]
    sources: dict[str, str]
    """The SHA-256 of each cited document."""
    warnings: list[str]


class Point(Shape):
    period: str
    fiscal_year: int
    quarter: int | None
    value: Number
    unit: str | None
    scale: int
    amount: Number
    citation: Cell
    restated: bool
    alternatives: list[Cell]


class Series(Shape):
    id: str
    name: str
    context: str
    company: str | None
    statement: str | None
    scope: MetricScope
    basis: Basis
    frequency: Frequency
    unit: str | None
    points: list[Point]
    notes: list[str]
    related: list[str]
    frequencies: list[Frequency]


class Missing(Shape):
    company: str | None
    reason: str
    suggestions: list[str]


class SeriesResult(Shape):
    question: str
    series: list[Series]
    missing: list[Missing]
    warnings: list[str]


class Table(Shape):
    kind: Literal["table"]
    id: str
    document: str
    page: int
    title: str
    caption: str
    foots: bool | None
    """Whether its totals add up; null if it has none."""
    cells: list[Cell]
    row_paths: dict[str, list[str]]
    """The headers of each row, from the outermost. A printed one may itself hold " / "."""
    column_paths: dict[str, list[str]]
    first_row: int
    next_row: int | None
    """The `first_row` to ask for next, if rows are left."""


class Passage(Shape):
    kind: Literal["heading", "paragraph"]
    id: str
    text: str
    bbox: Box | None


class Size(Shape):
    width: float
    height: float


class Page(Shape):
    document: str
    page: int
    pages: int
    picture: Size | None
    """In points, as boxes are. Only a PDF has one."""
    blocks: list[Annotated[Passage | Table, Field(discriminator="kind")]]
    warnings: list[str]


class Location(Shape):
    id: str
    document: str
    page: int
    blocks: list[str]
    rows: list[int]
    boxes: list[Box]
    exact: bool
    """False where a span could only be placed as its whole paragraph."""


class Footing(Shape):
    footed: int
    unfooted: int
    share: float | None


class Document(Shape):
    id: str
    name: str
    sha256: str
    pages: int
    company: str | None
    type: str | None
    period: Period | None
    language: str | None
    names: list[str]
    tickers: list[str]
    currency: str | None
    year_end_month: int | None
    path: str | None
    overrides: dict[str, str]
    unread_pages: list[int]
    warnings: list[str]
    footing: Footing


class Layer(Shape):
    state: Literal["current", "stale", "missing"]
    lacking: list[str]
    failures: int


class Status(Shape):
    store: str
    schema_version: int
    embedder: str
    counts: dict[str, int]
    layers: dict[str, Layer]
    footing: Footing
    documents: list[Document]
    corrections: list[Cell]


class Failure(Shape):
    document: str
    error: str


class LostAnswer(Shape):
    id: str
    question: str


class LostCheck(Shape):
    id: str
    memo: str


class Removal(Shape):
    removed: list[str]
    answers: list[LostAnswer]
    """The stored answers that lost their evidence."""
    checks: list[LostCheck]


class IngestReport(Removal):
    added: list[str]
    updated: list[str]
    unchanged: list[str]
    failed: list[Failure]
    skipped: list[str]
    warnings: dict[str, list[str]]


class BuildReport(Shape):
    dry_run: bool
    layers: dict[str, dict[str, Any]]
    usage: dict[str, Any]
    failed: list[dict[str, str]]
    stopped: str | None
