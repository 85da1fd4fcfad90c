"""A chat model behind any OpenAI-compatible server."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class LlmEndpoint:
    """Without a `url` it is OpenAI's own server. A local one may need no key."""

    model: str
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)
