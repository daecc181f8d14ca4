"""These tasks stand in a module of their own, since the worker's process must import them."""

import os


def count_to(last, *, pulse):
    yield from range(last + 1)


def count_but_die_once(flag, *, pulse):
    yield from range(2)
    if not flag.exists():
        flag.touch()
        os._exit(1)
    yield 2
