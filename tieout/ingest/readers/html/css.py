"""The CSS that holds for each element when a page is opened in a wide window."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tieout.ingest.readers.html.selectors import (
    Matcher,
    Selector,
    UnknownSelectorError,
    names_of,
    parse_selector,
)
from tieout.ingest.readers.html.tree import Element, text_of

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|\]\]>", re.S)
_URL = re.compile(r"url\([^)]*\)", re.I)
_LIST_ITEM = re.compile(r"(?:[^,(]|\([^()]*\))+")
_PSEUDO_ELEMENT = re.compile(r"::?(before|after)$|::[\w-]+|:first-l(?:ine|etter)")
_WIDTH_QUERY = re.compile(r"\(\s*(min|max)-(?:device-)?width\s*:([^()]*)\)")
_WINDOW_WIDTH = 1080.0
_FONT_SIZE = re.compile(r"(?<![\w.])(?:[\d.]{1,8}(?:pt|px|r?em|%)|0(?=[/ ]))(?:\s*/\s*\S+)?")
_IMPORTANT = "!"
_SHORTHANDS = {"margin", "padding", "background", "text-decoration", "font"}
# Attributes that older pages use for what CSS now does.
_PRESENTATION = {
    "bgcolor": "background-color:{}",
    "background": "background-image:url({})",
    "color": "color:{}",
    "text": "color:{}",
    "face": "font-family:{}",
    "size": "legacy-size:{}",
}
_PRESENTED = {
    "font": ("color", "face", "size"),
    "body": ("bgcolor", "background", "text"),
    **dict.fromkeys(
        ["table", "thead", "tbody", "tfoot", "tr", "td", "th"], ("bgcolor", "background")
    ),
}
_LENGTH = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+))\s*([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_SIZE_WORDS = {"smaller": "80%", "x-small": "7.5pt", "small": "10pt", "large": "13.5pt"}
_TAG_STYLES = {
    **dict.fromkeys(["b", "strong"], "font-weight:bold"),
    **dict.fromkeys(["i", "em"], "font-style:italic"),
    **dict.fromkeys(["sup", "sub"], "vertical-align:super"),
    **dict.fromkeys(["s", "strike"], "text-decoration:line-through"),
    **dict.fromkeys(["mark"], "color:black;background:yellow"),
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


@dataclass(frozen=True, slots=True, eq=False)
class _Rule:
    selector: Selector
    order: int
    declarations: Declarations


class StyleSheet:
    """It `is_whole` unless a linked sheet or a selector that is not known may set colours."""

    def __init__(self, root: Element) -> None:
        links = (link.get("rel", "").lower().split() for link in root.iter("{*}link"))
        self.is_whole = not any("stylesheet" in kinds for kinds in links)
        # Each is listed under one of its names, or under "" if it has none.
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._contextual: dict[str, list[_Rule]] = defaultdict(list)
        self._matcher = Matcher()
        self._known: dict[tuple[object, ...], Declarations] = {}
        self._count = 0
        for style in root.iter("{*}style"):
            source = _URL.sub("url()", text_of(style))
            self.is_whole &= "@import" not in source
            for selector, declarations in _rules(source, style.get("media", "")):
                self._add(selector, declarations)

    def declared(self, element: Element, name: str) -> Declarations:
        """The same object for all elements of one name that look alike. It must not be changed."""
        classes, inline, identity, older = (
            element.get("class", ""),
            element.get("style", ""),
            "",
            "",
        )
        if self._count:
            identity = f"#{element.get('id')}"
            identity = identity if identity in self._rules or identity in self._contextual else ""
        if name in _PRESENTED:
            for key in _PRESENTED[name]:
                if value := element.get(key):
                    older += f"{_PRESENTATION[key].format(value)};"
        elif name == "a" and element.get("href") is not None:
            older = "color:blue"
        matched = self._matched(element, name, classes, identity) if self._contextual else ()
        found = self._known.get(look := (name, classes, identity, inline, older, matched))
        if found is None:
            names = names_of(name, classes, identity)
            rules = [r for n in (*names, "") for r in self._rules.get(n, ())]
            rules = [*(rule for rule in rules if rule.selector.names <= names), *matched]
            found = self._known[look] = _cascade(
                f"{_TAG_STYLES.get(name, '')};{older}", rules, inline
            )
        return found

    def _matched(
        self, element: Element, name: str, classes: str, identity: str
    ) -> tuple[_Rule, ...]:
        names = {*names_of(name, classes, identity), ""}
        rules = (rule for key in names for rule in self._contextual.get(key, ()))
        return tuple(rule for rule in rules if self._matcher.matches(rule.selector, element))

    def _add(self, text: str, declarations: Declarations) -> None:
        if pseudo := _PSEUDO_ELEMENT.search(text):
            if not pseudo[1] or "background-color" not in declarations:
                return
            # Such a box is often laid behind the element's text.
            text, declarations = text[: pseudo.start()], {"!background-color": "var()"}
        try:
            selector = parse_selector(text)
        except UnknownSelectorError:
            self.is_whole &= not any(key.endswith(("color", "image")) for key in declarations)
            return
        if selector.needs_context or not selector.names:
            # Such rules lay out a whole site, and say nothing of indents or footnotes' marks.
            declarations = {k: v for k, v in declarations.items() if not _is_only_layout(k, v)}
        if declarations:
            self._count += 1
            rules = self._contextual if selector.needs_context else self._rules
            key = min(selector.names, default="")
            rules[key].append(_Rule(selector, self._count, declarations))


def _is_only_layout(name: str, value: str) -> bool:
    if name.endswith(("margin-left", "padding-left", "text-indent")):
        return points(value, 12.0) > -_WINDOW_WIDTH / 2
    return name.startswith(("border", "box-", "line-height", "text-align", "vertical-align"))


def _cascade(defaults: str, rules: list[_Rule], inline: str) -> Declarations:
    result = _declarations(defaults)
    for rule in sorted(rules, key=lambda rule: (rule.selector.weight, rule.order)):
        result |= rule.declarations
    result |= _declarations(inline)
    return result | {key[1:]: value for key, value in result.items() if key[0] == _IMPORTANT}


@lru_cache(maxsize=4096)
def points(length: str | None, size: float) -> float:
    """A length in points, where `size` is the type's. A share of an unknown width counts as 0."""
    match = _LENGTH.fullmatch(length) if length else None
    if not match:
        return 0.0
    return float(match[1]) * {"em": size, "ex": size / 2, **_POINTS}.get(match[2], 0)


@lru_cache(maxsize=4096)
def type_size(length: str | None, inherited: float) -> float:
    length = _SIZE_WORDS.get(length or "", length)
    if length and (share := _LENGTH.fullmatch(length)) and share[2] == "%":
        return inherited * float(share[1]) / 100
    return points(length, inherited) or inherited


def _rules(source: str, media: str) -> Iterator[tuple[str, Declarations]]:
    """Of the rules that do not hold on a screen only page breaks are kept."""
    preludes = [f"@media {media}"]
    text = ""
    for token in re.split(r"([{}])", _COMMENT.sub(" ", source)):
        if token == "{":
            preludes.append(text.rpartition(";")[2].strip())
        elif token == "}" and len(preludes) > 1:
            selectors, declarations = preludes.pop(), _declarations(text)
            if not all(map(_holds, preludes)):
                declarations = {key: value for key, value in declarations.items() if "break" in key}
            if declarations and not selectors.startswith("@"):
                yield from ((s.strip(), declarations) for s in _LIST_ITEM.findall(selectors))
        text = "" if token in "{}" else token


def _holds(prelude: str) -> bool:
    kind, condition = re.findall(r"(?s)(@?[\w-]*)(.*)", prelude.lower())[0]
    if kind == "@media":
        return any(map(_holds_on_screen, condition.split(",")))
    return kind == "@layer" or (kind == "@supports" and "not" not in condition.split())


def _holds_on_screen(query: str) -> bool:
    widths = [(side, points(width.strip(), 12.0)) for side, width in _WIDTH_QUERY.findall(query)]
    fits = all((width <= _WINDOW_WIDTH) == (side == "min") for side, width in widths)
    words = set(_WIDTH_QUERY.sub(" ", query).split()) - {"only", "and", "screen", "all"}
    return (fits and not words) or words == {"not", "print"}


def _declarations(text: str) -> Declarations:
    """Shorthands are spelt out. The name of an important declaration starts with "!"."""
    result: Declarations = {}
    for declaration in text.lower().split(";"):
        name, _, value = declaration.partition(":")
        value, important, _ = value.partition(_IMPORTANT)
        name, words = name.strip(), value.split()
        if not name or not words:
            continue
        value = " ".join(words)
        if name in _SHORTHANDS:
            result |= {important + key: part for key, part in _spelt_out(name, value).items()}
        else:
            result[important + name.removeprefix("page-")] = value
    return result


def _spelt_out(name: str, value: str) -> Declarations:
    words = value.split()
    if name in ("margin", "padding"):
        top, right, bottom, left = (*words, *words, *words, *words)[:4]
        left = right if len(words) == 3 else left
        return {f"{name}-top": top, f"{name}-bottom": bottom, f"{name}-left": left}
    if name == "background":
        return {"background-color": value, "background-image": value}
    if name == "text-decoration":
        return {"text-decoration-line": value}
    font = {
        "font-weight": "bold" if {"bold", "700"} & set(words) else "normal",
        "font-style": "italic" if "italic" in words else "normal",
    }
    if size := _FONT_SIZE.search(value):
        font["font-size"] = size[0].partition("/")[0].strip()
        font["font-family"] = value[size.end() :].strip()
    return font
