"""How a call can fail. A plain `ModelError` means that no other call would do better."""

from tieout.domain.errors import ModelError


class NoReplyError(ModelError):
    """This request got no whole reply. Another may."""


class NoProbabilitiesError(ModelError):
    """The server does not say how likely the model's tokens are."""


class BudgetSpentError(ModelError):
    """The next call could go over the budget, so it was not sent."""


class RefusedError(NoReplyError):
    """The server found fault with the request. `said` is its whole complaint."""

    def __init__(self, message: str, said: str = "") -> None:
        super().__init__(message)
        self.said = said


class BusyError(ModelError):
    """The same call may work later: after `wait` seconds, if the server said how long."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class RateLimitError(BusyError):
    """The server takes no more calls for now."""


class LostReplyError(BusyError):
    """The call went out and nothing came back, so it may have been billed."""


class UnreachableError(BusyError):
    """The call did not go out."""
