"""Office's XML by local names, since the strict and the usual format differ only in namespaces."""

import re
from functools import lru_cache

from lxml import etree

Element = etree._Element

_NUMBER = re.compile(r"(-?[0-9]{1,15}(?:\.[0-9]+)?)(%?)")


def name_of(element: Element) -> str:
    tag = element.tag
    return local_name(tag) if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str = "val") -> str:
    for key, value in () if element is None else element.items():
        if local_name(key) == name:
            return value
    return ""


def number(element: Element | None, name: str, default: float = 0) -> float:
    """An attribute's. The strict format writes "30%" where the usual one has 30000."""
    found = _NUMBER.fullmatch(attribute(element, name))
    return float(found[1]) * (1000 if found[2] else 1) if found else default


def child(element: Element | None, *path: str) -> Element | None:
    """The first child of the first name, its first child of the second, and so on."""
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return element


@lru_cache(maxsize=1024)
def local_name(name: str) -> str:
    return name.rpartition("}")[2]
