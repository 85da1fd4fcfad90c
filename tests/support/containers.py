"""Small containers, made in memory and read back."""

import io
import warnings
import zipfile

from tieout.ingest.assemble import assemble
from tieout.ingest.containers import unpack
from tieout.ingest.readers import reader_for


def zipped(*files, method=zipfile.ZIP_DEFLATED):
    """Each file is a name, or a `ZipInfo`, and its content."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of a name that is used twice.
        for name, content in files:
            archive.writestr(name, content)
    return saved.getvalue()


def members_of(name, content):
    return {member.name: member for member in unpack(name, content)}


def parse_member(member):
    return assemble(member.name, reader_for(member.suffix).read(member.load()))
