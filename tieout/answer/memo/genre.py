"""What kind of text a document is, as far as that decides whether a memo may quote it."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal

from tieout.domain.document import Profile
from tieout.domain.evidence import BlockText

# A source is a report, a schedule or an excerpt of one. Notes are any text that does not say.
Genre = Literal["source", "memo", "mail", "notes"]

_OF_A_MEMO = re.compile(
    r"\b(?:memo|draft|write-?up|entwurf|vermerk)\b|^\W*memorandum\b"
    r"|\b(?:analyst|board|briefing|committee|credit|internal|investment|research|review) "
    r"(?:memorandum|note|paper)\b",
    re.I,
)
_OF_A_MAIL = re.compile(r"(?:From|Sent|To): |Date: \d{4}-\d\d-\d\d\.")
_OF_A_SOURCE = re.compile(
    r"\b(?:schedule|fees|charges|price list|tariffs?|rate card|term sheet|agreement|contract"
    r"|policy|invoice|statement|report)\b|^(?:note|item) \d",
    re.I,
)
_OF_A_STATEMENT = re.compile(
    r"\bconsolidated\b.*\b(?:statements?|balance sheets?)\b"
    r"|\bstatements? of (?:\w+ )?(?:income|operations|earnings|cash flows|position|profit)\b",
    re.I,
)
# What someone writes who judges a company, and the company itself does not.
_OF_AN_ANALYST = re.compile(
    r"\b(?:we|i) (?:\w+ )?(?:recommend(?! (?:that )?(?:you|reading|customers|investors))"
    r"|(?:up|down)grade|rate the|think|(?:remain|stay|are|am) (?:bullish|bearish|neutral|buyers))\b"
    r"|\b(?:our|my) (?:rating|recommendation|thesis|take|thoughts|view of the (?:shares|stock))\b"
    r"|\b(?:price target|target price|(?:buy|hold|sell) rating|investment (?:case|thesis))\b"
    r"|\bthoughts (?:on|after)\b",
    re.I,
)
_TITLE_BLOCKS, _LONGEST_TITLE = 3, 150
# A text with tables and this many words is a report, though it may not say so.
_WORDS_OF_A_REPORT = 3000


def genre_of(blocks: Sequence[BlockText], profile: Profile, name: str) -> Genre:
    opening = [block.text for block in blocks[:_TITLE_BLOCKS] if block.kind != "table"]
    if any(map(is_titled_as_a_memo, opening)):
        return "memo"
    has_tables = any(block.kind == "table" for block in blocks)
    if has_tables and sum(len(block.text.split()) for block in blocks) >= _WORDS_OF_A_REPORT:
        return "source"
    if any(map(is_a_mail_header, opening)):
        return "mail"
    titles = [b.text for b in blocks if b.kind != "table" and _is_a_title(b.text)]
    if profile.type or (has_tables and any(map(_OF_A_STATEMENT.search, titles))):
        return "source"
    is_named_so = is_titled_as_a_memo(PurePosixPath(name).stem.replace("_", " "))
    if is_named_so or any(_OF_AN_ANALYST.search(b.text) for b in blocks if b.kind != "table"):
        return "memo"
    title = blocks[0].text if blocks and blocks[0].kind == "heading" else ""
    return "source" if _OF_A_SOURCE.search(title) or (has_tables and not title) else "notes"


def is_titled_as_a_memo(line: str) -> bool:
    return _is_a_title(line) and bool(_OF_A_MEMO.search(line))


def is_a_mail_header(line: str) -> bool:
    return bool(_OF_A_MAIL.match(line))


def _is_a_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not line.endswith(".")
