"""The one thing to do next, which the menu's main button and the campaign's ending lead to."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.content import catalog
from aqre.content.packs import Pack
from aqre.saves.progress import Progress
from aqre.scenes.menu import doors
from aqre.ui.stage import Stage

_COURSE = "course"


class Suggestion(NamedTuple):
    label: str
    detail: str
    """A line that says where the button leads."""
    follow: Callable[[], object]


def packs_in_order() -> list[Pack]:
    """The packs in the order in which to play them: the campaign, the course, then the rest."""
    return sorted(catalog.packs(), key=lambda pack: pack.id not in (catalog.CAMPAIGN, _COURSE))


def pack_to_play(progress: Progress) -> tuple[Pack, int] | None:
    """The first pack that is not finished, and the place of its next puzzle."""
    campaign = catalog.pack(catalog.CAMPAIGN)  # While it lasts, the others need not be read.
    for pack in packs_in_order() if progress.next_in(campaign) is None else [campaign]:
        if (place := progress.next_in(pack)) is not None:
            return pack, place
    return None


def suggestion(stage: Stage) -> Suggestion:
    if not (found := pack_to_play(stage.progress)):
        make = partial(doors.new_puzzle, stage)
        return Suggestion("Make a new puzzle", "You have finished every pack.", make)
    pack, place = found
    entry, begun = pack.entry(place), bool(stage.progress.finished_in(pack))
    follow = partial(doors.play, stage, entry)
    if entry.level:
        detail = f"Level {entry.level}  ·  {entry.title}"
        return Suggestion("Continue" if begun else "Play", detail, follow)
    label = f"{'Continue' if begun else 'Begin'} the {pack.title.lower()}"
    return Suggestion(label, f"{place + 1} of {len(pack)}  ·  {entry.title}", follow)
