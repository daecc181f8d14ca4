"""This tool builds the art and the sounds again, in the game's assets folder."""

from aqre.paths import ASSETS
from aqre_tools.assets.art import drawings
from aqre_tools.assets.sounds import ambience, effects


def main() -> None:
    """Write every drawing and every sound."""
    for name, text in drawings():
        (ASSETS / "art" / f"{name}.svg").write_bytes(text.encode("ascii"))
    for name, clip in (effects() | {"ambience": ambience()}).items():
        clip.save(ASSETS / "sounds" / f"{name}.wav")


if __name__ == "__main__":
    main()
