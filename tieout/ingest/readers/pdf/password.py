"""Opening a PDF with the password that the user gives."""

from tieout.ingest.readers.pdf.file import LockedError, PdfFile


def unlocked(content: bytes, password: str) -> bytes:
    """The PDF without its encryption, or `content` itself if it opens without a password.

    Raises `UnreadableError` if the password is wrong.
    """
    try:
        with PdfFile(content):
            return content
    except LockedError:
        with PdfFile(content, password) as file:
            return file.without_encryption()
