"""Tasks for the worker's tests, where its process can import them."""

import os
import time


def echo(value, pulse):
    return value, os.getpid()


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
