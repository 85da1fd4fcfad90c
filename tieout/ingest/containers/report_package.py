"""XBRL report packages, as ESEF's are: an archive of a report and the taxonomy behind its tags."""

import re
from collections import defaultdict
from dataclasses import replace

from tieout.ingest.containers.member import Member
from tieout.ingest.readers import UnreadableError

_MANIFEST = re.compile(
    r"((?:.*/)?)META-INF/(?:reportPackage\.json|taxonomyPackage\.xml|catalog\.xml)", re.I
)
_PAGES = (".xhtml", ".html", ".htm")
# The taxonomy, the same facts for machines, and what the pages are dressed in.
_PARTS = re.compile(
    r"(?:^|/)META-INF/|\.(?:xsd|xml|xbrl|json|js|css|png|jpe?g|gif|svg|woff2?|[ot]tf)$", re.I
)
_VIEWER = re.compile(r"(?<!re)viewer[^/]*$|viewer/", re.I)


def without_package_parts(members: list[Member]) -> list[Member]:
    """An archive's members, with only the documents of each package among them."""
    roots = {match[1] for member in members if (match := _MANIFEST.fullmatch(member.name))}
    by_root: dict[str | None, list[Member]] = defaultdict(list)
    for member in members:
        by_root[max(filter(member.name.startswith, roots), key=len, default=None)].append(member)
    kept = by_root.pop(None, [])
    kept += (member for root, own in by_root.items() for member in _documents(root or "", own))
    if roots and not kept:
        raise UnreadableError("the XBRL package holds no report in XHTML, only a taxonomy or data")
    return kept


def _documents(root: str, members: list[Member]) -> list[Member]:
    """The reports first. A viewer page is a report again, and counts only if it is the only one."""
    documents = [member for member in members if not _PARTS.search(member.name)]
    pages = [member for member in documents if member.suffix in _PAGES]
    pages = [page for page in pages if not _VIEWER.search(page.name[len(root) :])] or pages
    reports = [page for page in pages if page.name[len(root) :].lower().startswith("reports/")]
    others = (member for member in documents if member.suffix not in _PAGES)
    return [*(replace(report, is_main=True) for report in reports or pages), *others]
