"""The one thing to do next, which the menu's main button and the campaign's ending lead to."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre.content import catalog, daily
from aqre.content.packs import Pack
from aqre.formats.pack import DIFFICULTIES
from aqre.saves.journal import FOUND, MET, PRACTISED
from aqre.saves.progress import Progress
from aqre.scenes.menu import doors
from aqre.ui.stage import Stage

_MET_OFTEN = 3
"""After a technique has been met so often, never unaided, it is worth practising."""


class Suggestion(NamedTuple):
    label: str
    detail: str
    """A line that says where the button leads."""
    follow: Callable[[], object]


def packs_in_order() -> list[Pack]:
    """The packs in the order in which to play them: the campaign, the course, then the rest."""
    return sorted(
        catalog.packs(), key=lambda pack: pack.id not in (catalog.CAMPAIGN, catalog.COURSE)
    )


def pack_to_play(progress: Progress) -> tuple[Pack, int] | None:
    """The first pack that is not finished, and the place of its next puzzle."""
    campaign = catalog.pack(catalog.CAMPAIGN)  # While it lasts, the others need not be read.
    for pack in packs_in_order() if progress.next_in(campaign) is None else [campaign]:
        if (place := progress.next_in(pack)) is not None:
            return pack, place
    return None


def suggestion(stage: Stage) -> Suggestion:
    """The campaign comes first. After it: a technique that has needed help, today's puzzle if it
    is within reach, and then the next pack."""
    found = pack_to_play(stage.progress)
    if found and (found[0].id == catalog.CAMPAIGN or not stage.progress.finished_in(found[0])):
        return next_puzzle(stage)
    reach = found[0].slots[found[1]].difficulty if found else None
    return _practice(stage) or _daily(stage, reach) or next_puzzle(stage)


def _practice(stage: Stage) -> Suggestion | None:
    met, found, practised = (stage.progress.journal(topic) for topic in (MET, FOUND, PRACTISED))
    weak = [
        name
        for name, n in met.most_common()
        if n >= _MET_OFTEN and not found[name] + practised[name]
    ]
    if not weak:
        return None
    from aqre.wording.catalog import WORDS  # It brings in the solver, so only when it is needed.

    for name in (name for name in weak if name in WORDS):
        follow = partial(doors.practice, stage, name)
        return Suggestion(
            "Practise a technique", f"{WORDS[name].title} has needed help so far.", follow
        )
    return None


def _daily(stage: Stage, reach: str | None) -> Suggestion | None:
    """`reach` is the difficulty that the player has come to. One step above it will do."""
    today = daily.today()
    difficulty = daily.difficulty_of(today)
    if today.isoformat() in stage.progress.finished_slots(daily.PACK) or (
        reach and DIFFICULTIES.index(difficulty) > DIFFICULTIES.index(reach) + 1
    ):
        return None
    detail = f"{daily.title_of(today)}  ·  {difficulty}"
    return Suggestion("Play today’s puzzle", detail, partial(doors.daily_puzzle, stage))


def next_puzzle(stage: Stage) -> Suggestion:
    if not (found := pack_to_play(stage.progress)):
        make = partial(doors.new_puzzle, stage)
        return Suggestion("Make a new puzzle", "You have finished every pack.", make)
    pack, place = found
    slot, begun = pack.slots[place], bool(stage.progress.finished_in(pack))
    title = slot.title or pack.entry(place).title  # Reading a level would delay the first frame.

    def follow() -> None:
        doors.play(stage, pack.entry(place))

    if pack.options.orchids:
        detail = f"Level {place + 1}  ·  {title}"
        return Suggestion("Continue" if begun else "Play", detail, follow)
    label = f"{'Continue' if begun else 'Begin'} the {pack.title.lower()}"
    where = slot.chapter.title if slot.chapter and slot.teaches else f"{place + 1} of {len(pack)}"
    return Suggestion(label, f"{where}  ·  {title}", follow)
