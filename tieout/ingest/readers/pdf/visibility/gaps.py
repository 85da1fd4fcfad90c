"""What hidden and struck words leave behind in their lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tieout.ingest.readers.pdf.phrases import PHRASE_GAP, Word

_TOUCHING = 0.1


def close_gaps(words: Sequence[Word], gone: Sequence[Word]) -> None:
    """Widens words over the gaps in running text, which would else be taken for a table's.

    The two sides of a deletion within a word then touch, and are read as one word, unless
    what is gone ends in a space.
    """
    rows = defaultdict(list)
    for word in words:
        rows[round(word.box.bottom)].append(word)
    for lost in sorted(gone, key=lambda word: word.box):
        left, _, right, bottom = lost.box
        row = [word for level in (-1, 0, 1) for word in rows[round(bottom) + level]]
        touching, near = _TOUCHING * lost.height, PHRASE_GAP * lost.height
        if any(
            word.box.left + touching < right and word.box.right - touching > left for word in row
        ):
            continue
        earlier = [word for word in row if -touching < left - word.box.right < near]
        if before := max(earlier, key=lambda word: word.box.right, default=None):
            is_spaced = left - before.box.right > touching
            before.ends_in_space = lost.ends_in_space or is_spaced
            is_followed = any(abs(word.box.left - right) < touching for word in row)
            space = left - before.box.right if is_spaced and is_followed else 0
            before.box = before.box._replace(right=right - space)


def take_rest_of_figure(piece: Word, words: list[Word]) -> Iterator[Word]:
    """Takes the other pieces of a figure out of `words`: "00" is not what 4,800 says."""
    left, top, right, bottom = piece.box
    for word in [word for word in words if word.box.top < (top + bottom) / 2 < word.box.bottom]:
        gap = min(abs(word.box.right - left), abs(word.box.left - right))
        if gap < _TOUCHING * piece.height and word in words and any(map(str.isdigit, word.text)):
            words.remove(word)
            yield word
            yield from take_rest_of_figure(word, words)
