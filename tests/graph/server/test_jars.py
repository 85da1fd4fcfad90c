"""Fetching without Maven, from a mirror that the test serves."""

import hashlib
from base64 import b64encode

import pytest

from tests.support.reports import write
from tests.support.web import serving
from tieout.domain.errors import StoreError
from tieout.graph.server.jar_list import NEO4J_VERSION, Jar, pinned_jars
from tieout.graph.server.jars import install_jars

CONTENT = b"a fictional jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "thing", "1.0", "linux")
PATH = "/org/example/thing/1.0/thing-1.0-linux.jar"


@pytest.fixture
def install(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("MAVEN_HOME", raising=False)

    def run(url, more=""):
        mirror = f"<mirror><id>bank</id><mirrorOf>*</mirrorOf><url>{url}/</url></mirror>"
        settings = f'<settings xmlns="urn:fictional"><mirrors>{mirror}</mirrors>{more}</settings>'
        write(tmp_path, ".m2/settings.xml", settings)
        (installed,) = install_jars([JAR], tmp_path / "jars", tmp_path)
        return installed

    return run


def test_the_users_mirror_and_login_are_used_once(install, monkeypatch):
    monkeypatch.setenv("MIRROR_KEY", "key")
    login = "<id>bank</id><username>me</username><password>${env.MIRROR_KEY}</password>"
    with serving({PATH: CONTENT}) as mirror:
        for _ in range(2):
            assert (
                install(mirror.url, f"<servers><server>{login}</server></servers>").read_bytes()
                == CONTENT
            )
    assert [h["Authorization"] for _, h in mirror.requests] == [
        f"Basic {b64encode(b'me:key').decode()}"
    ]


def test_the_users_proxy_is_used(install):
    with serving({}) as mirror, serving({mirror.url + PATH: CONTENT}) as proxy:
        address = f"<host>127.0.0.1</host><port>{proxy.server_port}</port>"
        assert (
            install(mirror.url, f"<proxies><proxy>{address}</proxy></proxies>").read_bytes()
            == CONTENT
        )
    assert mirror.requests == []


def test_a_jar_with_another_hash_is_never_installed(install, tmp_path):
    with serving({PATH: b"tampered"}) as mirror, pytest.raises(StoreError, match="SHA-256"):
        install(mirror.url)
    assert not list((tmp_path / "jars").rglob("*.jar"))


def test_a_damaged_jar_in_the_cache_is_fetched_again(install):
    with serving({PATH: CONTENT}) as mirror:
        install(mirror.url).write_bytes(b"bit rot")
        assert install(mirror.url).read_bytes() == CONTENT


def test_offline_settings_use_the_local_repository_or_say_what_is_missing(install, tmp_path):
    with serving({PATH: CONTENT}) as mirror:
        with pytest.raises(StoreError, match="offline"):
            install(mirror.url, "<offline>true</offline>")
        write(tmp_path, f".m2/repository{PATH}", CONTENT.decode())
        assert install(mirror.url, "<offline>true</offline>").read_bytes() == CONTENT
    assert mirror.requests == []


def test_a_mirror_without_the_jar_is_named_with_what_to_do(install):
    with (
        serving({}) as mirror,
        pytest.raises(StoreError, match=r"thing-1.0.*127.0.0.1.*404.*NEO4J_URI"),
    ):
        install(mirror.url)


@pytest.mark.parametrize(
    ("script", "downloads"), [(f"printf '{CONTENT.decode()}' > {JAR.file_name}", 0), ("exit 1", 1)]
)
def test_mvn_on_the_path_goes_first_and_its_failure_is_not_the_end(
    install, tmp_path, script, downloads
):
    write(tmp_path, "bin/mvn", f"#!/bin/sh\n{script}\n").chmod(0o755)
    with serving({PATH: CONTENT}) as mirror:
        assert install(mirror.url).read_bytes() == CONTENT
    assert len(mirror.requests) == downloads


def test_the_list_pins_the_release_that_the_code_names():
    versions = {jar.artifact: jar.version for jar in pinned_jars()}
    assert versions["neo4j"] == NEO4J_VERSION
    assert "neo4j-browser" in versions
