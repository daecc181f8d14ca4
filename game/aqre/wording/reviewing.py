"""What a review says. It is kind, and claims only what the moves show."""

from collections.abc import Sequence

from aqre.session.review import Moment, Verdict, summarise
from aqre.wording import title
from aqre.wording.phrases import amount

_SAID = {
    Verdict.FOUND: ("{idea}", "This idea proves your move, on the board as it then stood."),
    Verdict.PROMPTED: ("{idea}", "You were pointed here, and made the mark yourself."),
    Verdict.CORRECTED: ("Put right", "You changed your mind here, and logic agrees with you."),
    Verdict.HINTED: ("A hint", "The hint made this mark."),
    Verdict.LEAP: ("A leap", "This was right, though the game finds no short proof of it yet."),
    Verdict.TRIED: ("On trial", "You were trying this out."),
    Verdict.WRONG: ("A wrong turn", "The board could be finished before this move, and not after."),
    Verdict.ASTRAY: ("Off the path", "An earlier mark was still wrong, so this one is not judged."),
    Verdict.TAKEN_BACK: ("Taken back", "You took marks off the board."),
    Verdict.REDONE: ("Put back", "You brought back marks that you had undone."),
    Verdict.FILLED: ("The rest is white", "Your shading was complete."),
    Verdict.UNJUDGED: ("Not judged", "The review reached its limit here."),
}


def verdict(moment: Moment) -> tuple[str, str]:
    """A title and a sentence or two."""
    heading, words = _SAID[moment.verdict]
    idea = title(moment.step.technique) if moment.step else ""
    if moment.unmarked:
        words += " It uses a few obvious white cells that you had not marked yet."
    if idea and moment.verdict in (Verdict.LEAP, Verdict.WRONG):
        words += f"\n\nThere was a sure step: {idea.lower()}."
    return heading.format(idea=idea), words


def overview(moments: Sequence[Moment], *, helped: bool) -> tuple[str, str]:
    summary = summarise(moments)
    leaps = len({moments[place].move for place in summary.leaps})
    forced = len(
        {moment.move for moment in moments if moment.verdict in (Verdict.FOUND, Verdict.PROMPTED)}
    )
    parts = (
        [f"{forced} of your moves followed by logic from the marks before them."] if forced else []
    )
    if leaps:
        parts.append(f"In {amount(leaps, 'move')} you leapt ahead: right, but with no short proof.")
    if summary.wrong is not None:
        parts.append("You took a wrong turn, and found your way back.")
    if helped:
        parts.append("You had opened the walkthrough, so the journal counts no finds.")
    doubtful = (Verdict.HINTED, Verdict.UNJUDGED, Verdict.TRIED)
    is_clean = len(parts) == 1 and forced and all(m.verdict not in doubtful for m in moments)
    key = "Under the board is a bar for each move: taller for a harder idea, hanging for a slip."
    return "Sound all the way" if is_clean else "You got there", "\n\n".join([*parts, key])
