"""Mathematics on one line, written so that no two numbers run together into a third."""

import re
from collections.abc import Iterable

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPTS = str.maketrans("0123456789+-−–n", f"{_RAISED}⁺⁻⁻⁻ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LEVEL = str.maketrans(_RAISED, "0123456789")
_VULGAR = dict(
    zip(
        "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/8 3/8 5/8 7/8".split(),
        "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞",
        strict=True,
    )
)
_SMALL_FRACTION = re.compile(rf"[{''.join(_VULGAR.values())}]|[{_RAISED}]+⁄")
_WHOLE = re.compile(r"[0-9]{1,4}")
_EXPONENT = re.compile(r"[-−–+]?(?:[0-9]+|n)")
_TERM = re.compile(r"[$€£]?[\w.,%′]+|\w*\([^()]*\)\w*|\[[^\[\]]*\]")
_WORDS = re.compile(r"[^\W\d]+(?:[ &’'][^\W\d]+)*")
_WHOLE_PART = re.compile(r"(?<![\d.,])[0-9]{1,3}\s+$")


class Quotient(str):
    """A fraction written with a stroke, which needs brackets beside a factor."""


def fraction(numerator: str, denominator: str) -> str:
    """Whole numbers give one small fraction, as "½". Others give "Net debt/EBITDA" or "(a+b)/c"."""
    above, below = numerator.strip(), denominator.strip()
    if _WHOLE.fullmatch(above) and _WHOLE.fullmatch(below):
        small = f"{above.translate(_SUPERSCRIPTS)}⁄{below.translate(_SUBSCRIPTS)}"
        return _VULGAR.get(f"{above}/{below}", small)
    if not above and not below:
        return ""
    terms = (part if _WORDS.fullmatch(part) else _bracketed(part) for part in (above, below))
    return Quotient("/".join(terms))


def scripted(base: str, lower: str = "", upper: str = "") -> str:
    """ "x₁", "10⁶" or "(1+r)^(t/365)"."""
    lower, upper = lower.strip(), upper.strip()
    text = f"({base})" if isinstance(base, Quotient) else base
    if lower:
        is_small = _WHOLE.fullmatch(lower) and not text[-1:].isdigit()
        text += lower.translate(_SUBSCRIPTS) if is_small else f"_{_bracketed(lower)}"
    if _EXPONENT.fullmatch(upper):
        return text + upper.translate(_SUPERSCRIPTS)
    if upper and (any(map(str.isalnum, upper)) or len(upper) > 2):
        return f"{text}^{_bracketed(upper)}"
    return text + upper


def root(radicand: str, degree: str = "") -> str:
    order = "" if degree.strip() in ("", "2") else scripted("", upper=degree)
    return f"{order}√({radicand.strip()})"


def sequence(parts: Iterable[str]) -> str:
    """Parts that stand side by side. A whole number and a small fraction make a mixed number."""
    filled = [part for part in parts if part]
    if len(filled) == 1:
        return filled[0]
    text = ""
    for part, following in zip(filled, [*filled[1:], ""], strict=False):
        if isinstance(part, Quotient) and (text[-1:].isalnum() or following[:1].isalnum()):
            part = f"({part})"
        if is_mixed_number(text, part):
            text = text.rstrip()
        elif text[-1:].isnumeric() and part[0].isnumeric() and not _is_fraction_of(text, part):
            text += " "
        text += part
    return text


def is_mixed_number(before: str, formula: str) -> bool:
    """Whether only space parts a whole number from its fraction, as in "2 ½"."""
    return bool(_SMALL_FRACTION.match(formula) and _WHOLE_PART.search(before[-20:]))


def with_caret(text: str) -> str:
    """ "10^6" for "10⁶", which in a table's cell would be 10 with a footnote's mark."""
    return re.sub(f"[{_RAISED}]+", lambda power: f"^{power[0].translate(_LEVEL)}", text)


def _is_fraction_of(before: str, part: str) -> bool:
    return before[-1].isdecimal() and bool(_SMALL_FRACTION.match(part))


def _bracketed(text: str) -> str:
    return text if _TERM.fullmatch(text) else f"({text})"
