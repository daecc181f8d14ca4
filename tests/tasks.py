"""Tasks for the tests of other processes, where those can import them."""

import os
import time

from aqre import language
from aqre_tools.parallel import spread


def echo(value, pulse):
    return value, os.getpid()


def spoken(pulse):
    return language.current()


def spin(progress, polite):
    progress(0.5)
    time.sleep(0.05)
    progress(0.5)
    while True:
        if polite:
            progress(0.5)


def fall(error, pulse):
    if error:
        raise error
    os._exit(1)


def beat(path):
    for _ in range(2000):
        path.touch()
        time.sleep(0.05)


def beat_in_pool(path):
    list(spread(beat, [path], 2))
