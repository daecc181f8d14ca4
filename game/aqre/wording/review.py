"""A review's words are kind, and claim only what the moves show."""

from collections.abc import Sequence

from aqre.language import in_turn, say, say_n
from aqre.session.review import Moment, Verdict, summarise
from aqre.wording import title


def verdict(moment: Moment) -> tuple[str, str]:
    """Return a title for one moment of a solve, and a sentence or two about it."""
    idea = title(moment.step.technique) if moment.step else ""
    heading, words = {
        Verdict.FOLLOWS: (idea, say("This move follows from that idea, on the board as it stood.")),
        Verdict.PROMPTED: (
            idea or say("Nudge"),
            say("You had a nudge or the guide, and made the mark yourself."),
        ),
        Verdict.CORRECTED: (say("Put right"), say("You changed this mark, and logic agrees.")),
        Verdict.HINTED: (say("A hint"), say("The hint made this mark.")),
        Verdict.LEAP: (say("A leap"), say("This was right, but no short argument forces it yet.")),
        Verdict.TRIED: (say("On trial"), say("You were trying this out.")),
        Verdict.WRONG: (
            say("A wrong turn"),
            say("The board could be finished before this move, and not after."),
        ),
        Verdict.ASTRAY: (
            say("Off the path"),
            say("An earlier mark was still wrong, so this one is not judged."),
        ),
        Verdict.TAKEN_BACK: (say("Taken back"), say("You took marks off the board.")),
        Verdict.REDONE: (say("Put back"), say("You brought back marks that you had undone.")),
        Verdict.FILLED: (say("The rest is white"), say("Your shading was complete.")),
        Verdict.UNJUDGED: (say("Not judged"), say("The review reached its limit here.")),
    }[moment.verdict]
    if moment.unmarked.known:
        words = in_turn(
            words,
            say("It relies on a few cells that were certain, though you had not marked them yet."),
        )
    if idea and moment.verdict in (Verdict.LEAP, Verdict.WRONG):
        words += "\n\n" + say("The easiest step on the board was: {idea}.", idea=idea)
    return heading, words


def overview(moments: Sequence[Moment], *, helped: bool) -> tuple[str, str]:
    """Return a title for a whole solve, and a few paragraphs about it."""
    summary, parts = summarise(moments), []
    ideas = sorted(
        (family for family in summary.found if not family.is_plain), key=lambda f: f.rank
    )
    if leaps := len({moments[place].move for place in summary.leaps}):
        parts.append(
            say_n(
                "One move was a leap: it was right, but no short argument led to it yet.",
                "{n} moves were leaps: they were right, but no short argument led to them yet.",
                leaps,
            )
        )
    elif summary.is_flawless and not helped:
        parts.append(say("Every move follows from the marks before it."))
    if summary.wrong is not None:
        parts.append(say("You took a wrong turn, and found your way back."))
    if helped:
        parts.append(say("You had help, so no idea is credited."))
    elif ideas:
        parts.append(say("Your solve used: {ideas}.", ideas=say(", ").join(map(title, ideas))))
    parts.append(
        say(
            "A taller green bar is a harder idea. Orange is a leap, red a wrong turn, "
            "and grey any other move."
        )
    )
    is_flawless = summary.is_flawless and not helped
    return say("Sound all the way") if is_flawless else say("You got there"), "\n\n".join(parts)
