"""This tool brings each language's `.po` file up to date with the source, and compiles it.

The build runs this file before the game is installed, so it imports nothing of the game.
"""

import argparse
import ast
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "game" / "aqre" / "languages"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m aqre_tools.translations", description=__doc__.splitlines()[0]
    )
    parser.add_argument(
        "codes", nargs="*", metavar="CODE", help="only these languages; a new one gets its file"
    )
    template = messages()
    for code in parser.parse_args().codes or sorted(p.stem for p in FOLDER.glob("*.po")):
        path = FOLDER / f"{code}.po"
        catalogue = read(path) if path.exists() else _begin(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(forms(m.string)) for m in catalogue if m.id)
        print(f"{path.name}: {missing} of {len(catalogue)} messages are still to translate")
    compile_all()


def messages() -> Catalog:
    """Return every message in the source, with the files that it is in."""
    found = Catalog()
    for top in (ROOT / "game", ROOT / "tools"):
        for path in sorted(top.rglob("*.py"), key=lambda path: (path.parent, path)):
            for message in _literals(path):
                found.add(message, locations=[(path.relative_to(top).as_posix(), 0)])
    for pack in sorted(ROOT.glob("levels/*/index.pack")):
        for message in _words_of_pack(pack):
            found.add(message, locations=[(pack.relative_to(ROOT).as_posix(), 0)])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | Sequence[str] | None) -> Sequence[str]:
    """Return the forms of a message: one, or one for each kind of number."""
    return [text] if isinstance(text, str) else text or [""]


def compile_all() -> None:
    for source in FOLDER.glob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime <= source.stat().st_mtime:
            catalogue = read(source)
            with compiled.open("wb") as file:
                write_mo(file, catalogue)


def _begin(code: str) -> Catalog:
    name = Locale.parse(code).display_name
    return Catalog(code, header_comment="", project="Aqre", language_team=name, fuzzy=False)


def _literals(path: Path) -> Iterator[str | tuple[str, str]]:
    """Yield a file's messages. Babel misses a call that is deep in another, or in an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match ast.unparse(call.func).removeprefix("language."), call.args:
            case "say" | "later" | "refusal", [sentence, *_]:
                yield from _choices(sentence)
            case "say_n", [one, several, *_]:
                yield from zip(_choices(one), _choices(several), strict=False)


def _words_of_pack(path: Path) -> Iterator[str]:
    """Yield a pack's titles and tips. Only an orchid's title is whole: see `content.titles`."""
    pack = tomllib.loads(path.read_text(encoding="utf-8"))
    shelves = [pack, *pack.get("chapters", ())]
    boards = [board for shelf in shelves for board in shelf.get("puzzles", ())]
    titled = shelves + boards if pack.get("play", {}).get("orchids") else shelves
    found = [one.get("title") for one in titled] + [one.get("tip") for one in boards]
    return (words for words in (*found, pack.get("about")) if words and words.lower() != words)


def _choices(node: ast.expr) -> list[str]:
    """Return the literal texts that an argument may be."""
    if isinstance(node, ast.IfExp):
        return _choices(node.body) + _choices(node.orelse)
    return [str(node.value)] if isinstance(node, ast.Constant) and node.value else []


if __name__ == "__main__":
    main()
