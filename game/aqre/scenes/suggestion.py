"""The game suggests one thing to do next, on the menu, in Learn and at the campaign's ending."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aqre import scenes
from aqre.content import catalog, daily, names
from aqre.content.packs import Entry, Pack
from aqre.engine.families import Family
from aqre.engine.terms import term
from aqre.formats.pack import DIFFICULTIES, Chapter
from aqre.language import say
from aqre.saves.mastery import Mastery, Showing, is_rusty, mastery, sureness
from aqre.saves.progress import Progress
from aqre.ui.page import layout
from aqre.ui.stage import Stage

_SHAKY = 0.6
"""A family that has gone well less often than this, of late, is worth practising."""


class Suggestion(NamedTuple):
    """A suggestion is a button's label, with what that button does."""

    label: str
    detail: str
    """This is a line that says where the button leads."""
    follow: Callable[[], object]
    board: str = ""
    """This is the name of the puzzle that it opens, if it opens one at once."""


def packs_in_order() -> list[Pack]:
    """Return the packs in the order of play: the campaign, the course, then the rest."""
    return sorted(
        catalog.plain_packs(), key=lambda pack: pack.id not in (catalog.CAMPAIGN, catalog.COURSE)
    )


def pack_to_play(progress: Progress) -> tuple[Pack, int] | None:
    """Return the first pack that is not finished, and the place of its next puzzle."""
    campaign = catalog.pack(catalog.CAMPAIGN)  # While it lasts, the others need not be read.
    for pack in packs_in_order() if progress.next_in(campaign) is None else [campaign]:
        if (place := place_in(pack, progress)) is not None:
            return pack, place
    return None


def place_in(pack: Pack, progress: Progress) -> int | None:
    """Return the place of the next puzzle to play in a pack, if any is left.

    In the course, a chapter is passed once its last board is solved, and one whose family the
    player has already shown waits until the others are passed.
    """
    if pack.id != catalog.COURSE:
        return progress.next_in(pack)
    campaign, done, waiting = catalog.pack(catalog.CAMPAIGN), progress.finished_in(pack), []
    # The campaign has taught the rules themselves to one who is half way through it.
    knows_the_rules = 2 * len(progress.finished_in(campaign)) >= len(campaign)
    for chapter, places in pack.chapters.items():
        family, solved = _family_of(chapter), done.intersection(places)
        if places[-1] not in done:
            known = family and mastery(progress.showings(family), is_met=True) is Mastery.MASTERED
            is_shown = bool(family and ((family.is_plain and knows_the_rules) or known))
            waiting.append((not solved, is_shown, max(solved, default=places[0] - 1) + 1))
    return min(waiting)[-1] if waiting else None


def _family_of(chapter: Chapter | None) -> Family | None:
    return Family(chapter.teaches) if chapter and chapter.teaches in list(Family) else None


def suggestion(stage: Stage) -> Suggestion:
    """Suggest what to play next.

    The campaign comes first. After it come a family that has needed help, today's puzzle if it is
    within reach, and then the next pack.
    """
    if stage.settings.now.experienced and (board := stage.progress.next_hard_board()):
        size = layout.size_of(board.puzzle.grid)
        detail = layout.dotted(board.title, size, term(board.difficulty))
        return Suggestion(say("Play"), detail, lambda: stage.open(scenes.Play, board), board.name)
    found = pack_to_play(stage.progress)
    if found and (found[0].id == catalog.CAMPAIGN or not stage.progress.finished_in(found[0])):
        return next_puzzle(stage)
    reach = found[0].slots[found[1]].difficulty if found else None
    return _weak_family(stage) or _daily(stage, reach) or next_puzzle(stage)


def to_learn(stage: Stage) -> Suggestion:
    """Suggest a family that has needed help, a newcomer's first one, or else the next board."""
    course = catalog.pack(catalog.COURSE)
    if practice := _weak_family(stage):
        return practice
    if not (stage.progress.results or stage.settings.now.experienced):
        for family, title in (
            (Family.NUMBERS, say("Numbers")),
            (Family.LINES, say("Lines of four")),
        ):
            if not stage.progress.showings(family):
                begin, detail = partial(_practise, stage, family), say("It begins with an example.")
                return Suggestion(say("Learn: {idea}", idea=title), detail, begin)
    if (place := place_in(course, stage.progress)) is not None:
        return _board(stage, course, place)
    return next_puzzle(stage)


def weakest(progress: Progress) -> tuple[Family, bool] | None:
    """Return the family most in need of practice, and whether it has only lain long."""
    shown = {family: progress.showings(family) for family in Family if not family.is_plain}
    missed = [f for f in shown if any(one.what is Showing.MISSED for one in shown[f])]
    if weak := [family for family in missed if sureness(shown[family]) < _SHAKY]:
        return min(weak, key=lambda family: sureness(shown[family])), False
    if rusty := [family for family in shown if is_rusty(shown[family])]:
        return min(rusty, key=lambda family: max(shown[family])), True
    return None


def _weak_family(stage: Stage) -> Suggestion | None:
    if not (found := weakest(stage.progress)):
        return None
    from aqre.wording.families import title  # It loads the solver, which the first frame need not.

    family, is_old = found
    detail = (
        say("It has been a while.") if is_old else say("You needed help with this idea lately.")
    )
    label = say("Practise: {idea}", idea=title(family))
    return Suggestion(label, detail, partial(_practise, stage, family))


def _daily(stage: Stage, reach: str | None) -> Suggestion | None:
    """Suggest today's puzzle, if it is at most one step harder than the player's `reach`."""
    today = daily.today()
    difficulty = daily.difficulty_of(today)
    if today.isoformat() in stage.progress.finished_slots(daily.PACK) or (
        reach and DIFFICULTIES.index(difficulty) > DIFFICULTIES.index(reach) + 1
    ):
        return None
    detail = daily.summary(today)
    return Suggestion(say("Play today’s puzzle"), detail, lambda: scenes.play_daily(stage, today))


def next_puzzle(stage: Stage) -> Suggestion:
    if not (found := pack_to_play(stage.progress)):
        label, detail = say("Make a new puzzle"), say("You have finished every pack.")
        return Suggestion(label, detail, lambda: stage.open(scenes.NewPuzzle))
    return _board(stage, *found)


def _board(stage: Stage, pack: Pack, place: int) -> Suggestion:
    slot, begun = pack.slots[place], bool(stage.progress.finished_in(pack))
    # Reading a level would delay the first frame.
    title = names.shown(pack.worded(slot.title)) or pack.entry(place).title

    def follow() -> None:
        stage.open(scenes.Play, pack.entry(place))

    if pack.options.orchids:
        detail = say("Level {n}  ·  {title}", n=place + 1, title=title)
        return Suggestion(say("Continue") if begun else say("Play"), detail, follow)
    if not (slot.chapter and pack.id == catalog.COURSE):
        label = say("Continue the puzzle bank") if begun else say("Begin the puzzle bank")
        where = say("{place} of {count}", place=place + 1, count=len(pack))
        return Suggestion(
            label if pack.id == catalog.BANK else pack.title, f"{where}  ·  {title}", follow
        )
    places, idea = pack.chapters[slot.chapter], pack.worded(slot.chapter.title)
    if place == places[0] and (family := _family_of(slot.chapter)):
        begin = partial(_practise, stage, family, pack.entry(place))
        detail = say("A lesson and three small positions come first.")
        return Suggestion(say("Learn: {idea}", idea=idea), detail, begin)
    where = say("{place} of {count}", place=places.index(place) + 1, count=len(places))
    label = say("Continue: {idea}", idea=idea)
    return Suggestion(label, f"{where}  ·  {title}", follow, pack.name_of(slot))


def _practise(stage: Stage, family: Family, board: Entry | None = None) -> None:
    stage.open(scenes.Practice, family, board)
