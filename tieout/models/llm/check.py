"""Whether the address, key, model and window are right, found out before a run."""

from threading import Event
from typing import Any

from tieout.domain.errors import ModelError
from tieout.models.llm.calls import Caller
from tieout.models.llm.endpoint import LIMIT_NAMES, LlmEndpoint
from tieout.models.llm.errors import BudgetSpentError, BusyError, RefusedError, UnreachableError
from tieout.models.llm.server import Server

_GREETING = [{"role": "user", "content": "Say OK."}]
_GREETING_TOKENS = 16  # The least that every server takes.
_NAMES_SHOWN = 8


def check(endpoint: LlmEndpoint, server: Server, caller: Caller) -> None:
    """A model that is listed costs nothing to check. Only a call can tell about any other.

    Azure lists no deployments, a gateway no aliases, and a narrow key may not read the list.
    """
    try:
        models = server.models()
    except UnreachableError:
        raise
    except ModelError:
        models = {}
    listed = models.get(endpoint.model) or models.get(f"{endpoint.model}:latest")
    # llama.cpp shows its list without a key, and gives its one model for any name.
    is_llama_cpp = any(model.get("owned_by") == "llamacpp" for model in models.values())
    if is_llama_cpp and len(models) == 1:
        (listed,) = models.values()
    if listed:
        _check_window(endpoint, listed)
    if listed and not is_llama_cpp:
        return
    try:
        _greet(caller, endpoint.limit_name)
    except (BudgetSpentError, BusyError):
        raise
    except ModelError as error:
        if listed or not models:
            raise
        names = ", ".join(map(repr, sorted(models)[:_NAMES_SHOWN]))
        more = " and more" * (len(models) > _NAMES_SHOWN)
        raise ModelError(f"{error}. It lists {names}{more}") from None


def _check_window(endpoint: LlmEndpoint, model: dict[str, Any]) -> None:
    meta = model.get("meta")
    window = meta.get("n_ctx") if isinstance(meta, dict) else model.get("max_model_len")
    if isinstance(window, int) and 0 < window < endpoint.window:
        raise ModelError(
            f"{endpoint.address} gives {endpoint.model} a window of {window} tokens, not "
            f"{endpoint.window}; set TIEOUT_LLM_WINDOW={window}"
        )


def _greet(caller: Caller, limit_name: str) -> None:
    try:
        caller.call({"messages": _GREETING, limit_name: _GREETING_TOKENS}, Event())
    except RefusedError as refusal:
        # A reasoning model objects to the limit's name or size, so the key and model are right.
        if not any(name in refusal.said for name in LIMIT_NAMES):
            raise ModelError(str(refusal)) from None
