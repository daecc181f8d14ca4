"""The words of `winding`."""

from aqre.wording import routes
from aqre.wording.words import Words

WORDS = Words(
    "Winding route",
    "Rule out the routes that would make four or overfill a region, and see what the rest share.",
    routes.terminal(),
    routes.board(),
)
