"""Keeping the memory of discarded pictures from staying with the process."""

import platform

_M_MMAP_THRESHOLD = -3


def return_large_blocks() -> None:
    """Make glibc hand every freed block of a megabyte or more back to the system.

    Left alone, it raises that threshold as pictures are freed, and the game then holds half as
    much memory again as it uses. Other C libraries need nothing.
    """
    if platform.libc_ver()[0] == "glibc":
        import ctypes

        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)
