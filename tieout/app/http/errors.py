"""Every failure as `{"error"}`, with a status that says whose it is."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tieout.app.http.jobs import BusyError
from tieout.app.http.service import Json
from tieout.app.shapes import Error
from tieout.domain import errors

log = logging.getLogger(__name__)

_STATUSES: list[tuple[type[Exception], int]] = [
    (errors.NotFoundError, 404),
    (errors.EmptyCorpusError, 409),
    (errors.NotBuiltError, 409),
    (errors.DocumentError, 422),
    (BusyError, 429),
    (errors.ModelError, 502),
    (errors.StoreError, 503),
    (errors.TieoutError, 400),
]
_MEANINGS = {
    400: "The question, a filter or an option cannot be used",
    401: "The token is missing or wrong",
    403: "The Host or the Origin is not this server's",
    404: "The corpus has no such thing",
    409: "The corpus is empty, or a layer that is needed has not been built",
    413: "The request is too large",
    422: "The request does not fit the schema, or its file cannot be read",
    429: "Too many jobs are waiting",
    502: "A model failed",
    503: "Neo4j is down or starting, or the corpus's home is gone",
}
RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Error, "description": meaning} for status, meaning in _MEANINGS.items()
}


def reply(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Json:
    again = {"Retry-After": "5"} if status in (429, 503) else {}
    return Json({"error": cause}, status, {**again, **(headers or {})})


def explain_as_json(app: FastAPI) -> None:
    for kind in (errors.TieoutError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, explained)


async def explained(_: Request, error: Exception) -> Json:
    if isinstance(error, HTTPException):
        return reply(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return reply(422, "; ".join(map(_fault, error.errors()[:5])))
    if isinstance(error, errors.NoCorpusError) and error.was_there:
        return reply(503, str(error))
    return reply(next(code for kind, code in _STATUSES if isinstance(error, kind)), str(error))


def unexpected(error: Exception) -> Json:
    log.error("error: unexpected %r", error)
    log.debug("", exc_info=error)
    return reply(500, f"unexpected {error!r}; `tieout serve --debug` shows where")


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']}"
    if fault["loc"] == ("body",):
        return "the body must be a JSON object, sent with Content-Type: application/json"
    return f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}"
