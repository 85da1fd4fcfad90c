"""The length of a text in tokens, for any model and without its tokenizer."""

import math
import string


def _kind(byte: int) -> str:
    character = chr(byte)
    if byte > 127:
        return "*"
    if character in string.ascii_letters:
        return "A" if character.isupper() else "a"
    return "0" if character.isdigit() else " " if character == " " else "."


_KINDS = "".join(map(_kind, range(256))).encode()
# Many models spend a token on each digit, and another on the space before a number.
_TOKENS = {b"a": 0.25, b"A": 0.5, b"0": 1, b" 0": 1, b".": 1, b"*": 0.75, b"  ": 0.25}


def rough_tokens(text: str) -> int:
    """Errs high on English, digits and other scripts, and may be low on long German words."""
    kinds = text.encode(errors="replace").translate(_KINDS)
    return math.ceil(sum(tokens * kinds.count(kind) for kind, tokens in _TOKENS.items()))
