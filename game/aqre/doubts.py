"""A puzzle that was read may still not be the one that its setter meant."""

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.formats import Document
from aqre.language import say
from aqre.pictures import sighting


def likely_variants(document: Document, *, pulse: Pulse = no_pulse) -> list[Variant]:
    """Return each extra rule that its words name, and that would leave it one solution of many."""
    if document.seen or not (hinted := document.hinted_variants):
        return []
    status, cures = sighting.judge(document.puzzle, pulse)
    return [one for one in hinted if status is Status.MULTIPLE and one in cures]


def warnings(document: Document) -> list[str]:
    """Return what a command says about a puzzle's text or picture."""
    if document.seen:
        return sighting.warnings(document.puzzle, document.seen)
    suggestions = (
        say("It has several solutions, but just one with --variant {id}.", id=one)
        for one in likely_variants(document)
    )
    return [*filter(None, [document.warning]), *suggestions]
