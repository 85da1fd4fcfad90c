"""Every setting, read once from the environment."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from tieout.domain.errors import InputError
from tieout.graph.connection import Endpoint

_IDLE_MINUTES = "30"


@dataclass(frozen=True, slots=True)
class Settings:
    """`outside` is the server that NEO4J_URI names. With one, the home is not used."""

    home: Path
    cache: Path
    java: Path | None
    idle_seconds: float
    outside: Endpoint | None

    @classmethod
    def read(cls, home: str | os.PathLike[str] | None = None) -> "Settings":
        """A home given here wins over NEO4J_URI, so a test or benchmark never meets users' data."""
        env = {name: value for name, value in os.environ.items() if value}
        outside = None
        if home is None and "NEO4J_URI" in env:
            login = env.get("NEO4J_USERNAME", "neo4j"), env.get("NEO4J_PASSWORD", "")
            outside = Endpoint(env["NEO4J_URI"], *login, env.get("NEO4J_DATABASE"))
        return cls(
            home=_path(home or env.get("TIEOUT_HOME", ".tieout")),
            cache=_path(env.get("TIEOUT_CACHE") or user_cache_path("tieout")),
            java=Path(env["TIEOUT_JAVA"]).expanduser() if "TIEOUT_JAVA" in env else None,
            idle_seconds=60 * _minutes(env.get("TIEOUT_IDLE_MINUTES", _IDLE_MINUTES)),
            outside=outside,
        )


def _path(path: str | os.PathLike[str]) -> Path:
    return Path(path).expanduser().resolve()


def _minutes(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise InputError(f"TIEOUT_IDLE_MINUTES is {text!r}; give minutes, or 0 for never")
    return float(text)
