"""Fetching the pinned jars into the user's cache. None is used before its hash is checked."""

import logging
import os
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import url2pathname

import requests
from filelock import FileLock
from requests.adapters import HTTPAdapter, Retry

from tieout.domain.errors import StoreError
from tieout.graph.server.jar_list import NEO4J_VERSION, Jar
from tieout.graph.server.maven_settings import MavenSettings, read_settings

log = logging.getLogger(__name__)

_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_DOWNLOADS_AT_ONCE = 8
_MAVEN_SECONDS = 1800


def jar_folder(cache: Path) -> Path:
    return cache / f"neo4j-{NEO4J_VERSION}"


def missing_jars(jars: Sequence[Jar], folder: Path) -> list[Jar]:
    return [jar for jar in jars if not jar.is_at(folder / jar.file_name)]


def install_jars(jars: Sequence[Jar], folder: Path, java_home: Path) -> list[Path]:
    """The class path, after fetching whichever jars are absent or damaged."""
    if missing_jars(jars, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "install.lock"), TemporaryDirectory(dir=folder) as scratch:
            _fetch(missing_jars(jars, folder), folder, Path(scratch), java_home)
    return [folder / jar.file_name for jar in jars]


def _fetch(jars: Sequence[Jar], folder: Path, scratch: Path, java_home: Path) -> None:
    if not jars:
        return
    log.info(
        "Fetching Neo4j Community %s (GPLv3; %d jars) into %s. "
        "This happens once, and takes a few minutes.",
        NEO4J_VERSION,
        len(jars),
        folder,
    )
    if mvn := shutil.which("mvn"):
        _copy_with_maven(mvn, jars, scratch, java_home)
    settings = read_settings()

    def install(jar: Jar) -> None:
        fetched = scratch / jar.file_name
        if not jar.is_at(fetched):
            _download(jar, fetched, settings, session)
        if not jar.is_at(fetched):
            raise StoreError(
                f"{jar.file_name} does not have the SHA-256 that tieout pins, so it was discarded. "
                "Check the Maven mirror or proxy that served it."
            )
        fetched.replace(folder / jar.file_name)

    with _session(settings) as session, ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        list(pool.map(install, jars))


def _copy_with_maven(mvn: str, jars: Sequence[Jar], scratch: Path, java_home: Path) -> None:
    (scratch / "pom.xml").write_text(_pom(jars), "utf-8")
    has_java = os.environ.get("JAVA_HOME") or shutil.which("java")
    command = [mvn, "-B", "-q", _COPY_GOAL, "-Dmdep.prependGroupId=true", "-DoutputDirectory=."]
    try:
        subprocess.run(
            command,
            cwd=scratch,
            env=None if has_java else {**os.environ, "JAVA_HOME": str(java_home)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_MAVEN_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        said = (getattr(error, "stdout", None) or b"").decode(errors="replace").strip()
        first_line = said.splitlines()[0][:300] if said else error
        log.warning("mvn failed (%s). Trying without it, with the same settings.", first_line)


def _pom(jars: Sequence[Jar]) -> str:
    nothing_else = "<exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>"
    dependencies = "".join(
        f"<dependency><groupId>{jar.group}</groupId><artifactId>{jar.artifact}</artifactId>"
        f"<version>{jar.version}</version><classifier>{jar.classifier}</classifier>"
        f"<exclusions>{nothing_else}</exclusions></dependency>"
        for jar in jars
    )
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>tieout</groupId>"
        "<artifactId>server</artifactId><version>1</version><packaging>pom</packaging>"
        f"<dependencies>{dependencies}</dependencies></project>"
    )


def _session(settings: MavenSettings) -> requests.Session:
    session = requests.Session()
    session.auth = settings.credentials
    retry = Retry(total=3, backoff_factor=0.5, status_forcelist=[429, 500, 502, 503, 504])
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def _download(jar: Jar, target: Path, settings: MavenSettings, session: requests.Session) -> None:
    local = settings.local_repository / jar.repository_path
    url = urlsplit(f"{settings.repository}/{jar.repository_path}")
    proxies = dict.fromkeys(["http", "https"], settings.proxy) if settings.proxy else None
    try:
        if jar.is_at(local):
            shutil.copyfile(local, target)
        elif url.scheme == "file":
            shutil.copyfile(url2pathname(url.path), target)
        elif settings.offline:
            raise OSError(
                f"Maven's settings say offline, and it is not in {settings.local_repository}"
            )
        else:
            reply = session.get(url.geturl(), timeout=(20, 120), proxies=proxies)
            if not reply.ok:
                raise OSError(f"the server answered {reply.status_code} {reply.reason}")
            target.write_bytes(reply.content)
    except OSError as error:
        cause = type(error).__name__ if isinstance(error, requests.RequestException) else error
        raise StoreError(
            f"cannot fetch {jar.file_name} from {url.hostname or url.path}: {cause}. Check the "
            "network, name a mirror in ~/.m2/settings.xml, or set NEO4J_URI to use another server."
        ) from error
