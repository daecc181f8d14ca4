"""The bundle is a download that needs no Python, built for the system that this runs on.

`python -m aqre_tools.bundle` needs the game installed with its `bundle` extra, and not editable.
"""

import argparse
import os
import platform
import re
import shutil
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path

from aqre.paths import ASSETS

NAME = "Aqre"
MOST_MEGABYTES = 130
_LAUNCH = "import sys\n\nfrom aqre_tools.launcher import main\n\nsys.exit(main())\n"
_UNUSED_MODULES = (
    "tkinter",
    "numpy",
    "matplotlib",
    "IPython",
    "pytest",
    "setuptools",
    "pkg_resources",
    "aqre_tools.bench",
    "aqre_tools.bundle",
    "aqre_tools.study.plots",
    "PIL._avif",
    "PIL._webp",
)
_UNUSED_FILES = (
    "pygame_gui/data/NotoSans??-Bold.*",
    "pygame_gui/data/NotoSans[AGH]*",
)
_DESKTOP_ENTRY = """[Desktop Entry]
Type=Application
Name=Aqre
Comment=A shading puzzle at an orchid garden table
Exec=sh -c "exec \\\\"\\\\$(dirname \\\\"\\\\$1\\\\")/Aqre\\\\"" sh %k
Icon=aqre
Terminal=false
Categories=Game;LogicGame;
StartupWMClass=aqre
"""
_ADD_TO_MENU = """#!/bin/sh
# Puts Aqre in the desktop's menu. Run it again if you move this folder.
here=$(dirname "$(readlink -f "$0")")
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/aqre.desktop"
    printf 'Exec="%s/Aqre" %%f\\nIcon=%s/aqre.png\\n' "$here" "$here"
} >"$menu/aqre.desktop"
"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.bundle", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("dist"), help="default: dist")
    out = parser.parse_args().out.resolve()
    if ASSETS.parent.name != "aqre":
        parser.error('the game is installed editable: use `pip install ".[bundle]"` instead')
    try:
        import PyInstaller.__main__
    except ImportError:
        parser.error('PyInstaller is missing: use `pip install ".[bundle]"`')
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "launch.py").write_text(_LAUNCH, encoding="utf-8")
        icon = _icon(work / ("aqre.ico" if os.name == "nt" else "aqre.png"))
        PyInstaller.__main__.run(_arguments(work, icon, out))
        folder = out / NAME
        if sys.platform == "linux":
            _add_desktop_entry(folder, icon)
    for pattern in _UNUSED_FILES:
        for path in (folder / "_internal").glob(pattern):
            path.unlink()
    _add_licences(folder / "licences")
    size = sum(p.lstat().st_size for p in folder.rglob("*") if not p.is_dir()) / 1e6
    name = f"{NAME}-{metadata.version('aqre')}-{platform.system()}-{platform.machine()}"
    archive = shutil.make_archive(str(out / name), "zip" if os.name == "nt" else "gztar", out, NAME)
    print(f"{folder} holds {size:.0f} MB, and {archive} is its archive.")
    return 0 if size < MOST_MEGABYTES else 1


def _arguments(work: Path, icon: Path, out: Path) -> list[str]:
    return [
        str(work / "launch.py"),
        "--name",
        NAME,
        "--windowed",
        "--noconfirm",
        "--log-level=WARN",
        f"--distpath={out}",
        f"--workpath={work / 'build'}",
        f"--specpath={work}",
        *(["--strip"] if sys.platform == "linux" else [f"--icon={icon}"]),
        # Commands are imported by name, which PyInstaller cannot follow.
        "--collect-submodules=aqre_tools.commands",
        "--collect-data=aqre",
        "--copy-metadata=aqre",
        *(f"--exclude-module={module}" for module in _UNUSED_MODULES),
    ]


def _icon(path: Path) -> Path:
    import pygame
    from PIL import Image

    from aqre.ui.garden import blooms

    picture = blooms.icon(256)
    Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA")).save(path)
    return path


def _add_desktop_entry(folder: Path, icon: Path) -> None:
    shutil.copy(icon, folder)
    for name, text in (("aqre.desktop", _DESKTOP_ENTRY), ("add-to-menu.sh", _ADD_TO_MENU)):
        (folder / name).write_text(text, encoding="utf-8")
        (folder / name).chmod(0o755)


def _add_licences(folder: Path) -> None:
    """Write Python's licence, and those of the game and of all that it depends on."""
    folder.mkdir()
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(place).glob("LICENSE*.txt"):
            shutil.copy(path, folder / "Python.txt")
    waiting, done = ["aqre"], set()
    while waiting:
        try:
            package = metadata.distribution(waiting.pop())
        except metadata.PackageNotFoundError:  # It is needed only on another system.
            continue
        if package.name not in done:
            done.add(package.name)
            needs = (need for need in package.requires or () if "extra" not in need)
            waiting += (re.split(r"[^\w.-]", need)[0] for need in needs)
            (folder / f"{package.name}.txt").write_text(_licence(package), encoding="utf-8")


def _licence(package: metadata.Distribution) -> str:
    named = package.metadata.get_all("License-Expression") or package.metadata.get_all("License")
    files = (
        f for f in package.files or () if re.search("LICEN[CS]E|COPYING|LGPL|OFL", str(f), re.I)
    )
    texts = (Path(f.locate()).read_text("utf-8", "replace") for f in files if f.suffix != ".pyc")
    return "\n\n".join([f"{package.name} {package.version}", *(named or ()), *texts])


if __name__ == "__main__":
    sys.exit(main())
