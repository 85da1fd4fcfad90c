"""HTML and XHTML, with inline XBRL. Pages are those that its CSS breaks for print."""

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.flow import flow_blocks
from tieout.ingest.readers.flow.unseen import ALL_STRUCK, hidden_warning
from tieout.ingest.readers.html.css import StyleSheet
from tieout.ingest.readers.html.facts import FactReader
from tieout.ingest.readers.html.tree import check_complete, parse_tree, read_text
from tieout.ingest.readers.html.walker import Walker


class HtmlReader:
    version = "html/4"

    def read(self, content: bytes) -> Reading:
        text = read_text(content)
        check_complete(text)
        reading = html_reading(text, page=1)
        if reading.blocks:
            return reading
        if "<script" in text.lower() or "frame" in text.lower():
            raise UnreadableError(
                "the page holds no text of its own, only scripts or frames that fetch it; "
                "print it to PDF from a browser"
            )
        raise UnreadableError("the file is empty: it holds no text")


def html_reading(text: str, page: int) -> Reading:
    """`page` is the number of the first page."""
    root = parse_tree(text)
    if root is None:
        return Reading(page, [])
    styles = StyleSheet(root)
    facts = FactReader(root, styles)
    walker = Walker(root, styles, facts, page)
    walker.walk()
    blocks = flow_blocks(walker.items, walker.page)
    if not blocks and walker.losses.first_struck_page:
        raise UnreadableError(ALL_STRUCK)
    warnings = (*facts.warnings(), *walker.losses.warnings(), *hidden_warning(blocks))
    return Reading(walker.page, blocks, warnings, facts.declared())
