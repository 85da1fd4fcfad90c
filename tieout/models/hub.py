"""Which token goes with a download from Hugging Face, or from the mirror at HF_ENDPOINT."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

HUGGING_FACE = "https://huggingface.co"

Token = str | Literal[False]
"""False sends none. Given None, the hub's client would send the user's login."""

_switching = threading.RLock()


def public_token() -> Token:
    """The token for a public model: none, unless the user has set one for their mirror."""
    return _is_mirrored() and (os.environ.get("TIEOUT_MIRROR_TOKEN") or False)


def token_for(repository: str) -> Token:
    """The user's login if Hugging Face itself refuses the model without one, else as if public."""
    from huggingface_hub import get_token

    # A private model always has an owner in its name.
    if not _is_mirrored() and "/" in repository and _needs_login(repository):
        return get_token() or False
    return public_token()


@contextmanager
def without_implicit_login() -> Iterator[None]:
    """Keep the hub's client from adding the user's login to a request that names no token.

    transformers leaves `token` out of some requests. The switch is global, so it is put back.
    """
    from huggingface_hub import constants

    with _switching:
        was_disabled = constants.HF_HUB_DISABLE_IMPLICIT_TOKEN
        constants.HF_HUB_DISABLE_IMPLICIT_TOKEN = True
        try:
            yield
        finally:
            constants.HF_HUB_DISABLE_IMPLICIT_TOKEN = was_disabled


def _is_mirrored() -> bool:
    from huggingface_hub import constants

    return constants.ENDPOINT != HUGGING_FACE


def _needs_login(repository: str) -> bool:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import RepositoryNotFoundError

    try:
        get_hf_file_metadata(hf_hub_url(repository, "config.json"), token=False)
    except Exception as error:  # The download that follows reports any other failure.
        return isinstance(error, RepositoryNotFoundError)  # A gated model's is one too.
    return False
