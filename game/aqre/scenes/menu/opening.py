"""Opening puzzles that come from outside: a link, a file or the clipboard."""

from aqre.content.catalog import Entry
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import Marks
from aqre.formats import Document, plain
from aqre.formats import pack as pack_file
from aqre.scenes.dialogs import Choice, Confirm
from aqre.scenes.play.scene import Play, show_rules
from aqre.session.attempt import Attempt, Snapshot
from aqre.ui.page.layout import as_sentence, counted
from aqre.ui.stage import Stage


def readable(stage: Stage, documents: list[Document | PuzzleError]) -> list[Document]:
    """The puzzles that could be read. Says what was wrong if some could not."""
    good = [document for document in documents if isinstance(document, Document)]
    errors = [str(error) for error in documents if isinstance(error, PuzzleError)]
    if not good:
        stage.push(Confirm(stage, "That cannot be opened", as_sentence(errors[0])))
    elif errors:
        stage.say(f"{counted(len(errors), 'puzzle')} could not be read: {errors[0]}.")
    return good


def _take_marks(stage: Stage, entry: Entry, marks: Marks) -> None:
    """Start from the marks that came in a file, unless they would replace the player's own."""
    if not marks.known:
        return
    brought, own = Attempt(entry.puzzle, Snapshot(marks)), stage.unfinished.load(entry.puzzle)
    if not entry.options.resumes or brought.solved:
        stage.say("The marks in the file are left out, so that you can solve it yourself.")
    elif own and own.snapshot != Snapshot():
        stage.say("You have begun this puzzle, so your marks are kept, not those in the file.")
    else:
        brought.helped = bool(own and own.helped)
        stage.unfinished.keep(entry, brought, durable=True)


def _adopted(stage: Stage, documents: list[Document], name: str) -> Entry:
    """The first puzzle. Several come in as one pack."""
    contents = documents[0].pack
    if not contents and len(documents) == 1:
        return stage.library.adopt(documents[0])
    title = plain(name) or "Pasted puzzles"
    return stage.library.adopt_pack(contents or pack_file.holding(title, documents))


def open_puzzles(stage: Stage, documents: list[Document | PuzzleError], name: str = "") -> None:
    """Add puzzles to My puzzles and play the first, asking if that leaves another unfinished.

    `name` is that of the file that they came in.
    """
    if not (good := readable(stage, documents)):
        return

    def go() -> None:
        while len(stage.scenes) > 1:
            stage.pop()
        entry = _adopted(stage, good, name)
        _take_marks(stage, entry, good[0].marks)
        stage.push(Play(stage, entry))
        if len(good) > 1 and len(good) == len(documents):
            stage.say(f"This is the first of {len(good)} puzzles. They are a pack in My puzzles.")
        if entry.rules:
            show_rules(stage, entry)

    if any(scene.at_stake for scene in stage.scenes):
        body = "This level starts afresh next time, so its marks will be lost."
        stage.push(Confirm(stage, "Open another puzzle?", body, Choice("open", "Open", go)))
    else:
        go()
