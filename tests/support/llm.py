"""An OpenAI-compatible server on loopback that replays scripted replies and records requests."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tieout.models.llm import LlmEndpoint

KEY = "sk-fictional-key"


@dataclass
class Reply:
    """With a status other than 200, `text` is the error's message. `page` replaces the JSON."""

    text: str | None = ""
    status: int = 200
    finish_reason: str = "stop"
    page: str | None = None

    def body(self):
        if self.page is not None:
            return self.page
        if self.status != 200:
            return json.dumps({"error": {"message": self.text}})
        message = {"role": "assistant", "content": self.text}
        return json.dumps({"choices": [{"message": message, "finish_reason": self.finish_reason}]})


@contextmanager
def scripted_llm(*script):
    """A step is a text, a `Reply`, or a function from the request to either. The last repeats.

    The server has an `endpoint`, and the `requests` and `headers` that it was sent.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = script[min(len(server.requests), len(script) - 1)]
            server.requests.append(request)
            server.headers.append(self.headers)
            step = step(request) if callable(step) else step
            reply = step if isinstance(step, Reply) else Reply(step)
            self.send_response(reply.status)
            self.send_header("Content-Type", "text/html" if reply.page else "application/json")
            self.send_header("Retry-After-Ms", "1")
            with suppress(ConnectionError):  # The client may have given up.
                self.end_headers()
                self.wfile.write(reply.body().encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.headers = [], []
        server.endpoint = LlmEndpoint("scripted", f"http://127.0.0.1:{server.server_port}/v1", KEY)
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        try:
            yield server
        finally:
            server.shutdown()
