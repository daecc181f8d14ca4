"""Puzzles that come from outside, in a link, a file or the clipboard, are taken in here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre.content import names
from aqre.content.packs import Entry
from aqre.doubts import likely_variants
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.formats import Document, Outcome, UnstatedVariant, plain, read_lazily
from aqre.formats import pack as pack_file
from aqre.language import say, say_n
from aqre.scenes.dialogs import Confirm, ask_to_leave, read_aside, unwind
from aqre.scenes.play.scene import Play
from aqre.scenes.which_variant import WhichVariant
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.page import Button
from aqre.ui.page.layout import as_sentence
from aqre.ui.stage import Scene, Stage

_MANY = 100
"""More puzzles than this take long enough to read that the window would stall."""


def use_readable(
    stage: Stage, outcomes: list[Outcome], use: Callable[[list[Document]], object]
) -> None:
    """Use the puzzles that could be read, and say what was wrong if some could not.

    First it asks about each that is marked as a variant. A pack must say that for itself.
    """
    good = [found for found in outcomes if isinstance(found, Document)]
    errors = [found for found in outcomes if isinstance(found, PuzzleError)]

    def go_on() -> None:
        if not good:
            stage.open(Confirm, say("That cannot be opened"), as_sentence(str(errors[0])))
            return
        if errors:
            stage.say(
                say_n(
                    "{n} puzzle could not be read: {cause}.",
                    "{n} puzzles could not be read: {cause}.",
                    len(errors),
                    cause=errors[0],
                )
            )
        elif warning := next((one.warning for one in good if one.warning), ""):
            stage.say(warning)
        if len(good) == 1 and good[0].hinted_variants and not good[0].pack:
            read_aside(stage, partial(likely_variants, good[0]), suggest, slow=True)
        else:
            use(good)

    def suggest(variants: list[Variant]) -> None:
        if not variants:
            use(good)
            return
        puzzle = good[0].puzzle.with_variants([*good[0].puzzle.variants, variants[0]])
        why = say(
            "Its words name an extra rule. It has one solution with that, and several without."
        )
        stage.open(WhichVariant, puzzle, why, lambda one: use([replace(good[0], puzzle=one)]))

    unstated = next((error for error in errors if isinstance(error, UnstatedVariant)), None)
    if not unstated or (good and good[0].pack):
        go_on()
        return
    place, document = outcomes.index(unstated), unstated.document

    def stated(puzzle: Puzzle) -> None:
        found = replace(document, puzzle=puzzle)
        use_readable(stage, [*outcomes[:place], found, *outcomes[place + 1 :]], use)

    why = say("This puzzle is marked as a variant, but only its setter’s words can tell which.")
    if len(outcomes) > 1:
        why = say(
            "Puzzle {n} is marked as a variant, but only its setter’s words can tell which.",
            n=place + 1,
        )
    stage.open(WhichVariant, document.puzzle, why, stated, go_on if good else lambda: None)


def _take_marks(stage: Stage, entry: Entry, marks: Marks) -> None:
    """Start from the marks that came in a file, unless they would replace the player's own."""
    if not marks.known:
        return
    brought, own = Attempt(entry.puzzle, Snapshot(marks)), stage.unfinished.load(entry.puzzle)
    if not entry.options.resumes or brought.solved:
        stage.say(say("The marks in the file are left out, so that you can solve it yourself."))
    elif own and own.snapshot != Snapshot():
        stage.say(say("You have begun this puzzle, so your marks are kept, not those in the file."))
    else:
        brought.helped = bool(own and own.helped)
        stage.unfinished.keep(entry, brought, durable=True)


def open_puzzles(
    stage: Stage, documents: list[Outcome], name: str = "", under: Scene | None = None
) -> None:
    """Add puzzles to My puzzles and play one, asking if that leaves another unfinished.

    Several come in as one pack. `name` is that of the file that they came in, and leaving
    the game comes back to `under`.
    """
    use_readable(stage, documents, partial(_open, stage, len(documents), name, under))


def _open(stage: Stage, count: int, name: str, under: Scene | None, good: list[Document]) -> None:
    def play(entry: Entry) -> None:
        unwind(stage, under)
        if entry.puzzle == good[0].puzzle:
            _take_marks(stage, entry, good[0].marks)
        stage.push(scene := Play(stage, entry))
        if len(good) > 1 and len(good) == count:
            stage.say(
                say(
                    "This is puzzle {place} of {count}. They are a pack in My puzzles.",
                    place=entry.place + 1,
                    count=count,
                )
            )
        if entry.rules:
            scene.show_rules()
        if good[0].pack:
            scene.show_about()

    def play_pack(data: bytes, over: str | None = None) -> None:
        pack = stage.library.adopt_pack(title or names.PASTED_PACK, data, over)
        unsolved = set(range(len(pack))) - stage.progress.finished_in(pack)
        play(pack.entry(min(unsolved, default=0)))

    def shelve(data: bytes) -> None:
        if title and (old := stage.library.namesake(title, data)):
            body = say(
                "You have another pack called “{title}”. An update keeps your results.", title=title
            )
            update = Button("update", say("Update it"), partial(play_pack, data, old))
            both = Button("keep-both", say("Keep both"), partial(play_pack, data))
            stage.open(Confirm, say("Update your pack?"), body, update, both)
        else:
            play_pack(data)

    def go() -> None:
        if good[0].pack or len(good) > 1:
            read_aside(stage, partial(_packed, good, title), shelve, slow=len(good) > _MANY)
        else:
            play(stage.library.adopt(good[0]))

    title = good[0].pack.title if good[0].pack else plain(name)
    ask_to_leave(stage, go)


def _packed(documents: list[Document], title: str) -> bytes:
    """Return the documents' pack file, read through once to spare the library that work."""
    contents = documents[0].pack or pack_file.holding(title or names.PASTED_PACK, documents)
    data = pack_file.write(contents).encode()
    for found in read_lazily(data):
        if isinstance(found, Document):
            _ = found.puzzle.fingerprint
    return data
