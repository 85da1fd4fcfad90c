"""The pinned Neo4j release: every jar that it runs on, with its SHA-256."""

import hashlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

NEO4J_VERSION = "2026.08.1"


@dataclass(frozen=True, slots=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def repository_path(self) -> str:
        return f"{self.group.replace('.', '/')}/{self.artifact}/{self.version}/{self._base_name}"

    @property
    def file_name(self) -> str:
        """With its group in front, since several groups have an artifact called "annotations"."""
        return f"{self.group}.{self._base_name}"

    @property
    def _base_name(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    def is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    lines = files(__package__).joinpath("jars.sha256").read_text("utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for sha256, coordinates in entries]
