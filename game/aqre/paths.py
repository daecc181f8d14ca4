"""This module says where the shipped data and the user's own files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it at the top level.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1]

ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"


def config_folder() -> Path:
    """Return the folder for settings."""
    return _home() or platformdirs.user_config_path("aqre", appauthor=False)


def data_folder() -> Path:
    """Return the folder for progress, unfinished puzzles, drafts and the user's levels."""
    return _home() or platformdirs.user_data_path("aqre", appauthor=False)


def export_folder() -> Path:
    """Return the folder for exported puzzles, prints and progress."""
    home = _home()
    return home / "exports" if home else platformdirs.user_documents_path() / "Aqre"


def _home() -> Path | None:
    home = os.environ.get("AQRE_HOME")
    return Path(home).expanduser() if home else None
