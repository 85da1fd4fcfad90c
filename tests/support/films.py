"""A fictional collection of passages in which each film's director has a passage too."""

import json
from itertools import product

from tests.support.reports import write

NAME = "films.jsonl"

_TITLES = product(("Salt", "Amber", "Iron", "Velvet"), ("Harbour", "Orchard", "Lantern", "Meadow"))
_PEOPLE = product(("Ada", "Bram", "Cleo", "Dov"), ("Merrow", "Quint", "Rask", "Sorrel"))
_TOWNS = product(("Tarn", "Wick", "Eller", "Fen"), ("by", "mouth", "ford", "holm"))
FILMS = [" ".join(title) for title in _TITLES]
# Each film's page is followed by its director's.
DIRECTORS = [" ".join(name) for name in _PEOPLE][::-1]
TOWNS = ["".join(name) for name in _TOWNS]


def passages():
    for film, director, town in zip(FILMS, DIRECTORS, TOWNS, strict=True):
        yield film, f"{film} is a drama film directed by {director}."
        yield director, f"{director} was born in {town} and studied painting."


def collection(folder, name=NAME, records=None):
    lines = (json.dumps({"title": t, "text": text}) for t, text in records or passages())
    return write(folder, name, "\n".join(lines))


def question_on(film):
    return f"Where was the director of the film {film} born?"
