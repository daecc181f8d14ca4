"""The menu goes by what the player has shown of an idea lately, whatever came before."""

from aqre.content import catalog
from aqre.saves import mastery
from aqre.saves.mastery import KEPT, Showing
from aqre.session.attempt import Result
from on_disk import on_disk

YEAR = 365 * 24 * 3600 * 1000


def menu_after(launch, *showings):
    """The menu's main button, for a player past the campaign who has shown this of Reach."""
    progress = on_disk().progress
    for entry in (*catalog.campaign(), catalog.pack(catalog.COURSE).entry(0)):
        progress.record(entry, Result(0, 1))
    for what, when in showings:
        progress.show({"reach": what}, when=when)
    return launch().control("play").label


def test_practice_still_counts_after_as_many_misses_as_are_kept(launch):
    start = mastery.now() - 1000
    misses = [(Showing.MISSED, start + n) for n in range(KEPT)]
    assert menu_after(launch, *misses) == "Practise: Reach"
    practice = [(Showing.PRACTISED, start + KEPT + n) for n in range(8)]
    assert menu_after(launch, *practice) != "Practise: Reach"


def test_an_idea_that_was_shown_today_has_not_lain_long(launch):
    assert menu_after(launch, (Showing.SOLVED, mastery.now() - YEAR)) == "Practise: Reach"
    assert menu_after(launch, (Showing.PRACTISED, mastery.now())) != "Practise: Reach"
