"""The words of a PDFium page, with their boxes and styles."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from tieout.domain.document import Box
from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.frame import Edges, Frame, boxes
from tieout.ingest.readers.pdf.layout import Word
from tieout.ingest.readers.pdf.objects import PageObjects
from tieout.text.clean import tidy

_LINE_END_HYPHENS = "\x02\ufffe"
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
_LEADERS = re.compile(r"[.·…_=-](?:(?<![=-])(?: ?[.·…_]){3,}|[=-]{5,}|(?<=[a-z] \.)\.\.?(?= ))")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SPELLED_OUT = str.maketrans(_LIGATURES | dict.fromkeys(_LINE_END_HYPHENS, "-"))
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|[-a-z](?-i:Bd)", re.I)
_ITALIC_FONT = re.compile(rb"italic|oblique|-It$", re.I)
_STEEPEST_SLANT = math.radians(25)  # Italics that are made by skewing count as an angle.
_TURNED_HEADERS = 3
_LOWEST_TEXT = 0.5
_LEFT_OUT = "\x1f"  # It ends a word as a space does, but lets the word be mended.

Span = tuple[int, int]


def turned_headers(sideways: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """Several turned texts that stand on one level head columns, and are laid flat at its foot."""
    feet = Counter(round(word.box.bottom) for word in sideways if len(word.text) > 1)
    headers, asides = [], []
    for word in sideways:
        left, _, right, bottom = word.box
        if feet[round(bottom)] >= _TURNED_HEADERS:
            headers.append(Word(word.text, Box(left, bottom - (right - left), right, bottom)))
        else:
            asides.append(word)
    return headers, asides


class Glyphs:
    """Calls into PDFium are the cost of parsing, so a word is measured by its two ends."""

    def __init__(
        self, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, frame: Frame | None = None
    ) -> None:
        self._page, self._text_page = page, text_page
        self.handle = native.pointer(text_page.raw)
        self._font = ctypes.create_string_buffer(96)
        self._font_size = ctypes.c_ulong(len(self._font))
        self._styles: dict[bytes, tuple[bool, bool]] = {}
        count = text_page.count_chars()
        text = text_page.get_text_range()
        if len(text) != count:
            codes = map(native.char_code, repeat(self.handle), range(count))
            text = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
        self.text = _LEADERS.sub(lambda leader: " " * len(leader[0]), text)
        self._sideways: list[Span] = []
        self._lost_spaces: set[int] = set()
        self.frame = frame or Frame(page.get_bbox(), self._quarter_turns())

    @cached_property
    def spans(self) -> NDArray[np.intp]:
        """The start and end of each run without spaces."""
        spans = _spans(self.text)
        cuts = np.array(sorted(self._lost_spaces), np.intp)
        return np.column_stack([np.sort(np.concatenate([side, cuts])) for side in spans.T])

    def find_lost_spaces(self, objects: PageObjects) -> None:
        """Where each letter is drawn by itself, PDFium drops the spaces and guesses too few."""
        if 2 * len(objects.texts) < len(self.text):
            return
        owners = objects.owners(self.handle, range(len(self.text)))
        places = np.flatnonzero((np.diff(owners) == 2) & (owners[:-1] >= 0)) + 1
        left, _, right, _ = objects.bounds(owners[places] - 1).T
        are_blank = (right - left < 0.01) & np.isin(owners[places] - 1, objects.texts)
        pairs = ((at, self.text[at - 1 : at + 1]) for at in places[are_blank].tolist())
        self._lost_spaces = {at for at, pair in pairs if pair.isprintable() and " " not in pair}

    def only(self, indexes: Iterable[int]) -> "Glyphs":
        """The same page with these characters and no others."""
        kept, part = set(indexes), Glyphs(self._page, self._text_page, self.frame)
        part.text = "".join(
            char if index in kept or char == " " else _LEFT_OUT
            for index, char in enumerate(self.text)
        )
        return part

    def words(self) -> list[Word]:
        spans, edges = self._pieces
        whole, words = self.text, []
        height = edges[1:, 3] - edges[1:, 1]
        goes_on = (edges[1:, 1] == edges[:-1, 1]) & (edges[1:, 0] - edges[:-1, 2] < height)
        in_runs = [False, *goes_on.tolist()]
        bold = italic = False
        for (start, end), box, in_run in zip(spans, boxes(edges), in_runs, strict=False):
            text = whole[start:end]
            if not (text.isascii() and text.isprintable()) and not (text := spelled(text)):
                continue
            if bold or italic or not in_run:
                bold, italic = self._style(start)
            ends_in_space = whole[end : end + 1] == " " or end in self._lost_spaces
            words.append(Word(text, box, bold, italic, ends_in_space))
        return words

    def sideways(self) -> Iterator[Word]:
        """Each run of text that `words` left out for its angle: margin notes and watermarks."""
        runs: list[Word] = []
        for start, end in self._sideways:
            text, box = self.text[start:end], Box.around(boxes(self.edges([start, end - 1])))
            if runs and _follows_sideways(runs[-1].box, box):
                runs[-1].text += f" {text}" if self.text[start - 1] == " " else text
                runs[-1].box = Box.around((runs[-1].box, box))
            else:
                runs.append(Word(text, box))
        return (Word(text, run.box) for run in runs if (text := spelled(run.text)))

    @property
    def word_edges(self) -> Edges:
        return self._pieces[1]

    @cached_property
    def _pieces(self) -> tuple[list[Span], Edges]:
        """A run without spaces is one word, unless it holds a gap or a raised footnote mark."""
        spans = self.spans
        starts, steps = spans[:, 0], spans[:, 1] - spans[:, 0] - 1
        edges, last = self.edges(starts.tolist()), self.edges((starts + steps).tolist())
        height, reach = edges[:, 3] - edges[:, 1], last[:, 0] - edges[:, 0]
        level = abs(last[:, 3] - edges[:, 3]) < 0.15 * height
        plain = level & (reach > 0) & (reach <= 0.7 * height * steps)
        shown = (edges[:, 2:] > 0).all(axis=1) & (edges[:, :2] < self.frame.size).all(axis=1)
        edges[:, 2] = last[:, 2]
        uneven: list[Span] = []
        odd = np.flatnonzero(shown & ~plain)
        for index, (start, end) in zip(odd.tolist(), spans[odd].tolist(), strict=True):
            if self._is_sideways(start):
                self._sideways.append((start, end))
            elif end - start > 1:
                uneven.append((start, end))
            else:
                plain[index] = True
        pieces = np.array(list(self._split(uneven))).reshape(-1, 6)
        found = np.vstack([np.hstack([spans, edges])[shown & plain], pieces])
        found = found[found[:, 5] - found[:, 3] >= _LOWEST_TEXT]
        found = found[np.argsort(found[:, 0])]
        return found[:, :2].astype(int).tolist(), found[:, 2:]

    def _split(self, spans: Sequence[Span]) -> Iterator[tuple[float, ...]]:
        """The start, end and edges of each piece."""
        chars = iter(self.edges([index for span in spans for index in range(*span)]).tolist())
        for start, end in spans:
            left, top, right, foot = next(chars)
            height = foot - top
            for index, edges in zip(range(start + 1, end), chars, strict=False):
                is_near = -height < edges[0] - right < 0.3 * height
                if is_near and abs(edges[3] - foot) < 0.15 * height:
                    right = max(right, edges[2])
                else:
                    yield start, index, left, top, right, foot
                    start, (left, top, right, foot) = index, edges
            yield start, end, left, top, right, foot

    def edges(self, indexes: Sequence[int]) -> Edges:
        return self.frame.upright(native.char_boxes(self.handle, indexes))

    def _is_sideways(self, index: int) -> bool:
        angle = native.char_angle(self.handle, index)
        slant = math.remainder(angle - self.frame.turns * math.pi / 2, math.tau)
        return angle >= 0 and abs(slant) > _STEEPEST_SLANT

    def _quarter_turns(self) -> int:
        samples = range(0, len(self.text), max(1, len(self.text) // 48))
        angles = (native.char_angle(self.handle, i) for i in samples if self.text[i] > " ")
        turns = Counter(round(angle / (math.pi / 2)) % 4 for angle in angles if angle >= 0)
        return turns.most_common(1)[0][0] if turns else 0

    def _style(self, index: int) -> tuple[bool, bool]:
        self._font[0] = b"\0"
        native.font_name(self.handle, index, self._font, self._font_size, None)
        name = self._font.value
        if not name or name not in self._styles:
            bold = bool(_BOLD_FONT.search(name)) or native.font_weight(self.handle, index) == 700
            self._styles[name] = bold, bool(_ITALIC_FONT.search(name))
        return self._styles[name]


def _spans(text: str) -> NDArray[np.intp]:
    """The start and end of each run without spaces. A hyphen that ends a line ends its run."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = _IS_SPACE.take(codes, mode="clip")
    stops = is_space | (codes == ord(_LINE_END_HYPHENS[0])) | (codes == ord(_LINE_END_HYPHENS[1]))
    starts = np.flatnonzero(~is_space[1:] & stops[:-1])
    ends = np.flatnonzero(~is_space[:-1] & (is_space[1:] | stops[:-1]))
    return np.column_stack([starts, ends])


def spelled(text: str) -> str:
    """PDFium counts each half of a surrogate pair as a character."""
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return tidy(paired.translate(_SPELLED_OUT))


def _follows_sideways(run: Box, word: Box) -> bool:
    thickness = run.right - run.left
    shares_width = min(run.right, word.right) - max(run.left, word.left) > 0
    return shares_width and max(run.top - word.bottom, word.top - run.bottom) < thickness
