"""`tieout serve` and its home: the token that it keeps there, and a home that is new or gone."""

import os
import pty
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.reports import annual_report
from tests.support.serving import TOKEN, client_of, serve_command, upload
from tieout.app.http.home import Home
from tieout.database import Database
from tieout.domain.errors import InputError
from tieout.settings import Settings

REVENUE = {"question": "What was Quill Paper's revenue in 2023?"}


def mode(path):
    return path.stat().st_mode & 0o777


def test_a_home_is_made_by_its_first_upload_keeps_the_token_and_is_not_made_again(new_home):
    with serve_command("--home", new_home, "--debug") as server:
        client, token = server.client, server.printed["token"]
        assert server.printed["url"] == f"{client.base_url}/?token={token}"
        assert client.get(server.printed["url"]).status_code == 200
        assert client_of(client.base_url, "a-guess").get("/v1/status").status_code == 401
        assert client.get("/healthz").status_code == 200
        assert client.get("/v1/documents").json() == []
        assert "there is no corpus" in client.post("/v1/ask", json=REVENUE).json()["error"]
        assert "there is no corpus" in client.post("/v1/build?wait=true").json()["error"]
        assert client.get("/v1/evaluations").json() == []
        assert not new_home.exists()
        assert upload(client, "quill.md", annual_report())["result"]["added"] == ["quill.md"]
        assert ((new_home / "token").read_text(), mode(new_home / "token")) == (token, 0o600)
    assert f"there is no corpus in {new_home} yet" in server.log
    assert token not in server.log

    with serve_command("--home", new_home) as server:
        assert server.printed["token"] == token
        client = server.client
        assert client.post("/v1/ask", json=REVENUE).json()["value"] == "1200"
        moved = new_home.rename(new_home.with_name("moved"))
        try:
            for reply in (
                client.get("/healthz"),
                client.get("/v1/status"),
                client.post("/v1/ask", json=REVENUE),
                client.post("/v1/documents", files={"file": ("a.md", b"x")}),
                client.post("/v1/build"),
            ):
                assert (reply.status_code, "is gone" in reply.json()["error"]) == (503, True)
            assert not new_home.exists()
        finally:
            moved.rename(new_home)
        assert client.get("/v1/jobs").json() == []


def test_with_an_outside_server_the_token_makes_no_corpus(corpus, scratch_home, tmp_path):
    endpoint = Database(Settings.read(scratch_home)).endpoint()
    env = {"NEO4J_URI": endpoint.uri, "NEO4J_PASSWORD": endpoint.password}
    with serve_command(env=env, cwd=tmp_path) as server:
        assert server.client.get("/healthz").status_code == 200
        assert upload(server.client, "quill.md", annual_report())["result"]["added"]
    home = tmp_path / ".tieout"
    assert (home / "token").read_text() == server.printed["token"]
    assert (mode(home), {f.name for f in home.iterdir()}) == (0o700, {".gitignore", "token"})
    assert not Database(Settings.read(home)).exists


def test_the_users_own_token_is_not_printed(tmp_path):
    with serve_command("--home", tmp_path / "new", env={"TIEOUT_TOKEN": TOKEN}) as server:
        assert server.client.get("/v1/status").status_code == 200
    assert TOKEN not in f"{server.printed} {server.log}"


def test_an_emptied_token_file_lets_nobody_in(tmp_path, monkeypatch):
    monkeypatch.delenv("TIEOUT_TOKEN", raising=False)
    (tmp_path / "token").write_text("\n")
    with pytest.raises(InputError, match="holds no token"):
        Home(Settings.read(tmp_path))


def test_at_a_terminal_a_browser_gets_the_token_by_a_private_file(tmp_path):
    os.mkfifo(told := tmp_path / "told")
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$@" > {told}\n')
    browser.chmod(0o700)
    env = os.environ | {"BROWSER": str(browser), "TMPDIR": str(tmp_path), "TIEOUT_TOKEN": ""}
    command = [sys.executable, "-m", "tieout", "serve", "--port", "0", "--home", tmp_path / "new"]
    screen, terminal = pty.openpty()
    with (
        subprocess.Popen(command, stdout=terminal, env=env) as server,
        os.fdopen(screen) as printed,
    ):
        os.close(terminal)
        try:
            url, token = re.search(r"(http\S+token=(\w+))", printed.readline()).group(1, 2)
            arguments = told.read_text().strip()
            page = Path(urlsplit(arguments).path)
            assert token not in arguments
            assert (f"url={url}" in page.read_text(), mode(page.parent)) == (True, 0o700)
        finally:
            server.terminate()
