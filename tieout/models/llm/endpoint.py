"""Which model to call, where, and on what terms."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from tieout.domain.errors import InputError
from tieout.domain.usage import Usage

OPENAI = "https://api.openai.com/v1"
LIMIT_NAMES = ("max_tokens", "max_completion_tokens")

_AMOUNT = r"\s*\$?([0-9]+(?:\.[0-9]+)?|\.[0-9]+)\s*"
# The cache, the budget and the parser depend on these.
_OUR_PARAMETERS = {"model", "messages", "stream", "n", "response_format", *LIMIT_NAMES}


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars for a million tokens."""

    input: Decimal
    output: Decimal
    is_assumed: bool = False

    def of(self, calls: int, input_tokens: int, output_tokens: int) -> Usage:
        cost = (self.input * input_tokens + self.output * output_tokens) / 1_000_000
        return Usage(calls, 0, input_tokens, output_tokens, cost, self.is_assumed)


# High on purpose: a budget must hold for a user who has not said what the model costs.
_ASSUMED_PRICE = Price(Decimal(15), Decimal(75), is_assumed=True)
_WINDOW, _CONCURRENCY, _TIMEOUT = 16384, 4, 300


@dataclass(frozen=True, slots=True)
class LlmEndpoint:
    """Without a `url` it is OpenAI's own server. A local one may need no key.

    `window` is in tokens, and `timeout` in seconds for each attempt. `parameters` are added to
    every request, where None leaves one out.
    """

    model: str
    url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    window: int = _WINDOW
    concurrency: int = _CONCURRENCY
    timeout: float = _TIMEOUT
    price: Price = _ASSUMED_PRICE
    limit_name: str = LIMIT_NAMES[0]
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> "LlmEndpoint | None":
        """None unless a model is named. OpenAI's key goes to no other server."""
        env = {name: value for name, value in env.items() if value}
        if "TIEOUT_LLM_MODEL" not in env:
            return None
        url = env.get("TIEOUT_LLM_URL")
        return cls(
            model=env["TIEOUT_LLM_MODEL"],
            url=url,
            api_key=env.get("TIEOUT_LLM_KEY") or (None if url else env.get("OPENAI_API_KEY")),
            window=_count(env, "TIEOUT_LLM_WINDOW", _WINDOW, "tokens"),
            concurrency=_count(env, "TIEOUT_LLM_CONCURRENCY", _CONCURRENCY, "calls"),
            timeout=_count(env, "TIEOUT_LLM_TIMEOUT", _TIMEOUT, "seconds"),
            price=_price(env.get("TIEOUT_LLM_PRICE")),
            limit_name=_limit_name(env.get("TIEOUT_LLM_LIMIT_NAME", LIMIT_NAMES[0])),
            parameters=_parameters(env.get("TIEOUT_LLM_PARAMETERS", "{}")),
        )

    @property
    def address(self) -> str:
        """The URL as it may be shown: without a password or query."""
        return re.sub(r"(?<=//)[^/]*@|\?.*", "", self.url or OPENAI).rstrip("/")

    @property
    def query(self) -> str:
        return (self.url or "").partition("?")[2]


def _count(env: Mapping[str, str], name: str, default: int, unit: str) -> int:
    text = env.get(name, str(default))
    if not re.fullmatch("[1-9][0-9]{0,8}", text.strip()):
        raise InputError(f"{name} is {text!r}; give a whole number of {unit}, such as {default}")
    return int(text)


def _price(text: str | None) -> Price:
    if text is None:
        return _ASSUMED_PRICE
    if not (amounts := re.fullmatch(f"{_AMOUNT}(?:/{_AMOUNT})?", text)):
        raise InputError(
            f"TIEOUT_LLM_PRICE is {text!r}; give the US dollars for a million tokens in and out, "
            "such as 0.15/0.60, or 0 for a server of your own"
        )
    return Price(Decimal(amounts[1]), Decimal(amounts[2] or amounts[1]))


def _limit_name(text: str) -> str:
    if text not in LIMIT_NAMES:
        raise InputError(f"TIEOUT_LLM_LIMIT_NAME is {text!r}; give {' or '.join(LIMIT_NAMES)}")
    return text


def _parameters(text: str) -> dict[str, Any]:
    try:
        parameters = json.loads(text)
        json.dumps(parameters, allow_nan=False)
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict):
        raise InputError(
            'TIEOUT_LLM_PARAMETERS must be a JSON object, such as {"reasoning_effort": "low"}'
        )
    if ours := sorted(_OUR_PARAMETERS & parameters.keys()):
        raise InputError(f"take {ours[0]!r} out of TIEOUT_LLM_PARAMETERS: tieout sets it")
    return parameters
