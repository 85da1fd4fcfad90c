"""What every command shares: --home, --json and --debug, logging, errors and the exit status."""

import inspect
import json
import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from tieout.app.cli.logs import Stderr
from tieout.app.cli.terminal import complain
from tieout.domain.errors import TieoutError

if TYPE_CHECKING:
    from tieout.corpus import Corpus

DONE, DONE_WITH_FAILURES, NOTHING_DONE, INTERRUPTED = 0, 1, 2, 130

_SHARED = "Options of every command"
Home = Annotated[
    Path | None,
    typer.Option(
        "--home",
        help="The corpus folder; else TIEOUT_HOME, else ./.tieout.",
        rich_help_panel=_SHARED,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON.", rich_help_panel=_SHARED)]
Debug = Annotated[bool, typer.Option("--debug", help="Show tracebacks.", rich_help_panel=_SHARED)]
Overwrite = Annotated[
    bool, typer.Option("--replace", help="Overwrite an output file that someone has changed.")
]


@dataclass(frozen=True, slots=True)
class Invocation:
    home: Path | None
    json: bool
    debug: bool

    def open(self) -> "Corpus":
        from tieout.corpus import Corpus

        return Corpus.open(self.home)

    def show(self, data: object, for_people: Callable[[], None]) -> None:
        if self.json:
            print(json.dumps(data), flush=True)
        else:
            for_people()


def command(function: Callable[..., int]) -> Callable[..., None]:
    """Make a command of a function whose first parameter is the `Invocation`.

    The shared options are accepted after the command's name as well as before it.
    """

    def wrapper(
        context: typer.Context,
        home: Home = None,
        json: Json = False,
        debug: Debug = False,
        **own: Any,
    ) -> None:
        outer: Invocation = context.obj
        run = Invocation(home or outer.home, json or outer.json, debug or outer.debug)
        raise typer.Exit(_guarded(run, lambda: function(run, **own)))

    context, *shared, _ = inspect.signature(wrapper).parameters.values()
    _, *own = inspect.signature(function).parameters.values()
    parameters = [context, *own, *shared]
    vars(wrapper)["__signature__"] = inspect.Signature(parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    wrapper.__doc__ = function.__doc__
    return wrapper


def _guarded(run: Invocation, work: Callable[[], int]) -> int:
    log, stderr = logging.getLogger("tieout"), Stderr()
    log.handlers = [stderr]
    log.setLevel(logging.DEBUG if run.debug else logging.INFO)
    try:
        with _without_pandas():
            import tieout.graph.connection  # noqa: F401
        return work()
    except KeyboardInterrupt:
        stderr.clear()
        print("Interrupted. No document is left half written.", file=sys.stderr, flush=True)
        # A normal exit would wait for the threads that are still embedding.
        os._exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE_WITH_FAILURES  # What went unread may be that a figure does not tie.
    except Exception as error:
        stderr.clear()
        if run.debug:
            traceback.print_exc()
        expected = isinstance(error, TieoutError | OSError)
        message = str(error) if expected else f"unexpected {error!r}; --debug shows where"
        complain(f"error: {message}")
        run.show({"error": message}, lambda: None)
        return NOTHING_DONE


@contextmanager
def _without_pandas() -> Iterator[None]:
    """Neo4j's driver imports these if they are installed, which takes longer than an answer."""
    hidden = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden, cast(Any, None)))
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
