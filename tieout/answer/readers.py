"""The readers, by the names that users choose them by."""

from collections.abc import Callable

from tieout.answer import local
from tieout.answer.answering import Reader
from tieout.domain.errors import InputError
from tieout.models.llm import Llm, Prompts

_OF_AN_LLM = ("single", "typed", "planner")


def reader_named(
    name: str, few_shot: bool, connect: Callable[[], Llm | None], prompts: Prompts
) -> Reader:
    if name not in ("auto", "local", *_OF_AN_LLM):
        raise InputError(f"there is no reader {name!r}; use auto, local, {', '.join(_OF_AN_LLM)}")
    llm = None if name == "local" else connect()
    if llm:
        from tieout.answer.llm.reader import LlmReader

        return Reader(
            llm.model, LlmReader(llm, prompts, "typed" if name == "auto" else name, few_shot).read
        )
    if name in _OF_AN_LLM:
        raise InputError(
            f"the reader {name} needs a model: set TIEOUT_LLM_MODEL, and TIEOUT_LLM_URL for a "
            "server other than OpenAI's"
        )
    if few_shot:
        raise InputError("few-shot examples are for an LLM, and the local reader uses none")
    return Reader("local", local.read)
