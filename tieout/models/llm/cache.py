"""Whole replies on disk, each in a file named by a hash of what was asked."""

import hashlib
import json
import logging
from pathlib import Path
from tempfile import NamedTemporaryFile

from tieout.models.llm.endpoint import LlmEndpoint

log = logging.getLogger(__name__)


class ReplyCache:
    def __init__(self, folder: Path, endpoint: LlmEndpoint) -> None:
        self._folder, self._endpoint = folder, endpoint
        self._has_warned = False

    def key(self, *asked: object) -> str:
        endpoint = self._endpoint
        terms = filter(None, [endpoint.query, sorted(endpoint.parameters.items())])
        content = json.dumps([endpoint.model, endpoint.address, *asked, *terms], default=dict)
        return hashlib.sha256(content.encode()).hexdigest()

    def get(self, key: str) -> str | None:
        try:
            reply = json.loads((self._folder / f"{key}.json").read_bytes())["reply"]
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return reply if isinstance(reply, str) else None

    def put(self, key: str, reply: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile("w", dir=self._folder, delete=False) as draft:
                json.dump({"reply": reply}, draft)
            Path(draft.name).replace(self._folder / f"{key}.json")
        except OSError as error:
            if not self._has_warned:
                log.warning("Cannot keep the LLM's replies in %s: %s", self._folder, error.strerror)
            self._has_warned = True
