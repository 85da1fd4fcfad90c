"""A web server on loopback that serves given bytes and records what it is asked."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import on_loopback


@contextmanager
def serving(files):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.path, self.headers))
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with on_loopback(Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        yield server
