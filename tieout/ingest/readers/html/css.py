"""The CSS that tells what a page's text is: rules for one tag, class or id, and inline styles."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tieout.ingest.readers.html.tree import Element

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|\]\]>", re.S)
_SELECTOR = re.compile(r"(?:(?:html|body)\s+)?([a-z][a-z\d]*)?((?:[.#][\w-]+)*)", re.I)
_LENGTH = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+))\s*([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_SIZE_WORDS = {"smaller": "80%", "x-small": "7.5pt", "small": "10pt", "large": "13.5pt"}
_TAG_STYLES = {
    **dict.fromkeys(["b", "strong"], "font-weight:bold"),
    **dict.fromkeys(["i", "em"], "font-style:italic"),
    **dict.fromkeys(["sup", "sub"], "vertical-align:super"),
    **dict.fromkeys(["table"], "display:table"),
    **dict.fromkeys(["tr"], "display:table-row"),
    **dict.fromkeys(["td", "th"], "display:table-cell"),
    **dict.fromkeys(
        "address article aside blockquote body caption center dd details div dl dt fieldset "
        "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol p "
        "pre section summary text ul".split(),
        "display:block",
    ),
}


class StyleSheet:
    def __init__(self, sources: Iterable[str]) -> None:
        self._rules: dict[str, list[tuple[int, int, frozenset[str], Declarations]]]
        self._rules = defaultdict(list)
        self._known: dict[tuple[str, str, str, str], Declarations] = {}
        rules = (rule for source in sources for rule in _rules(source))
        for order, (selector, declarations) in enumerate(rules):
            if (match := _SELECTOR.fullmatch(selector)) and selector:
                parts = [*filter(None, [(match[1] or "").lower()])]
                parts += re.findall(r"[.#][\w-]+", match[2])
                weight = sum({"#": 100, ".": 10}.get(part[0], 1) for part in parts)
                self._rules[parts[-1]].append((weight, order, frozenset(parts), declarations))

    def declared(self, element: Element, name: str) -> Declarations:
        identity = f"#{element.get('id')}"
        identity = identity if identity in self._rules else ""
        key = (name, element.get("class", ""), identity, element.get("style", ""))
        if key not in self._known:
            self._known[key] = self._cascade(*key)
        return self._known[key]

    def _cascade(self, name: str, classes: str, identity: str, inline: str) -> Declarations:
        parts = {name, identity, *(f".{word}" for word in classes.split())}
        rules = [rule for part in parts for rule in self._rules.get(part, ()) if rule[2] <= parts]
        result = _declarations(_TAG_STYLES.get(name, ""))
        for *_, declarations in sorted(rules, key=lambda rule: rule[:2]):
            result |= declarations
        return result | _declarations(inline)


def points(length: str | None, size: float) -> float:
    """A length in points, where `size` is the type's. A share of an unknown width counts as 0."""
    match = _LENGTH.fullmatch(length) if length else None
    if not match:
        return 0.0
    return float(match[1]) * {"em": size, "ex": size / 2, **_POINTS}.get(match[2], 0)


def type_size(length: str | None, inherited: float) -> float:
    length = _SIZE_WORDS.get(length or "", length)
    if length and (share := _LENGTH.fullmatch(length)) and share[2] == "%":
        return inherited * float(share[1]) / 100
    return points(length, inherited) or inherited


def _rules(source: str) -> Iterator[tuple[str, Declarations]]:
    """Of the rules for a medium only page breaks are kept, as the others may not hold."""
    preludes: list[str] = []
    text = ""
    for token in re.split(r"([{}])", _COMMENT.sub(" ", source)):
        if token == "{":
            preludes.append(text.rpartition(";")[2].strip())
        elif token == "}" and preludes:
            selectors, declarations = preludes.pop(), _declarations(text)
            if preludes:
                declarations = {key: value for key, value in declarations.items() if "break" in key}
            yield from ((selector.strip(), declarations) for selector in selectors.split(","))
        text = "" if token in "{}" else token


def _declarations(text: str) -> Declarations:
    result = {}
    for declaration in text.lower().split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        words = value.removesuffix("!important").split()
        if not words:
            continue
        if name in ("margin", "padding"):
            result[f"{name}-left"] = words[(0, 1, 1, 3)[min(len(words), 4) - 1]]
        elif name == "font":
            result["font-weight"] = "bold" if {"bold", "700"} & set(words) else "normal"
            result["font-style"] = "italic" if "italic" in words else "normal"
            if size := re.search(r"[\d.]{1,8}(?:pt|px|r?em|%)", value):
                result["font-size"] = size[0]
        else:
            result[name.removeprefix("page-")] = " ".join(words)
    return result
