"""An OpenAI-compatible embeddings server on loopback, whose models are bags of hashed words."""

import json
import re
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

import numpy as np

from tests.support.loopback import on_loopback


def vector(model, text):
    """The number in a model's name is its dimensions. Two models share nothing."""
    words = re.findall(r"\w+", text.lower()) or [""]
    slots = [zlib.crc32(f"{word} {model}".encode()) for word in words]
    size = int(re.search(r"\d+", model)[0])
    return sum(np.random.default_rng(slot).normal(size=size) for slot in slots)


@contextmanager
def embeddings_server():
    """It has a `url`, the `texts` that it embedded, and the `headers` of each request.

    Its `before` sees each request first, and may change it, or return a status and a body.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.headers.append(self.headers)
            status, body = server.before(request) or self.embedded(request)
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())

        def embedded(self, request):
            if self.path.partition("?")[0] != "/v1/embeddings":
                return 404, ""
            server.texts += request["input"]
            data = [
                {"index": index, "embedding": vector(request["model"], text).tolist()}
                for index, text in enumerate(request["input"])
            ]
            return 200, json.dumps({"data": data[::-1]})  # Only the index tells the order.

        def log_message(self, *_):
            pass

    with on_loopback(Handler) as server:
        server.texts, server.headers, server.before = [], [], lambda _: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        yield server
