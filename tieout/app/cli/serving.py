"""Commands that keep running: serve, mcp."""

import html
import logging
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

import typer

from tieout.app.cli.browser import open_page
from tieout.app.cli.invocation import DONE, Invocation
from tieout.app.cli.terminal import say
from tieout.domain.errors import InputError, StoreError

if TYPE_CHECKING:
    from tieout.settings import Settings

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 5


def serve(
    run: Invocation,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="Any address but loopback needs TIEOUT_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(help="Another name by which clients call it, as behind a proxy. Repeatable."),
    ] = None,
    max_upload: Annotated[int, typer.Option(min=1, help="The largest upload, in MB.")] = 200,
    demo: Annotated[
        bool, typer.Option("--demo", help="First load the fictional demo into an empty corpus.")
    ] = False,
    opens: Annotated[
        bool, typer.Option("--open/--no-open", help="At a terminal, open the page in a browser.")
    ] = True,
) -> int:
    """Serve the web page, and REST under /v1."""
    import uvicorn

    from tieout.app.http import create_app
    from tieout.app.http.access import Access
    from tieout.app.http.home import Home
    from tieout.corpus import Corpus
    from tieout.settings import Settings

    settings = Settings.read(run.home)
    home, is_users_token = Home(settings), settings.token is not None
    access = Access.on(
        host, home.token, allow_host or (), max_upload, is_users_token=is_users_token
    )
    with _bound(host, port) as listener:
        _prepare(settings, demo)
        if not home.look():
            cause = f"there is no corpus in {settings.home} yet"
            log.warning("warning: %s. The first file that you add makes one there.", cause)
            home.watch()
        listener.listen()
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        link = f"{address}/?{urlencode({'token': home.token})}"
        # The user's own token is not printed, since a service's output is a log.
        url, token = (address, None) if is_users_token else (link, home.token)
        opening = _opened(link) if opens and sys.stdout.isatty() and not run.json else nullcontext()
        with Corpus(settings, waits_for_neo4j=False) as corpus, opening:
            config = uvicorn.Config(
                create_app(corpus, home, access),
                log_level="info" if run.debug else "warning",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                ws="none",
                lifespan="off",
                timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            )
            line = f"tieout is at {url}  (Ctrl+C stops it)"
            run.show({"url": url, "token": token}, lambda: say(line))
            uvicorn.Server(config).run([listener])
    return DONE


def mcp(run: Invocation) -> int:
    """Offer search, ask, check, series and read_table to an agent, by MCP on stdio."""
    from tieout.app.mcp import create_server
    from tieout.database import Database
    from tieout.settings import Settings

    with run.open() as corpus:
        server = create_server(corpus, Database(Settings.read(run.home)).require)
        logging.getLogger("tieout").propagate = False  # The SDK logs to stderr as well.
        server.run()
    return DONE


def _bound(host: str, port: int) -> socket.socket:
    """Bound before the slow steps, so that a port in use is told at once."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if not hasattr(socket, "SO_EXCLUSIVEADDRUSE"):  # On Windows it would share a used port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        cause = f"cannot listen on {host}, port {port}: {error.strerror}"
        raise InputError(f"{cause}; choose another with --host or --port") from error
    return listener


@contextmanager
def _opened(link: str) -> Iterator[None]:
    """Open a link through a private file, since every user can see a browser's command line."""
    with TemporaryDirectory(prefix="tieout-") as folder:
        page, target = Path(folder, "open.html"), html.escape(link)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">'
            f'<title>tieout</title><a href="{target}">Go on to tieout</a>'
        )
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=open_page, args=[page.as_uri()], daemon=True).start()
        yield


def _prepare(settings: "Settings", with_demo: bool) -> None:
    from tieout.app.demo import load_if_unused
    from tieout.corpus import Corpus

    with Corpus(settings) as corpus:
        if with_demo:
            load_if_unused(corpus)
        try:
            corpus.status()
        except StoreError as error:
            if settings.outside is None:
                raise
            log.warning("warning: %s Until it is up, the answer is 503.", error)
