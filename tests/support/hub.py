"""A Hugging Face hub on loopback, which records the token that each request came with."""

import hashlib
import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import on_loopback

COMMIT = "a" * 40
GOOD_TOKEN = "hf_fictional"


@contextmanager
def mock_hub(files, *, needs_login=False):
    """Every repository holds these files. A wrong token is refused, also for a public one."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def do_HEAD(self):
            token = self.headers.get("Authorization", "").removeprefix("Bearer ") or None
            server.requests.append((self.path, token))
            status, headers, body = self.reply_to(token)
            self.send_response(status)
            etag = hashlib.sha1(body).hexdigest()
            own = {"X-Repo-Commit": COMMIT, "ETag": etag, "Content-Length": len(body)}
            for name, value in (own | headers).items():
                self.send_header(name, value)
            self.end_headers()
            return body

        def reply_to(self, token):
            if token not in (None, GOOD_TOKEN):
                return 401, {"X-Error-Message": "Invalid credentials in Authorization header"}, b""
            if needs_login and not token:
                return 401, {"X-Error-Code": "GatedRepo"}, b""
            path = self.path.partition("?")[0]
            if (name := re.sub(r".*/resolve/\w+/", "", path)) in files:
                return 200, {}, files[name]
            if re.fullmatch(r"/api/models/[^/]+/[^/]+(/revision/\w+)?", path):
                siblings = [{"rfilename": name} for name in files]
                return 200, {}, json.dumps({"id": "", "sha": COMMIT, "siblings": siblings}).encode()
            if re.fullmatch(r"/api/models/.*/tree/\w+", path):
                return 200, {}, b"[]"
            return 404, {"X-Error-Code": "EntryNotFound"}, b""

        def log_message(self, *_):
            pass

    with on_loopback(Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        yield server
