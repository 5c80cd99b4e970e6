"""The runner's end of the progress page."""

import faulthandler
import mmap
import os

from propgrade.sandbox.protocol import NOWHERE, PAGE_BYTES


def open_page(descriptor: int) -> memoryview:
    """Gives the position and the flag for a flood. The traceback of a crash goes after them."""
    page = memoryview(mmap.mmap(descriptor, PAGE_BYTES)).cast("i")
    page[0] = NOWHERE
    os.lseek(descriptor, PAGE_BYTES, os.SEEK_SET)
    faulthandler.enable(descriptor)
    return page
