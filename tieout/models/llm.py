"""A chat model behind any OpenAI-compatible server. No reply is paid for twice."""

import hashlib
import json
import logging
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from tieout.domain.errors import ModelError
from tieout.text.clean import storable, tidy

log = logging.getLogger(__name__)

Message = Mapping[str, Any]

_OPENAI = "https://api.openai.com/v1"
_HEARTBEAT_SECONDS = 2.0
_FAULTS_OF_THE_REQUEST = (400, 413, 422)


class NoReplyError(ModelError):
    """This request got no whole reply. Another may."""


@dataclass(frozen=True, slots=True)
class LlmEndpoint:
    """Without a `url` it is OpenAI's own server. A local one may need no key."""

    model: str
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)

    @property
    def address(self) -> str:
        """The URL as it may be shown: without a password or query."""
        return re.sub(r"(?<=//)[^/]*@|\?.*", "", self.url or _OPENAI).rstrip("/")


class Llm:
    """`cache` is the user's cache folder, and `timeout` is in seconds, for each attempt."""

    def __init__(
        self, endpoint: LlmEndpoint, cache: Path, *, timeout: float = 300, retries: int = 3
    ) -> None:
        self._endpoint, self._folder = endpoint, cache / "llm"
        self._timeout, self._retries = timeout, retries

    def reply(self, messages: Sequence[Message], waiting: Callable[[], None] = lambda: None) -> str:
        """`waiting` is called every few seconds until the reply is there."""
        request = json.dumps([self._endpoint.model, self._endpoint.address, messages])
        file = self._folder / f"{hashlib.sha256(request.encode()).hexdigest()}.json"
        try:
            return str(json.loads(file.read_bytes())["reply"])
        except (OSError, ValueError):
            text = _patiently(lambda: self._request(messages), waiting)
        self._keep(file, text)
        return text

    def _keep(self, file: Path, text: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile("w", dir=self._folder, delete=False) as draft:
                json.dump({"reply": text}, draft)
            Path(draft.name).replace(file)
        except OSError as error:
            log.warning("Cannot keep the LLM's reply in %s: %s", self._folder, error.strerror)

    def _request(self, messages: Sequence[Message]) -> str:
        client, address = self._client, self._endpoint.address
        import openai

        try:
            response = client.chat.completions.create(model=self._endpoint.model, messages=messages)
            choice = response.choices[0]
            text, ending = choice.message.content, choice.finish_reason
        # The SDK's errors are not chained: they may quote the key.
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None
        except openai.APITimeoutError:
            raise ModelError(f"{address} did not answer in {self._timeout:g} seconds") from None
        except openai.APIConnectionError:
            raise ModelError(f"cannot reach {address}; check TIEOUT_LLM_URL") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ModelError(
                f"{address} does not answer as an OpenAI-compatible server; check "
                "TIEOUT_LLM_URL, which usually ends in /v1"
            ) from None
        if ending in ("length", "content_filter"):
            raise NoReplyError("the model's reply was cut off")
        if not isinstance(text, str) or not text.strip():
            raise NoReplyError("the model's reply was empty")
        return storable(text)

    def _refusal(self, status: int, body: object) -> ModelError:
        model, address, key = self._endpoint.model, self._endpoint.address, self._endpoint.api_key
        if status in (401, 403):
            what = f"refused the API key for {model}" if key else "needs an API key"
            return ModelError(f"{address} {what} (HTTP {status})")
        if status == 404:
            return ModelError(
                f"{address} has no model {model!r}, or is the wrong address (HTTP 404); check "
                "TIEOUT_LLM_MODEL, and TIEOUT_LLM_URL, which usually ends in /v1"
            )
        said = str(body.get("message", body) if isinstance(body, dict) else body)
        said = tidy(said.replace(key, "[key]") if key else said)[:300]
        kind = NoReplyError if status in _FAULTS_OF_THE_REQUEST else ModelError
        return kind(f"{address} answered HTTP {status}: {said}")

    @cached_property
    def _client(self) -> Any:
        try:
            import openai
        except ImportError as error:
            raise ModelError(
                'calling an LLM needs `pip install ".[vision]"` in your clone of tieout'
            ) from error
        # Both are always given, or the SDK would take them from the environment.
        url, key = self._endpoint.url or _OPENAI, self._endpoint.api_key or "none"
        if not re.fullmatch(r"https?://(?:[^\s/]*@)?(?:\[\S+\]|[^\s/:]+)(?::\d+)?(?:/\S*)?", url):
            raise ModelError("TIEOUT_LLM_URL must be an address like http://localhost:11434/v1")
        if not re.fullmatch("[!-~]+", key):
            raise ModelError("the API key holds a space, a line break or a character beyond ASCII")
        return openai.OpenAI(
            base_url=url, api_key=key, timeout=self._timeout, max_retries=self._retries
        )


def _patiently(work: Callable[[], str], waiting: Callable[[], None]) -> str:
    outcome: Future[str] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # A pool's thread would hold up Ctrl-C.
    while not wait([outcome], _HEARTBEAT_SECONDS).done:
        waiting()
    return outcome.result()
