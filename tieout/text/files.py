"""The files in which users extend tieout."""

from pathlib import Path

from tieout.domain.errors import InputError
from tieout.text.decoding import EncodingError, decode


def read_settings_file(path: Path, kind: str) -> str:
    """The text of a file, which is empty if the file is not there."""
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        return ""
    except EncodingError as error:
        raise InputError(f"cannot read the {kind} {path}: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from error
