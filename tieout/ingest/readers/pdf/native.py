"""PDFium's busiest functions, called without pypdfium2's argument checks.

A page takes thousands of calls, and the checks cost more than the calls do. So every pointer
must be passed as a `Pointer` or a ctypes array, never as a bare number.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

_BATCH = 2048


class Pointer(ctypes.c_void_p):
    """As a result, a subclass stays a pointer where `c_void_p` would become a number."""


def pointer(handle: Any) -> Pointer:
    return ctypes.cast(handle, Pointer)


def pointers(addresses: NDArray[np.uintp]) -> list[Pointer]:
    """It takes half as long to make them all at once as to have each call return one."""
    made: list[Pointer] = (Pointer * len(addresses)).from_buffer(addresses.data)[:]
    return made


def slots(array: ctypes.Array[Any], step: int = 1) -> list[Pointer]:
    """A pointer to every `step`th item. The caller keeps the array alive."""
    start, size = ctypes.addressof(array), ctypes.sizeof(array)
    return [Pointer(at) for at in range(start, start + size, step * size // len(array))]


def _unchecked(function: Any, result: type = ctypes.c_int) -> Callable[..., Any]:
    bare: Any = ctypes.PYFUNCTYPE(result)(pointer(function).value or 0)
    bare.argtypes = None
    unchecked: Callable[..., Any] = bare
    return unchecked


_char_box = _unchecked(raw.FPDFText_GetLooseCharBox)
char_angle = _unchecked(raw.FPDFText_GetCharAngle, ctypes.c_float)
char_code = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
char_ink_box = _unchecked(raw.FPDFText_GetCharBox)
char_object = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
font_name = _unchecked(raw.FPDFText_GetFontInfo, ctypes.c_ulong)
font_weight = _unchecked(raw.FPDFText_GetFontWeight)

page_object = _unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
form_size = _unchecked(raw.FPDFFormObj_CountObjects)
form_object = ctypes.PYFUNCTYPE(ctypes.c_void_p, Pointer, ctypes.c_ulong)(
    pointer(raw.FPDFFormObj_GetObject).value or 0
)
object_type = _unchecked(raw.FPDFPageObj_GetType)
object_matrix = _unchecked(raw.FPDFPageObj_GetMatrix)
object_bounds = _unchecked(raw.FPDFPageObj_GetBounds)
fill_colour = _unchecked(raw.FPDFPageObj_GetFillColor)
stroke_colour = _unchecked(raw.FPDFPageObj_GetStrokeColor)
stroke_width = _unchecked(raw.FPDFPageObj_GetStrokeWidth)
has_transparency = _unchecked(raw.FPDFPageObj_HasTransparency)
set_active = _unchecked(raw.FPDFPageObj_SetIsActive)
render_mode = _unchecked(raw.FPDFTextObj_GetTextRenderMode)
font_size = _unchecked(raw.FPDFTextObj_GetFontSize)

mark_count = _unchecked(raw.FPDFPageObj_CountMarks)
object_mark = ctypes.PYFUNCTYPE(ctypes.c_void_p, Pointer, ctypes.c_ulong)(
    pointer(raw.FPDFPageObj_GetMark).value or 0
)
mark_name = _unchecked(raw.FPDFPageObjMark_GetName)

clip_path = _unchecked(raw.FPDFPageObj_GetClipPath, Pointer)
clip_size = _unchecked(raw.FPDFClipPath_CountPaths)
clip_part_size = _unchecked(raw.FPDFClipPath_CountPathSegments)
clip_segment = _unchecked(raw.FPDFClipPath_GetPathSegment, Pointer)

draw_mode = _unchecked(raw.FPDFPath_GetDrawMode)
path_size = _unchecked(raw.FPDFPath_CountSegments)
path_segment = _unchecked(raw.FPDFPath_GetPathSegment, Pointer)
segment_type = _unchecked(raw.FPDFPathSegment_GetType)
segment_point = _unchecked(raw.FPDFPathSegment_GetPoint)


def char_boxes(text_page: Pointer, indexes: Sequence[int]) -> NDArray[np.float64]:
    """Rows of left, bottom, right and top. Like PDFium itself, this is for one thread at a time."""
    buffer, places = _box_buffer()
    found = np.empty((len(indexes), 4))
    for start in range(0, len(indexes), _BATCH):
        ctypes.memset(buffer, 0, ctypes.sizeof(buffer))
        count = len(
            list(map(_char_box, repeat(text_page), indexes[start : start + _BATCH], places))
        )
        found[start : start + count] = np.ctypeslib.as_array(buffer)[: 4 * count].reshape(-1, 4)
    return found[:, [0, 3, 2, 1]]


def fours(
    function: Callable[..., Any], kind: type, subjects: Sequence[Any], *leading: Pointer
) -> NDArray[np.float64]:
    """A row for each subject, from a function that gives four numbers through pointers."""
    buffer, places = _four_buffer(kind)
    found = np.empty((len(subjects), 4))
    for start in range(0, len(subjects), _BATCH):
        batch = subjects[start : start + _BATCH]
        buffer[: len(batch)] = 0
        list(map(function, *map(repeat, leading), batch, *places))
        found[start : start + _BATCH] = buffer[: len(batch)]
    return found


def integers(function: Callable[..., int], subjects: Sequence[Pointer]) -> NDArray[np.intp]:
    return np.fromiter(map(function, subjects), np.intp, len(subjects))


@cache
def _four_buffer(kind: Any) -> tuple[NDArray[Any], list[list[Pointer]]]:
    buffer = (kind * (4 * _BATCH))()
    places = slots(buffer)
    return np.ctypeslib.as_array(buffer).reshape(-1, 4), [places[n::4] for n in range(4)]


@cache
def _box_buffer() -> tuple[ctypes.Array[ctypes.c_float], list[Pointer]]:
    buffer = (ctypes.c_float * (4 * _BATCH))()
    return buffer, slots(buffer, step=4)
