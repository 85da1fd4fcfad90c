"""The documents that are the memo itself. A text is never its own evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tieout.answer.memo.genre import is_titled_as_a_memo
from tieout.answer.memo.memo import Memo
from tieout.answer.memo.resemblance import Text, is_a_version
from tieout.domain.document import Block, Document, Heading, Paragraph, Profile, Table
from tieout.domain.evidence import BlockText
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.graph.content import read_block_texts
from tieout.graph.store import Store

_WORDS_A_SEARCH, _HITS = 80, 10
# A document is read whole if its hits share this much of the memo, or these words for each page.
_SHARE_OF_THE_MEMO, _WORDS_A_PAGE = 0.1, 10
# So is one of no more pages than this, if a hit has one of the memo's figures.
_PAGES_OF_A_DRAFT = 10


def drafts_of(
    memo: Memo, store: Store, documents: Sequence[StoredDocument]
) -> list[StoredDocument]:
    """Those of the documents that are the same file, or a version of its text."""
    own = text_of(memo.document)
    drafts = [document for document in documents if document.sha256 == memo.sha256]
    seen = {document.name for document in drafts}
    while rest := [document for document in documents if document not in drafts]:
        suspects = [d for d in _suspects(own, store, rest) if d.name not in seen]
        seen |= {document.name for document in suspects}
        found = [d for d in suspects if is_a_version(_stored_text(store, d), own)]
        if not found:
            break
        drafts += found  # They may have crowded others out of the hits, so the search is repeated.
    return sorted(drafts, key=lambda document: document.name)


def text_of(document: Document) -> Text:
    """A parsed document's text, as the store would give it back."""
    blocks = (b for b in document.blocks if not (isinstance(b, Paragraph) and "hidden" in b.marks))
    return Text(list(map(_block_text, blocks)), document.profile, document.name)


def _stored_text(store: Store, document: StoredDocument) -> Text:
    return Text(read_block_texts(store.connection, document), document.profile, document.name)


def _suspects(
    memo: Text, store: Store, documents: Sequence[StoredDocument]
) -> list[StoredDocument]:
    """The documents that the keyword index finds for the memo's passages, and that share enough."""
    scope = Scope(tuple(document.name for document in documents))
    shared: Counter[str | None] = Counter()
    with_a_figure: set[str | None] = set()
    for passage in _passages(memo.blocks):
        asked, places = _plain(passage), dict[str | None, set[int]]()
        for hit in store.matching_chunks(passage, _HITS, scope):
            found = _plain(hit.text)
            places.setdefault(hit.document, set()).update(asked.shared_with(found))
            if asked.figures & found.figures:
                with_a_figure.add(hit.document)
        shared.update({name: len(own) for name, own in places.items()})

    def is_suspect(document: StoredDocument) -> bool:
        enough = min(_SHARE_OF_THE_MEMO * len(memo.words), _WORDS_A_PAGE * document.pages)
        is_a_memo = document.name in shared and is_titled_as_a_memo(document.profile.title)
        may_be_reworded = document.name in with_a_figure and document.pages <= _PAGES_OF_A_DRAFT
        return is_a_memo or may_be_reworded or shared[document.name] >= max(enough, 1)

    return list(filter(is_suspect, documents))


def _passages(blocks: Sequence[BlockText]) -> Iterator[str]:
    words = [word for block in blocks for word in block.text.split()]
    for start in range(0, len(words), _WORDS_A_SEARCH):
        yield " ".join(words[start : start + _WORDS_A_SEARCH])


def _plain(text: str) -> Text:
    return Text([BlockText("paragraph", text)], Profile())


def _block_text(block: Block) -> BlockText:
    if isinstance(block, Heading):
        return BlockText("heading", block.text)
    return BlockText("table" if isinstance(block, Table) else "paragraph", block.text)
