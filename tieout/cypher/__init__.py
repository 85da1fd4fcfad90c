"""Every query, each in a file of its own. All data reaches them as parameters."""

from functools import cache
from importlib.resources import files


@cache
def query(name: str) -> str:
    return files(__name__).joinpath(f"{name}.cypher").read_text("utf-8")


def statements(name: str) -> list[str]:
    return [statement for statement in query(name).split(";") if statement.strip()]
