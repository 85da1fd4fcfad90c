"""An OpenAI-compatible server on loopback that replays scripted replies and records requests."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler

from pydantic import BaseModel

from tests.support.loopback import on_loopback
from tieout.models.llm import Budget, Llm, LlmEndpoint, Request

KEY = "sk-fictional-key"


@dataclass
class Reply:
    """With a status other than 200, `text` is the error's message. `page` replaces the JSON.

    `usage` is the tokens read and written. Status 0 closes the connection without a reply.
    """

    text: str | None = ""
    status: int = 200
    finish_reason: str = "stop"
    page: str | None = None
    usage: tuple[int, int] | None = None
    headers: dict[str, str] = field(default_factory=lambda: {"Retry-After-Ms": "1"})

    def body(self):
        if self.page is not None:
            return self.page
        if self.status != 200:
            return json.dumps({"error": {"message": self.text}})
        message = {"role": "assistant", "content": self.text}
        body = {"choices": [{"message": message, "finish_reason": self.finish_reason}]}
        if self.usage:
            body["usage"] = {"prompt_tokens": self.usage[0], "completion_tokens": self.usage[1]}
        return json.dumps(body)


@contextmanager
def scripted_llm(*script, models=("scripted",)):
    """A step is a text, a `Reply`, or a function from the request to either. The last repeats.

    The server has an `endpoint`, and the `requests`, `headers` and `paths` of the POSTs that it
    was sent. `models` answers a GET: names, whole entries, or a `Reply`.
    """
    arriving = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if isinstance(models, Reply):
                return self.answer(models)
            listed = [{"id": model} if isinstance(model, str) else model for model in models]
            self.answer(Reply(page=json.dumps({"data": listed})))

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with arriving:
                step = script[min(len(server.requests), len(script) - 1)]
                server.requests.append(request)
                server.headers.append(self.headers)
                server.paths.append(self.path)
            step = step(request) if callable(step) else step
            self.answer(step if isinstance(step, Reply) else Reply(step))

        def answer(self, reply):
            if not reply.status:
                return
            body = reply.body()
            self.send_response(reply.status)
            self.send_header("Content-Type", "text/html" if body[:1] == "<" else "application/json")
            for name, value in reply.headers.items():
                self.send_header(name, value)
            with suppress(ConnectionError):  # The client may have given up.
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with on_loopback(Handler) as server:
        server.requests, server.headers, server.paths = [], [], []
        server.endpoint = LlmEndpoint("scripted", f"http://127.0.0.1:{server.server_port}/v1", KEY)
        yield server


class Word(BaseModel):
    word: str


def asking(*words, max_tokens=50):
    """A request for each word, which `echo` answers."""
    return [
        Request(
            [{"role": "system", "content": "Repeat."}, {"role": "user", "content": str(word)}],
            Word,
            max_tokens,
        )
        for word in words
    ]


def word_in(request):
    return next(m["content"] for m in request["messages"] if m["role"] == "user").split()[-1]


def echo(request):
    return json.dumps({"word": word_in(request)})


def one_at_a_time(server, cache, **terms):
    """A client whose calls meet the steps of a script in order."""
    budget = terms.pop("budget", Budget())
    return Llm(replace(server.endpoint, concurrency=1, **terms), cache, budget=budget)
