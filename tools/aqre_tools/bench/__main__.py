"""Runs the benchmark that the first argument names, and hands it the rest."""

import argparse
import importlib
import sys
from collections.abc import Sequence

NAMES = ("solver", "hints", "generator", "editor", "frames", "shelf", "setting", "release")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bench")
    parser.add_argument("name", choices=NAMES, help="add --help after it for its own options")
    name = parser.parse_args(argv[:1]).name
    status: int = importlib.import_module(f"aqre_tools.bench.{name}").main(argv[1:])
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
