"""A chat model behind any OpenAI-compatible server. No reply is paid for twice.

The settings import this package, so openai and pydantic are imported only where they are used.
"""

from tieout.models.llm.budget import Budget
from tieout.models.llm.client import Llm
from tieout.models.llm.endpoint import LlmEndpoint, Price
from tieout.models.llm.errors import BudgetSpentError, NoProbabilitiesError, NoReplyError
from tieout.models.llm.prompts import Prompts
from tieout.models.llm.request import Message, Request

__all__ = [
    "Budget",
    "BudgetSpentError",
    "Llm",
    "LlmEndpoint",
    "Message",
    "NoProbabilitiesError",
    "NoReplyError",
    "Price",
    "Prompts",
    "Request",
]
