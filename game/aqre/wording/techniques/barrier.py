"""The words of `barrier`."""

from aqre.wording import routes
from aqre.wording.words import Words

WORDS = Words(
    "Barrier",
    "Find neighbours that cannot both be shaded, and treat the edge between them as a wall.",
    routes.terminal(),
    routes.board(),
)
