"""The files in which users extend tieout."""

from pathlib import Path

from tieout.domain.errors import InputError


def read_settings_file(path: Path, kind: str) -> str:
    """One that is not there is empty."""
    try:
        return path.read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise InputError(f"the {kind} {path} is not UTF-8 text") from error
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from error
