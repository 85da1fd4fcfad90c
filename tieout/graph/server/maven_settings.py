"""What Maven's settings.xml says about reaching the central repository, for use without Maven."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit
from xml.etree import ElementTree

from jgo.constants import MAVEN_CENTRAL_URL

from tieout.domain.errors import StoreError

Entry = dict[str, str]


@dataclass(frozen=True, slots=True)
class MavenSettings:
    repository: str
    local_repository: Path
    credentials: tuple[str, str] | None = None
    proxy: str | None = None
    offline: bool = False


def read_settings() -> MavenSettings:
    """The user's settings, over those of the Maven installation if there is one."""
    user_folder = Path.home() / ".m2"
    files = [user_folder / "settings.xml", *_installation_settings()]
    roots = [_parse(file) for file in files if file.is_file()]

    def entries(group: str, item: str) -> list[Entry]:
        found = (entry for root in roots for entry in root.iterfind(f"{{*}}{group}/{{*}}{item}"))
        return [_fields(entry) for entry in found]

    top = {key: value for root in reversed(roots) for key, value in _fields(root).items() if value}
    mirror = _mirror_of_central(entries("mirrors", "mirror"))
    repository = mirror.get("url", MAVEN_CENTRAL_URL).rstrip("/")
    server = next((s for s in entries("servers", "server") if s.get("id") == mirror.get("id")), {})
    return MavenSettings(
        repository,
        Path(top.get("localRepository", user_folder / "repository")),
        (server["username"], server.get("password", "")) if "username" in server else None,
        _proxy(entries("proxies", "proxy"), urlsplit(repository).hostname or ""),
        top.get("offline") == "true",
    )


def _installation_settings() -> list[Path]:
    mvn = shutil.which("mvn")
    homes = [os.environ.get("MAVEN_HOME"), mvn and Path(mvn).resolve().parents[1]]
    return [Path(home, "conf", "settings.xml") for home in homes if home]


def _parse(file: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, OSError) as error:
        raise StoreError(f"cannot read the Maven settings in {file}: {error}") from error


def _fields(element: ElementTree.Element) -> Entry:
    def expand(reference: re.Match[str]) -> str:
        if reference[1] == "user.home":
            return str(Path.home())
        return os.environ.get(reference[1].removeprefix("env."), reference[0])

    return {
        child.tag.rpartition("}")[2]: re.sub(r"\$\{([^}]+)}", expand, (child.text or "").strip())
        for child in element
    }


def _mirror_of_central(mirrors: list[Entry]) -> Entry:
    """As in Maven, a mirror that names the repository comes before one with a wildcard."""
    for wanted in ({"central"}, {"*", "external:*"}):
        for mirror in mirrors:
            mirrored = {name.strip() for name in mirror.get("mirrorOf", "").split(",")}
            if mirrored & wanted and "!central" not in mirrored:
                return mirror
    return {}


def _proxy(proxies: list[Entry], host: str) -> str | None:
    for proxy in proxies:
        exempt = re.escape(proxy.get("nonProxyHosts", "")).replace(r"\*", ".*").replace(r"\|", "|")
        if proxy.get("active") == "false" or "host" not in proxy or re.fullmatch(exempt, host):
            continue
        login = ":".join(quote(proxy.get(key, ""), safe="") for key in ("username", "password"))
        address = f"{proxy['host']}:{proxy.get('port', '8080')}"
        return f"http://{login}@{address}" if "username" in proxy else f"http://{address}"
    return None
