"""This tool draws the sheet of digits against which those in a picture are matched.

`python -m aqre_tools.assets.digits` needs these typefaces installed. All are under the SIL Open
Font License, and in Debian's fonts-cmu, -liberation, -inter, -lato, -linuxlibertine, -quicksand,
-stix and -crosextra-caladea.
"""

from PIL import Image, ImageDraw, ImageFont

from aqre.paths import ASSETS
from aqre.pictures.digits import SHEET, SIGNS, TILE

_FACES = (
    *("cmunrm.ttf", "cmunbx.ttf", "cmunss.ttf", "LinLibertine_R.otf", "LinBiolinum_R.otf"),
    *("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf", "LiberationMono-Regular.ttf"),
    *("LiberationSerif-Regular.ttf", "LiberationSerif-Bold.ttf", "Caladea-Regular.ttf"),
    *("Inter-Regular.otf", "Inter-Bold.otf", "Lato-Regular.ttf", "Quicksand-Medium.ttf"),
    *("STIXGeneral-Regular.otf", "STIXGeneral-Bold.otf"),
)


def main() -> None:
    faces = [*_FACES, *map(str, sorted((ASSETS / "fonts").glob("*.ttf")))]
    sheet = Image.new("L", (TILE * len(SIGNS), TILE * len(faces)))
    for row, face in enumerate(faces):
        font = ImageFont.truetype(face, 0.9 * TILE)
        for column, sign in enumerate(SIGNS):
            centre = (column + 0.5) * TILE, (row + 0.5) * TILE
            ImageDraw.Draw(sheet).text(centre, sign, 255, font, anchor="mm")
    sheet.save(SHEET, optimize=True)


if __name__ == "__main__":
    main()
