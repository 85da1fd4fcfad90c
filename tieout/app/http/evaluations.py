"""Routes on the experiments that the corpus holds."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from tieout.app import shapes
from tieout.app.http.service import Json, Serving

router = APIRouter()


class Evaluation(shapes.Shape):
    id: str
    dataset: str
    finished_at: str
    questions: int
    systems: dict[str, dict[str, float]]
    """Each system's mean of each metric."""


@router.get("/evaluations", response_model=list[Evaluation])
def evaluations(service: Serving) -> Json:
    """The finished runs of `tieout eval`, the latest first."""
    from tieout.eval.report.stored import finished_runs

    return Json(finished_runs(service.corpus) if service.corpus.exists else [])


@router.get(
    "/evaluations/{id}/report",
    response_class=Response,
    responses={200: {"content": {"text/html": {}}}},
)
def report(id: str, service: Serving) -> HTMLResponse:
    """The page that `tieout eval -o report.html` writes."""
    from tieout.eval.report.stored import page_of

    return HTMLResponse(page_of(service.corpus, id))
