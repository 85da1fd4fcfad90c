"""REST under /v1, and the web page that uses it."""

from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.responses import FileResponse

from tieout.app.http import documents, errors, evaluations, questions, sources
from tieout.app.http.access import Access, Gate
from tieout.app.http.home import Home
from tieout.app.http.service import Json, Service, Serving
from tieout.app.shapes import Shape
from tieout.corpus import Corpus
from tieout.domain.errors import NoCorpusError, TieoutError

_WEB = Path(__file__).parents[1] / "web"


class Health(Shape):
    ok: bool


def create_app(corpus: Corpus, home: Home, access: Access) -> FastAPI:
    app = FastAPI(
        title="tieout",
        summary="Every number in an answer is a cell, a quoted span, or arithmetic on them.",
        version=version("tieout"),
        docs_url=None,  # Both pages would load their scripts from elsewhere.
        redoc_url=None,
        # Else OTEL_* variables that happen to be set would send questions out.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
        responses=errors.RESPONSES,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = Service(corpus, home)
    # The gate checks the token. This only tells OpenAPI of it.
    bearer = Depends(HTTPBearer(auto_error=False))
    v1 = APIRouter(prefix="/v1", dependencies=[bearer, Depends(home.look)])
    for part in (questions, sources, documents, evaluations):
        v1.include_router(part.router)
    app.include_router(v1)
    app.get("/healthz", response_model=Health)(health)
    app.get("/", include_in_schema=False)(lambda: FileResponse(_WEB / "index.html"))
    app.mount("/static", StaticFiles(directory=_WEB))
    errors.explain_as_json(app)
    app.add_middleware(Gate, access=access)
    return app


def health(service: Serving) -> Json:
    """503 unless files can be added. It needs no token, so it keeps the details to itself."""
    try:
        service.require_neo4j()
    except NoCorpusError:
        return errors.reply(503, "the corpus is gone: its home was moved or deleted")
    except TieoutError:
        return errors.reply(503, "Neo4j does not answer; GET /v1/status says why")
    return Json({"ok": True})
