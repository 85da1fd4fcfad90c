"""Routes on what the corpus holds: its status, adding and removing, and the jobs that do it."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from tieout.app import shapes
from tieout.app.http import jobs
from tieout.app.http.service import Json, Service, Serving
from tieout.app.http.uploads import Password, Spooled
from tieout.domain.errors import InputError
from tieout.ingest import containers, readers
from tieout.ingest.options import checked_overrides

router = APIRouter()

Wait = Annotated[bool, Query(description="Reply only once the job has ended")]
Override = Annotated[str | None, Field(max_length=1000)]

_MOST_FILES = 100


class IngestRequest(BaseModel):
    """The other fields are the options of `tieout ingest`."""

    model_config = ConfigDict(extra="forbid")

    file: list[UploadFile] = Field(default=[], description="Repeatable", max_length=_MOST_FILES)
    files: list[UploadFile] = Field(default=[], description="The same", max_length=_MOST_FILES)
    replace: bool = Field(default=False, description="Let a file replace a different document")
    company: Override = None
    type: Override = None
    period: Override = None
    language: Override = None
    decimal_mark: Override = None
    encoding: Override = None
    password: Password = None


class BuildRequest(BaseModel):
    """The options of `tieout build`."""

    model_config = ConfigDict(extra="forbid")

    only: list[Literal["entities", "metrics", "raptor", "communities"]] | None = None
    rebuild: bool = False
    dry_run: bool = False
    llm: bool = True
    max_cost: Annotated[float | None, Field(ge=0, allow_inf_nan=False)] = None
    max_calls: Annotated[int | None, Field(ge=0)] = None


class Job(shapes.Shape):
    id: str
    kind: jobs.Kind
    status: jobs.State
    """One that is done may still list files or items that failed, in its result."""
    documents: list[str]
    progress: str | None
    share: float | None
    """How much of the step that `progress` names is done, from 0 to 1."""
    result: shapes.IngestReport | shapes.BuildReport | None
    error: str | None


_ENDED = {"model": Job, "description": "With `wait`: the job, once it has ended"}


@router.get("/status", response_model=shapes.Status)
def status(service: Serving) -> Json:
    """The documents, counts, layers and corrections."""
    return Json(service.corpus.status().to_dict())


@router.get("/documents", response_model=list[shapes.Document])
def documents(service: Serving) -> Json:
    return Json(service.corpus.status().to_dict()["documents"])


@router.get("/formats", response_model=list[str])
def formats() -> Json:
    """The suffixes of the files that can be added. `tieout ingest` skips others in a folder."""
    return Json(sorted({*readers.suffixes(), *containers.SUFFIXES}))


@router.post("/documents", status_code=202, response_model=Job, responses={200: _ENDED})
async def ingest(
    request: Annotated[IngestRequest, Form(media_type="multipart/form-data")],
    service: Serving,
    wait: Wait = False,
) -> Json:
    """Add files, in the background."""
    return await _started(await run_in_threadpool(_submit_ingest, request, service), wait)


@router.delete("/documents/{name:path}", response_model=shapes.Removal)
def remove(name: str, service: Serving) -> Json:
    """Remove a document and all that quotes it. Lists the answers and checks that cited it."""
    removal = service.corpus.remove(name)
    service.forget_removed()
    return Json(removal.to_dict())


@router.post("/build", status_code=202, response_model=Job, responses={200: _ENDED})
async def build(service: Serving, request: BuildRequest | None = None, wait: Wait = False) -> Json:
    """Bring the derived layers up to date, in the background."""
    options = dict(request or BuildRequest())
    await run_in_threadpool(service.require_neo4j)
    job = service.jobs.submit("build", [], lambda: service.corpus.build(**options).to_dict())
    return await _started(job, wait)


@router.get("/jobs", response_model=list[Job])
def list_jobs(service: Serving) -> Json:
    """The latest first."""
    return Json(_shown(service.jobs.all(), service))


@router.get("/jobs/{id}", response_model=Job)
def job(id: str, service: Serving) -> Json:
    return Json(_shown([service.jobs.get(id)], service)[0])


def _shown(chosen: list[jobs.Job], service: Service) -> list[dict[str, Any]]:
    """Neo4j is asked only if need be, so that a job can be followed while it is away."""
    if any(job.may_quote for job in chosen):
        service.forget_removed()
    return [job.to_dict() for job in chosen]


def _submit_ingest(request: IngestRequest, service: Service) -> jobs.Job:
    options = {name: v for name, v in request if name not in ("file", "files")}
    checked_overrides(**{n: v for n, v in options.items() if n not in ("replace", "password")})
    if not (files := [Spooled(file) for file in (*request.file, *request.files)]):
        raise InputError("send one or more files as multipart/form-data, in the field `file`")
    service.require_neo4j()

    def work() -> dict[str, Any]:
        service.home.look()  # It may have gone while this job waited.
        report = service.corpus.ingest([file.take() for file in files], **options)
        service.home.look()  # Its first file has made it.
        return report.to_dict()

    return service.jobs.submit("ingest", [file.name for file in files], work)


async def _started(job: jobs.Job, wait: bool) -> Json:
    if wait:
        await asyncio.wrap_future(job.ended)
    return Json(job.to_dict(), 200 if wait else 202, {"Location": f"/v1/jobs/{job.id}"})
