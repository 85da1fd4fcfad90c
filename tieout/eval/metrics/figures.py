"""Which of a gold answer's figures a text prints, digit for digit."""

import re

_NUMBER = re.compile(r"(?<![\w.,])([$€£] ?)?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(?!\d)( ?%)?")


def numbers_in(text: str) -> set[str]:
    return {whole + fraction for _, whole, fraction, _ in _NUMBER.findall(text)}


def telling_numbers(answer: str) -> set[str]:
    """With a separator, a point, a currency or a percent sign: so no year, day or list number."""
    return {
        whole + fraction
        for currency, whole, fraction, percent in _NUMBER.findall(answer)
        if currency or fraction or percent or "," in whole
    }
