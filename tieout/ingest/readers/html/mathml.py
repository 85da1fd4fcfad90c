"""MathML, written out on one line."""

from tieout.ingest.readers.flow.formulas import fraction, root, scripted, sequence
from tieout.ingest.readers.html.tree import Element, name_of, text_of
from tieout.ingest.readers.size import check_size

_NOT_SHOWN = {"annotation", "annotation-xml", "mphantom"}
_JOINERS = {"mtable": "; ", "mtr": ", "}
# Function application, and invisible times, separator and plus.
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065), " ")


def linear_form(element: Element, depth: int = 0) -> str:
    check_size(depth=depth)
    name = name_of(element)
    if name in _NOT_SHOWN or "strike" in element.get("notation", ""):
        return ""
    parts = [linear_form(part, depth + 1) for part in element.iterchildren("*")]
    if not parts or name == "mtext":
        text = text_of(element).translate(_INVISIBLE_OPERATORS)
        return f" {text} " if name in ("mtext", "mspace") else text
    match name, parts:
        case "mfrac", [above, below]:
            return fraction(above, below)
        case (("msup" | "mover"), [base, upper]):
            return scripted(base, upper=upper)
        case (("msub" | "munder"), [base, lower]):
            return scripted(base, lower)
        case (("msubsup" | "munderover"), [base, lower, upper]):
            return f"{scripted(base, lower, upper)} "
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "msqrt", _:
            return root(sequence(parts))
        case "mfenced", _:
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    return _JOINERS[name].join(parts) if name in _JOINERS else sequence(parts)
