"""The fills of Office's shapes, which Word and PowerPoint write alike."""

from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number

_FILLS = ("{*}noFill", "{*}solidFill", "{*}gradFill", "{*}blipFill", "{*}pattFill", "{*}grpFill")
_BOXES = ("rect", "roundRect", "flowChartProcess", "flowChartAlternateProcess")
# Out of 100,000.
_FAINT, _OPAQUE = 5000, 95_000
_HALF_TURN, _SLIGHT_TURN = 180 * 60_000, 2 * 60_000


def fill_of(settings: Element | None) -> Element | None:
    return None if settings is None else next(settings.iterchildren(*_FILLS), None)


def is_clear(fill: Element) -> bool:
    alpha = fill.find("*/{*}alpha") if name_of(fill) == "solidFill" else None
    return name_of(fill) == "noFill" or number(alpha, "val", _FAINT + 1) <= _FAINT


def is_upright(frame: Element | None) -> bool:
    return (number(frame, "rot") + _SLIGHT_TURN) % _HALF_TURN <= 2 * _SLIGHT_TURN


def is_opaque_box(shape: Element) -> bool:
    """Whether it is an upright rectangle that lets nothing through, by its fill or its style."""
    settings = child(shape, "spPr")
    if (fill := fill_of(settings)) is None:
        fill = child(shape, "style", "fillRef")
        if fill is None or not number(fill, "idx"):
            return False
    elif name_of(fill) not in ("solidFill", "gradFill", "pattFill"):
        return False
    if any(number(alpha, "val") < _OPAQUE for alpha in fill.iter("{*}alpha")):
        return False
    is_a_box = attribute(child(settings, "prstGeom"), "prst") in _BOXES
    return is_a_box and is_upright(child(settings, "xfrm"))
