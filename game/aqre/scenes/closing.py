"""Closing the game: it asks first if that would lose work."""

from aqre.scenes.dialogs import Choice, Confirm
from aqre.ui.stage import Stage


class QuitQuestion(Confirm):
    def __init__(self, stage: Stage, body: str) -> None:
        super().__init__(stage, "Quit the game?", body, Choice("quit", "Quit", stage.quit))


def ask_to_quit(stage: Stage) -> None:
    """Asking again while the question is on show quits."""
    if isinstance(stage.top, QuitQuestion):
        stage.quit()
        return
    at_stake = any(scene.at_stake for scene in stage.scenes)
    question = QuitQuestion(stage, "This level starts afresh next time, so its marks will be lost.")
    stage.push(question)  # A scene saves when it is covered.
    stage.notices.catch_up()
    if stage.notices.behind:
        question.body = "The game cannot save, so what you have done since it last could is lost."
    elif not at_stake:
        stage.quit()
