"""The words of `out-of-reach`."""

from aqre.wording import routes
from aqre.wording.words import Words

WORDS = Words(
    "Out of reach",
    "Try to lead shading into the lit cells without making four or overfilling a region.",
    routes.terminal(),
    routes.board(),
)
