"""The style sheet, favourites and guide, as the local server serves them and as files."""

import io
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from tieout.output import Output

_SOURCES = files("tieout.cypher") / "browser"


@dataclass(frozen=True, slots=True)
class Favourite:
    """The first line of its `text` is its title, and the second a hint."""

    name: str
    text: str

    @property
    def title(self) -> str:
        return self.text.splitlines()[0].removeprefix("// ")

    @property
    def hint(self) -> str:
        return self.text.splitlines()[1].removeprefix("// ")

    @property
    def query(self) -> str:
        return self.text.split("\n", 2)[2].strip()


def favourites() -> list[Favourite]:
    names = sorted(file.name for file in _SOURCES.iterdir() if file.name.endswith(".cypher"))
    return [Favourite(name, _text(name)) for name in names]


def with_kit(class_path: Sequence[Path], folder: Path) -> list[Path]:
    """Neo4j serves Browser from one jar, so a copy with the kit added takes that one's place.

    The kit's page then has Browser's origin, and can put the favourites into its storage.
    """
    original = next(jar for jar in class_path if ".neo4j-browser-" in jar.name)
    copy = Path(shutil.copyfile(original, folder / "browser.jar"))
    kit = {"style": _text("style.grass"), "favourites": [each.text for each in favourites()]}
    pages = {name: _text(name) for name in ("index.html", "install.js", "style.grass")}
    with ZipFile(copy, "a") as jar:
        jar.mkdir("browser/tieout")
        for name, text in (pages | {"kit.json": json.dumps(kit), "guide.html": _guide()}).items():
            jar.writestr(f"browser/tieout/{name}", text)
    return [copy if jar == original else jar for jar in class_path]


def export(folder: Path, replace: bool) -> list[Path]:
    """For a Browser that tieout does not serve."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for favourite in favourites():
            archive.writestr(f"tieout/{favourite.name}", favourite.text)
    contents = {
        folder / "tieout.grass": _text("style.grass").encode(),
        folder / "tieout-favourites.zip": packed.getvalue(),
        folder / "tieout-guide.html": _guide().encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    outputs = {Output.at(path, replace=replace): content for path, content in contents.items()}
    for output, content in outputs.items():
        output.write(content)
    return list(contents)


def _guide() -> str:
    from jinja2 import Template

    guide: str = Template(_text("guide.html"), autoescape=True).render(favourites=favourites())
    return guide


def _text(name: str) -> str:
    return (_SOURCES / name).read_text("utf-8")
