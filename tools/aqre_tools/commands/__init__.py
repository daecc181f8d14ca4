"""The subcommands of `aqre`.

Each module with commands has `register(commands)`. All of them are loaded before the game opens,
so they import what is slow only inside the function that runs a command.
"""

import argparse
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
