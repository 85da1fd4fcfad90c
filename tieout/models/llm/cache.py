"""Whole replies on disk, each in a file named by a hash of what was asked.

A reply records the documents that its request may have quoted, so that it can go with any of them.
Many replies share such a set, so each set is kept once, under `about`, as hashes of names.
"""

import hashlib
import json
import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from tieout.domain.errors import ModelError
from tieout.models.llm.endpoint import LlmEndpoint

log = logging.getLogger(__name__)

Names = frozenset[str]


class ReplyCache:
    def __init__(self, folder: Path, endpoint: LlmEndpoint) -> None:
        self._folder, self._endpoint = folder, endpoint
        self._has_warned = False
        self._set_names: dict[Names, str] = {}

    def key(self, *asked: object) -> str:
        endpoint = self._endpoint
        terms = filter(None, [endpoint.query, sorted(endpoint.parameters.items())])
        content = json.dumps([endpoint.model, endpoint.address, *asked, *terms], default=dict)
        return hashlib.sha256(content.encode()).hexdigest()

    def get(self, key: str, about: Names = frozenset()) -> str | None:
        """A reply that is found is from then on also `about` these documents."""
        entry = _entry(self._folder / f"{key}.json")
        if about and about not in self._set_names:
            self._enter(about)
        if not isinstance(reply := entry.get("reply"), str):
            return None
        if about and self._set_names[about] not in entry.get("about", ()):
            self.put(key, reply, about)
        return reply

    def put(self, key: str, reply: str, about: Names = frozenset()) -> None:
        """After a `get` with the same documents. If one has been removed since, nothing is kept."""
        file, own = self._folder / f"{key}.json", [self._set_names[about]] if about else []
        if all((self._folder / "about" / name).exists() for name in own):
            sets = {*_entry(file).get("about", ()), *own}
            self._write(file, {"reply": reply, "about": sorted(sets)})

    def _enter(self, about: Names) -> None:
        documents = _hashes(about)
        (name,) = _hashes(["".join(documents)])
        if not (listing := self._folder / "about" / name).exists():
            self._write(listing, {"documents": documents})
        self._set_names[about] = name

    def _write(self, file: Path, content: object) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.parent.mkdir(exist_ok=True)
            with NamedTemporaryFile("w", suffix=".json", dir=file.parent, delete=False) as draft:
                json.dump(content, draft)
            Path(draft.name).replace(file)
        except OSError as error:
            if not self._has_warned:
                log.warning("Cannot keep the LLM's replies in %s: %s", self._folder, error.strerror)
            self._has_warned = True


def forget(folder: Path, names: Collection[str]) -> None:
    """Delete the replies that may quote these documents, and those with no record of that."""
    removed = set(_hashes(names))
    unrelated = set()
    try:
        for listing in folder.glob("about/*"):
            if removed.isdisjoint(_entry(listing).get("documents", removed)):
                unrelated.add(listing.name)
            else:
                listing.unlink(missing_ok=True)  # First, so that no reply in flight is kept.
        for file in folder.glob("*.json"):
            about = _entry(file).get("about")
            if not about or not unrelated.issuperset(about):
                file.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(
            f"cannot delete the LLM's replies in {folder} ({error.strerror}), so nothing was "
            "removed; delete that folder, and run the command again"
        ) from error


def _hashes(names: Iterable[str]) -> list[str]:
    return sorted(hashlib.sha256(name.encode()).hexdigest()[:16] for name in names)


def _entry(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(file.read_bytes()))
    return {}
