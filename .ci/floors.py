"""Prints each dependency at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for need in project["project"]["dependencies"]:
    print("==".join(re.match(r"([\w-]+)>=([\w.]+)", need).groups()))
