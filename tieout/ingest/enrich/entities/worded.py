"""A sentence cut into the words that names are made of."""

import re

_WORD = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]\.(?= [A-Z])|[^\W_]+(?:(?:[-&./]|['’](?!s\b))[^\W_]+)*|&")


class Worded:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found = list(_WORD.finditer(text))
        self.words = [word[0] for word in self.found]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def before(self, at: int) -> str:
        return self.text[self.found[at - 1].end() : self.found[at].start()]

    def follows_closely(self, at: int, *, after_title: bool = False) -> bool:
        return at < len(self.words) and self.before(at) in (" ", ". " if after_title else " ")

    def opens_clause(self, at: int) -> bool:
        return at == 0 or not set(self.before(at)).isdisjoint(":.•—–)")


def is_capitalised(word: str) -> bool:
    """As "Nike", "3M" and "iPhone" are."""
    return word.lower() != word and (word[0].isupper() or "-" not in word)


def lower_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))
