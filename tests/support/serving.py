"""The HTTP server in a thread, a Chromium to look at it, and a Neo4j that can be taken away."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace

import httpx
import pytest
import uvicorn
from playwright.sync_api import sync_playwright

from tests.support.reports import Sheet
from tieout.app.http import create_app
from tieout.app.http.access import Access
from tieout.app.http.home import Home

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


TOKEN = "a-token-for-these-tests"


@contextmanager
def served(corpus, *, host="127.0.0.1", names=(), upload_mb=200):
    """Gives a client with the token. `host` is only what the checks take it to listen on."""
    home = Home(replace(corpus._settings, token=TOKEN))
    app = create_app(corpus, home, Access.on(host, TOKEN, names, upload_mb, is_users_token=True))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with client_of(url, TOKEN) as client:
                yield client
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@contextmanager
def serve_command(*options, env=None, cwd=None):
    """Runs `tieout serve`. The process has the JSON that it `printed`, a `client` and a `log`."""
    command = [sys.executable, "-m", "tieout", "serve", "--port", "0", "--json", *map(str, options)]
    env = os.environ | {"TIEOUT_TOKEN": ""} | (env or {})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, cwd=cwd, **pipes) as server:
        try:
            server.printed = json.loads(server.stdout.readline())
            token = env["TIEOUT_TOKEN"] or server.printed["token"]
            with client_of(server.printed["url"].partition("/?")[0], token) as server.client:
                yield server
        finally:
            server.terminate()
            server.log = server.stderr.read()


def client_of(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=url, headers=headers, timeout=300, trust_env=False)


def locked_pdf(folder, password):
    sheet = Sheet(folder / "locked.pdf", encrypt=password)
    sheet.line((72, "Quill Paper's revenue was $1,200 million in 2023."))
    return sheet.save().read_bytes()


def upload(client, name, content, **fields):
    content = content.encode() if isinstance(content, str) else content
    files = {"file": (name, content)}
    return client.post("/v1/documents?wait=true", files=files, data=fields).json()


@contextmanager
def chromium():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


class Relay:
    """Passes connections on to a port on loopback, while it `is_up`."""

    def __init__(self, port):
        self._target, self._links, self.is_up = ("127.0.0.1", port), [], True
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_up = False
        for link in self._links:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                if not self.is_up:
                    client.close()
                    continue
                self._links += (pair := [client, socket.create_connection(self._target)])
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    @staticmethod
    def _pass_on(source, target):
        with suppress(OSError), source:
            while data := source.recv(1 << 16):
                target.sendall(data)
