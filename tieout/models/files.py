"""Model files, fetched once into the user's cache and checked against pinned hashes."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tieout.domain.errors import ModelError
from tieout.models.hub import public_token

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ModelFiles:
    repository: str
    revision: str
    sha256: Mapping[str, str]

    def folder(self, cache: Path) -> Path:
        return cache / "models" / self.repository.replace("/", "--")

    def missing(self, cache: Path) -> list[str]:
        return [
            name for name in self.sha256 if not self._is_intact(name, self.folder(cache) / name)
        ]

    def fetch(self, cache: Path) -> Path:
        """The folder that holds the files. With them in place, nothing goes to the network."""
        folder = self.folder(cache)
        if self.missing(cache):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                with FileLock(folder / "install.lock"):
                    for name in self.missing(cache):
                        self._download(name, folder / name)
            except ModelError:
                raise
            except Exception as error:  # The hub's client raises those of whichever HTTP library.
                raise ModelError(
                    f"cannot fetch {self.repository} from Hugging Face: {error}\nSet "
                    "HF_ENDPOINT to a mirror, and TIEOUT_MIRROR_TOKEN if that needs a login, or "
                    f"put {', '.join(self.sha256)} into {folder}."
                ) from error
        return folder

    def install(self, cache: Path, content_of: Callable[[str], bytes]) -> None:
        """Like `fetch`, for a machine that is handed the files."""
        folder = self.folder(cache)
        if not self.missing(cache):
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "install.lock"):
                for name in self.missing(cache):
                    content = content_of(name)
                    if hashlib.sha256(content).hexdigest() != self.sha256[name]:
                        raise ModelError(f"{name} came without the SHA-256 that tieout pins")
                    (folder / name).parent.mkdir(exist_ok=True)
                    (folder / name).write_bytes(content)
        except OSError as error:
            raise ModelError(
                f"cannot keep {self.repository} in {folder}: {error.strerror}; set TIEOUT_CACHE "
                "to a folder that can be written"
            ) from error

    def _download(self, name: str, target: Path) -> None:
        from huggingface_hub import hf_hub_download

        log.info("Fetching %s of %s. This happens once.", name, self.repository)
        token = public_token()
        fetched = Path(hf_hub_download(self.repository, name, revision=self.revision, token=token))
        if not self._is_intact(name, fetched):
            raise ModelError(
                f"{fetched} does not have the SHA-256 that tieout pins. Delete it, and check the "
                "mirror or proxy that served it."
            )
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(fetched, target)

    def _is_intact(self, name: str, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256[name]
