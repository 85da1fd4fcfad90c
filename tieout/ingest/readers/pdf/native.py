"""PDFium's busiest functions, called with bare addresses.

A page takes thousands of calls, and pypdfium2's typed pointers cost more than the calls do.
"""

import ctypes
from collections.abc import Callable
from ctypes import c_float, c_int, c_ulong, c_void_p
from typing import Any

import pypdfium2.raw as raw


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def _bare(function: Any, result: type, *arguments: type) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_box = _bare(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
char_angle = _bare(raw.FPDFText_GetCharAngle, c_float, c_void_p, c_int)
char_code = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint, c_void_p, c_int)
font_name = _bare(raw.FPDFText_GetFontInfo, c_ulong, c_void_p, c_int, c_void_p, c_ulong, c_void_p)
font_weight = _bare(raw.FPDFText_GetFontWeight, c_int, c_void_p, c_int)

page_object = _bare(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
form_size = _bare(raw.FPDFFormObj_CountObjects, c_int, c_void_p)
form_object = _bare(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, c_ulong)
object_type = _bare(raw.FPDFPageObj_GetType, c_int, c_void_p)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
object_bounds = _bare(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
fill_colour = _bare(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)

draw_mode = _bare(raw.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
path_size = _bare(raw.FPDFPath_CountSegments, c_int, c_void_p)
path_segment = _bare(raw.FPDFPath_GetPathSegment, c_void_p, c_void_p, c_int)
segment_type = _bare(raw.FPDFPathSegment_GetType, c_int, c_void_p)
segment_point = _bare(raw.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
