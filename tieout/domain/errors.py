"""Every failure that tieout expects. A message gives the cause and, if there is one, the cure."""


class TieoutError(Exception):
    """The base of all of tieout's errors."""


class InputError(TieoutError):
    """A question, option, query or question file cannot be used as given."""


class NotFoundError(InputError):
    """The corpus has no document, page or node of that name."""


class DocumentError(TieoutError):
    """A file cannot be read."""

    def __init__(self, document: str, cause: str) -> None:
        super().__init__(document, cause)
        self.document = document
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.document}: {self.cause}"


class EmptyCorpusError(TieoutError):
    """There is nothing to search yet."""

    def __str__(self) -> str:
        return "the corpus is empty: ingest something first (`tieout ingest PATH`)"


class NoCorpusError(EmptyCorpusError):
    """The folder or the database holds no corpus. Only what adds something makes one."""

    def __init__(self, place: str, was_there: bool = False) -> None:
        super().__init__(place, was_there)
        self.place = place
        self.was_there = was_there

    def __str__(self) -> str:
        if self.was_there:
            return f"the corpus in {self.place} is gone: it was moved or deleted while in use"
        return (
            f"there is no corpus in {self.place}: check that name, or ingest something first "
            "(`tieout ingest PATH`)"
        )


class NotBuiltError(TieoutError):
    """A derived layer that is needed has not been built."""


class StoreError(TieoutError):
    """Neo4j cannot be installed, started, reached or used."""


class ModelError(TieoutError):
    """A model cannot be fetched or loaded."""
