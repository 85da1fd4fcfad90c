"""Tests share real Neo4j servers in temporary homes: one with the demo, and some to write in."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

from tieout import Corpus
from tieout.app.demo import corpus_folder
from tieout.database import Database
from tieout.models.llm import client
from tieout.models.llm.cache import ReplyCache
from tieout.settings import Settings

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

# Servers this short-lived never earn back the optimising compiler's time, or the verifier's.
QUICK_START = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
]

# ranx would compile for a minute. It must be set before torch-geometric imports numba too.
os.environ["NUMBA_DISABLE_JIT"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs the tests of the demo, so that it is built only once.

    The others go file by file to whichever process is free. Each process has a scratch server.
    """
    for item in items:
        group = "demo_home" if "demo_home" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_corpus():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "TIEOUT_LLM_"))]:
            patch.delenv(name)
        patch.delenv("TIEOUT_HOME", raising=False)
        # Else each of some hundred child processes would compile the package anew.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("JAVA_TOOL_OPTIONS", " ".join(QUICK_START))
        patch.setenv("TIEOUT_IDLE_MINUTES", "15")
        yield


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call():
    """With the test's name in the environment, no parser would serve two tests."""
    os.environ.pop("PYTEST_CURRENT_TEST", None)
    try:
        return (yield)
    finally:
        os.environ["PYTEST_CURRENT_TEST"] = ""  # pytest expects to find it.


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real reports in ../shared/data are not beside this checkout")
    return SHARED_DATA


def served_home(tmp_path_factory, name):
    home = tmp_path_factory.mktemp(name) / "corpus.tieout"
    yield home
    Database(Settings.read(home)).stop()


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    yield from served_home(tmp_path_factory, "demo")


@pytest.fixture(scope="session")
def scratch_home(tmp_path_factory):
    yield from served_home(tmp_path_factory, "scratch")


@pytest.fixture
def new_home(tmp_path_factory):
    yield from served_home(tmp_path_factory, "a home, née new")


@pytest.fixture(scope="session")
def demo(demo_home):
    """The demo corpus. Tests ask it questions and leave its documents alone."""
    with Corpus.open(demo_home) as corpus:
        assert not corpus.ingest(corpus_folder()).failed
        assert not corpus.build().failed
        yield corpus


@pytest.fixture(scope="session")
def scratch_driver(scratch_home):
    """A driver that may write, as another application on the same database would."""
    with Database(Settings.read(scratch_home)).endpoint().driver() as driver:
        yield driver


@pytest.fixture
def corpus(scratch_home, scratch_driver):
    """An empty corpus."""
    scratch_driver.execute_query("MATCH (node) DETACH DELETE node")
    with Corpus.open(scratch_home) as corpus:
        yield corpus


@pytest.fixture
def with_llm(corpus, scratch_home, tmp_path_factory, monkeypatch):
    """Opens the empty corpus with a scripted server as its LLM, and with no cached reply."""
    replies = tmp_path_factory.mktemp("replies")
    monkeypatch.setattr(client, "ReplyCache", lambda _, endpoint: ReplyCache(replies, endpoint))
    with ExitStack() as opened:

        def open_with(server, prompts=replies / "prompts", **terms):
            llm = replace(server.endpoint, concurrency=1, **terms)
            settings = replace(Settings.read(scratch_home), llm=llm, prompts=prompts)
            return opened.enter_context(Corpus(settings))

        yield open_with


@pytest.fixture
def cli(tmp_path):
    """Runs `tieout` as a new process. With --json, the result has the parsed output as `data`."""

    def run(*arguments, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "tieout", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            timeout=600,
        )
        assert "Traceback" not in result.stderr or "--debug" in arguments, result.stderr
        if "--json" in arguments:
            result.lines = [json.loads(line) for line in result.stdout.splitlines()]
            result.data = result.lines[0]
        return result

    return run
