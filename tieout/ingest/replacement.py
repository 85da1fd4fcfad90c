"""Whether a file may take the place of the stored document that has its name."""

from tieout.domain.errors import DocumentError
from tieout.domain.inventory import StoredDocument
from tieout.ingest.files import Found
from tieout.ingest.options import Options
from tieout.text.names import same_company

_CURE = "pass --replace (replace=true) to overwrite that one"


def is_its_file(stored: StoredDocument, file: Found) -> bool:
    """Whether the file lies where the document came from. An upload lies nowhere."""
    return bool(file.location) and stored.path == file.location


def check_origin(stored: StoredDocument, file: Found, options: Options) -> None:
    """Refuse a file of other content that is not the document's own, unless the user has asked."""
    if not options.replace and not is_its_file(stored, file):
        whose = f" of {stored.profile.company}" if stored.profile.company else ""
        origin = f", from {stored.path}" if stored.path else ""
        raise DocumentError(
            file.name,
            f"the corpus holds another document{whose} with this name{origin}; to keep both, "
            f"rename this file or add the folder that holds it, or else {_CURE}",
        )


def may_change_company(options: Options) -> bool:
    is_confirmed = options.replace or (options.sync and options.yes)
    return is_confirmed or options.overrides.company is not None


def check_company(name: str, was: str | None, now: str | None, options: Options) -> None:
    """Refuse a file that another company's has been saved over, as happens among downloads."""
    if was and now and not same_company(was, now) and not may_change_company(options):
        raise DocumentError(
            name,
            f"this file is now of {now}, and the document that the corpus holds under its name is "
            f"of {was}; to keep both, rename this file, or else {_CURE}",
        )
