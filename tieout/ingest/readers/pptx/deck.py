"""A presentation's parts: its slides in order, each with the layout and master behind it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout.domain.document import Box
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.office_xml import Element, attribute, child, number
from tieout.ingest.readers.package import (
    Relation,
    check_parts,
    damaged,
    elements,
    open_package,
    relations,
    wrong_format,
)

_FORMAT = "a PowerPoint presentation"
# A slide's measures are in English Metric Units.
EMU_A_POINT = 12_700
_USUAL_SIZE = (12_192_000, 6_858_000)


@dataclass(frozen=True, slots=True)
class Part:
    root: Element
    related: dict[str, Relation]

    def target(self, reference: Element | None, name: str = "id") -> str:
        """The part that an attribute such as "r:id" refers to, or ""."""
        items = () if reference is None else reference.items()
        key = next((value for key, value in items if key.endswith(f"}}{name}")), "")
        return self.related[key].part if key in self.related else ""

    def first(self, kind: str) -> str:
        return next((r.part for r in self.related.values() if r.kind == kind), "")


@dataclass(frozen=True, slots=True)
class Slide:
    """`templates` are its layout and its master, as far as it has them."""

    page: int
    part: Part
    templates: tuple[Element, ...]
    theme: Element | None

    @property
    def is_hidden(self) -> bool:
        return attribute(self.part.root, "show") in ("0", "false")


class Deck:
    def __init__(self, content: bytes) -> None:
        self._package = open_package(content, _FORMAT)
        check_parts(self._package)
        mains = (r.part for r in relations(self._package).values() if r.kind == "officeDocument")
        if not (main := self.part(next(mains, ""), "presentation")):
            raise wrong_format(content, _FORMAT)
        self._names = [main.target(entry) for entry in main.root.iterfind("{*}sldIdLst/{*}sldId")]
        self.length = len(self._names)
        if self.length > limits.PAGES:
            raise UnreadableError(
                f"it has {self.length:,} slides, and the limit is {limits.PAGES:,}; split it"
            )
        size = child(main.root, "sldSz")
        self.area = Box(
            0, 0, number(size, "cx", _USUAL_SIZE[0]), number(size, "cy", _USUAL_SIZE[1])
        )
        self._shared: dict[tuple[str, str], Part | None] = {}

    def slides(self) -> Iterator[Slide]:
        for page, name in enumerate(self._names, start=1):
            if not (part := self.part(name, "sld")):
                raise damaged(f"slide {page:,}")
            layout = self._template(part, "slideLayout", "sldLayout")
            master = self._template(layout, "slideMaster", "sldMaster")
            theme = self._template(master, "theme", "theme")
            templates = tuple(template.root for template in (layout, master) if template)
            yield Slide(page, part, templates, theme.root if theme else None)

    def part(self, name: str, root_name: str) -> Part | None:
        """None where there is no name, or the part is of another kind."""
        root = next(elements(self._package, name, root_name), None) if name else None
        return None if root is None else Part(root, relations(self._package, name))

    def _template(self, user: Part | None, kind: str, root_name: str) -> Part | None:
        key = (user.first(kind) if user else "", root_name)
        if key not in self._shared:
            self._shared[key] = self.part(*key)
        return self._shared[key]
