"""What a server's error means, in words that never hold the key."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qsl

from tieout.domain.errors import ModelError
from tieout.models.llm.endpoint import LlmEndpoint
from tieout.models.llm.errors import BusyError, RateLimitError, RefusedError
from tieout.text.clean import tidy

_CHECK_THE_URL = "TIEOUT_LLM_URL, which usually ends in /v1"
_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|balance is too low|budget_exceeded")
_NO_MODEL = re.compile(
    r"model_not_found|(?:invalid|unknown) model|model \S+ (?:not found|does not exist)"
)
_FAULTS_OF_THE_REQUEST = (400, 413, 422, 501)
_LONGEST_WAIT_SECONDS = 600


def refusal(
    endpoint: LlmEndpoint, status: int, body: str, headers: Mapping[str, str]
) -> ModelError:
    model, address, whole = endpoint.model, endpoint.address, _redacted(endpoint, body)
    answered = f"{address} answered HTTP {status}: {_message(endpoint, body)}"
    if status in (401, 403):
        what = f"refused the API key for {model}" if endpoint.api_key else "needs an API key"
        return ModelError(f"{address} {what} (HTTP {status}); check TIEOUT_LLM_KEY")
    if status == 404 or (status == 400 and _NO_MODEL.search(whole.lower())):
        return ModelError(
            f"{address} has no model {model!r}, or is the wrong address (HTTP {status}); check "
            f"TIEOUT_LLM_MODEL, and {_CHECK_THE_URL}"
        )
    if status < 400 or status == 405:
        return ModelError(f"{address} is the wrong address (HTTP {status}); check {_CHECK_THE_URL}")
    if status == 402 or _NO_QUOTA.search(whole.lower()):
        return ModelError(f"the account has no quota left: {answered}")
    # Some servers call a format that they do not know an error of their own.
    if status in _FAULTS_OF_THE_REQUEST or (status == 500 and "response_format" in whole):
        return RefusedError(answered, whole)
    if status < 500 and status not in (408, 409, 429):
        return ModelError(answered)
    wait = _retry_after(headers)
    if wait and wait > _LONGEST_WAIT_SECONDS:
        return ModelError(f"{answered}; it asks for a wait of {wait / 60:.0f} minutes")
    return (RateLimitError if status == 429 else BusyError)(answered, wait)


def incompatible(endpoint: LlmEndpoint, body: str) -> ModelError:
    """For HTTP 200 without a completion. A gateway passes on its provider's failure that way."""
    with suppress(ValueError, LookupError, TypeError):
        if json.loads(body)["error"]["message"]:
            return BusyError(f"{endpoint.address} answered: {_message(endpoint, body)}")
    return ModelError(
        f"{endpoint.address} does not answer as an OpenAI-compatible server; check {_CHECK_THE_URL}"
    )


def _message(endpoint: LlmEndpoint, body: str) -> str:
    said: object = body
    with suppress(ValueError):
        said = json.loads(body)
    for wrapper in ("error", "message"):
        said = said.get(wrapper, said) if isinstance(said, dict) else said
    return _redacted(endpoint, tidy(str(said)))[:300]


def _redacted(endpoint: LlmEndpoint, text: str) -> str:
    secrets = [value for name, value in parse_qsl(endpoint.query) if name != "api-version"]
    secrets += re.findall(r"//[^/:]*:([^/]*)@", endpoint.url or "")
    for secret in filter(None, [endpoint.api_key, *secrets]):
        # A local server's key is often "x" or "none", which must not be cut out of other words.
        whole_word = r"(?<!\w){}(?!\w)" if len(secret) < 8 else "{}"
        text = re.sub(whole_word.format(re.escape(secret)), "[key]", text)
    return text


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", headers.get(name, "")):
            return float(headers[name]) * seconds
    try:
        date = parsedate_to_datetime(headers.get("retry-after", ""))
    except ValueError:
        return None
    return max(0.0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time())
