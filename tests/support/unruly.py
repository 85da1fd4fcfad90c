"""A reader that misbehaves as its file tells it to. Worker processes import it."""

import ctypes
import os
import re
import time

from tieout.domain.document import Paragraph
from tieout.ingest.readers import Reading
from tieout.ingest.readers.progress import report_progress


class UnrulyReader:
    version = "unruly/1"

    def read(self, content):
        order = content.decode().strip()
        if order == "crash":
            ctypes.string_at(0)
        elif order == "exit":
            os._exit(3)
        elif order == "spin":
            re.match("(a+)+b", "a" * 64)
        elif order == "swell":
            held = b"x" * (400 << 20)
            time.sleep(len(held))
        elif order == "raise":
            raise KeyError("oops")
        elif order == "plod":
            for page in range(16):
                time.sleep(0.25)
                report_progress(page, 16)
        print("noise on stdout", flush=True)
        return Reading(20_000 if order == "long" else 1, [Paragraph(1, order)])
