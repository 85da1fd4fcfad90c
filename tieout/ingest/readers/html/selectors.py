"""CSS selectors, matched against a page as it is when opened: nothing is hovered or focused."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tieout.ingest.readers.html.tree import Element, name_of

_SIMPLE = re.compile(
    r"(?P<name>[.#]?(?:[\w-]|\\.)+|\*)"
    r"|\[\s*(?P<key>[\w:-]+)\s*(?:(?P<operator>[~|^$*]?)=\s*(?P<value>[^\]]*?)(?:\s+i)?\s*)?\]"
    r"|:(?P<pseudo>[\w-]+)(?:\((?P<argument>[^()]*)\))?"
    r"|\s*(?P<combinator>[>+~]|\s)\s*"
)
_NTH = re.compile(r"(?:([-+]?\d{0,4})n)?([-+]?\d{1,4})?")
_NTH_WORDS = {"odd": "2n+1", "even": "2n", "first": "1", "last": "1"}
_POSITIONAL = re.compile(r"(?:(first|last)|nth(-last)?)-(child|of-type)")
_ON_A_CLICK = {"hover", "focus", "focus-within", "focus-visible", "active", "visited", "target"}
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "": str.__eq__,
    "~": lambda actual, wanted: wanted in actual.split(),
    "|": lambda actual, wanted: f"{actual}-".startswith(f"{wanted}-"),
    "^": str.startswith,
    "$": str.endswith,
    "*": str.__contains__,
}
_MOST_PARTS = 20

_Test = Callable[[Element, "Matcher"], bool]


class UnknownSelectorError(ValueError):
    """The selector is of a kind that is not matched here."""


@dataclass(frozen=True, slots=True, eq=False)
class Selector:
    """`names` are the tag, ".class" and "#id" of the element itself. `before` is the selector of
    the element that `combinator` relates it to."""

    names: frozenset[str]
    tests: tuple[_Test, ...]
    weight: int
    combinator: str = ""
    before: "Selector | None" = None

    @property
    def needs_context(self) -> bool:
        return bool(self.tests or self.before)


def parse_selector(text: str) -> Selector:
    before, combinator = None, ""
    names: list[str] = []
    tests: list[_Test] = []
    weight = at = 0
    parts = list(_SIMPLE.finditer(text))
    for part in parts[:_MOST_PARTS]:
        if part.start() != at:
            break
        at = part.end()
        if part["combinator"]:
            before = Selector(frozenset(names), tuple(tests), weight, combinator, before)
            combinator, names, tests = part["combinator"].strip(), [], []
        elif not part["name"]:
            tests.append(_attribute_test(part) if part["key"] else _pseudo_test(part))
            weight += 100
        elif part["name"] != "*":
            name = part["name"].replace("\\", "")
            names.append(name if name[0] in ".#" else name.lower())
            weight += {"#": 10_000, ".": 100}.get(name[0], 1)
    if not text or at < len(text):
        raise UnknownSelectorError(text)
    if before and not before.needs_context and before.names < {"html", "body"} and not combinator:
        before = None
    return Selector(frozenset(names), tuple(tests), weight, combinator, before)


def names_of(name: str, classes: str, identity: str) -> set[str]:
    return {name, identity, *(f".{word}" for word in classes.split())}


class Matcher:
    """Keeps what it finds of ancestors and siblings, so that a long table is not gone over anew."""

    def __init__(self) -> None:
        self._reached: dict[tuple[Selector, str, Element], bool] = {}
        self._positions: dict[tuple[Element | None, str], dict[Element, int]] = {}

    def matches(self, selector: Selector, element: Element) -> bool:
        names = names_of(name_of(element), element.get("class", ""), f"#{element.get('id')}")
        if not selector.names <= names or not all(test(element, self) for test in selector.tests):
            return False
        if selector.before is None:
            return True
        if selector.combinator in (">", "+"):
            other = next(_related(element, selector.combinator), None)
            return other is not None and self.matches(selector.before, other)
        return self._reaches(selector.before, selector.combinator, element)

    def position(self, element: Element, *, of_type: bool, from_end: bool) -> int:
        parent, name = element.getparent(), name_of(element) if of_type else ""
        if (parent, name) not in self._positions:
            siblings = [element] if parent is None else parent.iterchildren("*")
            kept = (sibling for sibling in siblings if name in ("", name_of(sibling)))
            self._positions[parent, name] = {other: at for at, other in enumerate(kept, start=1)}
        positions = self._positions[parent, name]
        return len(positions) + 1 - positions[element] if from_end else positions[element]

    def _reaches(self, selector: Selector, combinator: str, element: Element) -> bool:
        passed, found = [], False
        for other in _related(element, combinator):
            key = (selector, combinator, other)
            if key in self._reached:
                found = self._reached[key]
                break
            passed.append(key)
            if found := self.matches(selector, other):
                break
        self._reached |= dict.fromkeys(passed, found)
        return found


def _related(element: Element, combinator: str) -> Iterator[Element]:
    if combinator in ("+", "~"):
        return element.itersiblings("*", preceding=True)
    return element.iterancestors()


def _attribute_test(part: re.Match[str]) -> _Test:
    key, wanted = part["key"], (part["value"] or "").strip("\"'")
    compare = _COMPARISONS["*" if part["operator"] is None else part["operator"]]

    def test(element: Element, _: Matcher) -> bool:
        actual = element.get(key, element.get(key.lower()))
        return actual is not None and compare(actual, wanted)

    return test


def _pseudo_test(part: re.Match[str]) -> _Test:
    pseudo, argument = part["pseudo"].lower(), part["argument"] or ""
    if pseudo in _ON_A_CLICK:
        return lambda *_: False
    if pseudo == "root":
        return lambda element, _: element.getparent() is None
    if pseudo in ("link", "checked"):
        return lambda element, _: element.get("href" if pseudo == "link" else pseudo) is not None
    if pseudo in ("not", "is", "where"):
        options = [parse_selector(option.strip()) for option in argument.split(",")]
        return lambda element, matcher: (
            any(matcher.matches(option, element) for option in options) != (pseudo == "not")
        )
    if kind := _POSITIONAL.fullmatch(pseudo):
        formula = kind[1] or argument.lower().replace(" ", "")
        if nth := _NTH.fullmatch(_NTH_WORDS.get(formula, formula)):
            return _position_test(nth, of_type=kind[3] != "child", from_end="last" in pseudo)
    raise UnknownSelectorError(pseudo)


def _position_test(nth: re.Match[str], *, of_type: bool, from_end: bool) -> _Test:
    step = 0 if nth[1] is None else int(nth[1] if nth[1].strip("+-") else f"{nth[1]}1")
    first = int(nth[2] or 0)

    def test(element: Element, matcher: Matcher) -> bool:
        distance = matcher.position(element, of_type=of_type, from_end=from_end) - first
        return distance % step == 0 and distance * step >= 0 if step else distance == 0

    return test
