"""Rebuild the art and the sounds in the game's assets folder."""

from aqre.paths import ASSETS
from aqre_tools.assets.art import drawings


def main() -> None:
    """Write every drawing and every sound."""
    for art in drawings():
        (ASSETS / "art" / f"{art.name}.svg").write_bytes(art.text().encode("ascii"))


if __name__ == "__main__":
    main()
