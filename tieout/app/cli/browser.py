"""The command that opens Neo4j Browser."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from tieout.app.cli.invocation import DONE, Invocation, Overwrite
from tieout.app.cli.terminal import say
from tieout.domain.errors import InputError


def browser(
    run: Invocation,
    answer: Annotated[
        str | None, typer.Argument(help="An answer's id, to see its evidence.", show_default=False)
    ] = None,
    opens: Annotated[
        bool, typer.Option("--open/--no-open", help="Open it, or only say where it is.")
    ] = True,
    export: Annotated[
        Path | None,
        typer.Option(help="Only write the style, favourites and guide into this folder."),
    ] = None,
    replace: Overwrite = False,
) -> int:
    """Open Neo4j Browser on the corpus, and say how to log in."""
    from tieout.database import Database
    from tieout.graph.browser import links
    from tieout.settings import Settings

    if export:
        return _export(run, export.expanduser(), replace)
    query = answer and links.answer_query(answer)
    database = Database(Settings.read(run.home))
    database.require()
    database.start()
    if answer:
        _check_stored(run, answer)
    endpoint, server = database.endpoint(), database.status()
    address = links.link_to(endpoint.browser, query) if query else endpoint.browser
    password = f"in {server.password_file}" if server.password_file else "of NEO4J_PASSWORD"

    def for_people() -> None:
        say(f"Neo4j Browser: {address}")
        say(f"Log in as {endpoint.username}, with the password {password}")
        if query:
            say("The query for the answer's evidence is in the editor: Ctrl+Enter runs it.")
        if not server.managed:
            say("If this server has its Browser elsewhere, set TIEOUT_BROWSER_URL.")
        if "/tieout/" not in (address or ""):
            say("`tieout browser --export FOLDER` writes the style and favourites to load into it.")
        if opens and address:
            open_page(address)

    login = {"username": endpoint.username, "password_file": server.password_file}
    run.show({"browser": address, "uri": endpoint.uri, **login}, for_people)
    return DONE


def open_page(address: str) -> None:
    """Without a desktop, Python would start a text browser in this terminal."""
    import webbrowser

    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(address)


def _check_stored(run: Invocation, answer: str) -> None:
    from tieout.cypher import query

    with run.open() as corpus:
        if not corpus.cypher(query("read/answer_evidence"), id=answer):
            raise InputError(f"this corpus has no answer {answer}")


def _export(run: Invocation, folder: Path, replace: bool) -> int:
    from tieout.graph.browser import kit

    style, favourites, guide = written = kit.export(folder, replace)

    def for_people() -> None:
        say(f"Drop {style} and {favourites} onto Browser's window. The guide is {guide}.")

    run.show({"written": list(map(str, written))}, for_people)
    return DONE
