"""Routes that query: search, ask, check and series."""

from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import Response

from tieout.answer.operations import OPERATIONS
from tieout.answer.workpaper import page, workbook
from tieout.app import shapes
from tieout.app.http import uploads
from tieout.app.http.service import Json, Serving, download
from tieout.domain.answer import MIN_CONFIDENCE, VERIFIED_CONFIDENCE
from tieout.retrievers.registry import names

router = APIRouter()

Name = Annotated[str, Field(max_length=1000)]
Question = Annotated[str, Field(min_length=1, max_length=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]

_WORKPAPERS = {
    "html": (page.render, "text/html"),
    "xlsx": (workbook.render, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


class _Filters(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    documents: list[Name] | None = None
    """Only the documents of these names."""
    company: Name | None = None

    def options(self, *but: str) -> dict[str, Any]:
        """As `Corpus` takes them. An empty list or text is no filter, as on the command line."""
        return {name: v for name, v in self if name not in but and v not in ([], "")}


class SearchRequest(_Filters):
    question: Question
    id: Name | None = None
    """Given back in place of the result's own."""
    retriever: Name = "auto"
    k: Annotated[int, Field(ge=1, le=1000)] = 10
    period: Name | None = None
    """Only the reports on this period, such as FY23."""


class AskRequest(SearchRequest):
    as_of: date | None = None
    """Ignores the reports on later periods."""
    reader: Literal["auto", "local", "single", "typed", "planner"] = "auto"
    few_shot: bool = False
    min_confidence: Share = MIN_CONFIDENCE
    verified_confidence: Share = VERIFIED_CONFIDENCE


class SeriesRequest(_Filters):
    question: Question
    as_of: date | None = None


class _CheckFilters(_Filters):
    period: Name | None = None
    as_of: date | None = None


class CheckRequest(_CheckFilters):
    text: Annotated[str, Field(min_length=1, max_length=1_000_000)]
    """The memo, as plain text or Markdown."""


class CheckFileRequest(_CheckFilters):
    file: UploadFile
    encoding: Name | None = None
    password: uploads.Password = None


class Notation(shapes.Shape):
    notation: str
    """{0} is the first input, {all} is all of them, and {rest} all but the first."""
    joint: str


@router.post("/search", response_model=shapes.SearchResult)
def search(request: SearchRequest, service: Serving) -> Json:
    """Find the passages and tables that bear on a question."""
    found = service.corpus.search(request.question, **request.options("question", "id"))
    return Json(replace(found, id=request.id or found.id).to_dict())


@router.post("/ask", response_model=shapes.Answer)
def ask(request: AskRequest, service: Serving) -> Json:
    """Answer from cited cells, quoted words, and arithmetic that is recomputed from them."""
    answer = service.corpus.ask(request.question, **request.options("question", "id"))
    return Json(replace(answer, id=request.id or answer.id).to_dict())


@router.post("/series", response_model=shapes.SeriesResult)
def series(request: SeriesRequest, service: Serving) -> Json:
    """One figure across periods and reports, each value cited."""
    return Json(service.corpus.series(request.question, **request.options("question")).to_dict())


@router.post("/check", response_model=shapes.CheckReport)
def check(request: CheckRequest, service: Serving) -> Json:
    """Tie out every figure of a text."""
    with service.checking:
        report = service.corpus.check(**request.options())
    return Json(service.checks.keep(report).to_dict())


@router.post("/check/file", response_model=shapes.CheckReport)
def check_file(
    request: Annotated[CheckFileRequest, Form(media_type="multipart/form-data")], service: Serving
) -> Json:
    """Tie out every figure of a memo in any format that can be ingested."""
    with service.checking:
        report = service.corpus.check(uploads.read(request.file), **request.options("file"))
    return Json(service.checks.keep(report).to_dict())


@router.get(
    "/checks/{id}/workpaper",
    response_class=Response,
    responses={200: {"content": {media_type: {} for _, media_type in _WORKPAPERS.values()}}},
)
def workpaper(id: str, service: Serving, format: Literal["xlsx", "html"] = "xlsx") -> Response:
    """Of one of the latest hundred checks since the server started, if its sources are held."""
    service.forget_removed()
    report, (render, media_type) = service.checks.get(id), _WORKPAPERS[format]
    name = f"{PurePosixPath(report.memo).stem}-workpaper.{format}"
    return download(render(report), name, media_type)


@router.get("/retrievers", response_model=list[str])
def retrievers() -> Json:
    """Each may also be followed by +rerank."""
    return Json(names())


@router.get("/operations", response_model=dict[str, Notation])
def operations() -> Json:
    """How to write out each `op` of a claim's program."""
    return Json(
        {name: {"notation": op.notation, "joint": op.joint} for name, op in OPERATIONS.items()}
    )
