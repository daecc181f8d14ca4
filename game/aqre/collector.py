"""This module keeps Python's garbage collector out of the way of long calculations."""

import gc


def collect_seldom() -> None:
    """Make the garbage collector run seldom. Call this only in a process that is ours.

    The engine keeps many small values and makes hardly any cycles, so at Python's own pace a
    fourteenth of its time goes on looking for them.
    """
    gc.set_threshold(50_000)
