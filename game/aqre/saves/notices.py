"""Trouble with the player's files: what to tell them, and the saves that are still owed."""

from collections.abc import Callable, Hashable

from aqre.language import later, say
from aqre.saves.files import cause

_RETRY_EVERY = 5.0
"""Seconds between tries at the saves that failed."""
_WORKS = later("Saving works again, and everything is saved.")
_WORKS_BUT = later("Saving works again, except to the files of a newer version of the game.")


class Notices:
    """Each topic is told once."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._topics: set[str] = set()
        self._owed: dict[Hashable, Callable[[], object]] = {}
        self._since_try = 0.0
        self.refused = False
        """Whether some work can never be saved, since its file is from a newer version."""

    def add(self, text: str, topic: str | None = None) -> None:
        if (topic or text) not in self._topics:
            self._topics.add(topic or text)
            self.waiting.append(text)

    def cannot_save(self, error: OSError) -> None:
        self.add(
            say(
                "The game cannot save: {cause}. You can play on, and it will keep trying. "
                "What is not saved lasts until the game closes.",
                cause=cause(error),
            ),
            topic="saving",
        )

    @property
    def behind(self) -> bool:
        """Whether some work is only in memory."""
        return bool(self._owed) or self.refused

    def owe(self, what: Hashable, save: Callable[[], object]) -> None:
        """Call `save` from time to time, until `what` is settled."""
        self._owed[what] = save

    def settle(self, what: Hashable) -> None:
        self._owed.pop(what, None)

    def update(self, dt: float) -> None:
        if "saving" in self._topics and not self._owed:
            self._topics.remove("saving")
            self.waiting.append(say(_WORKS_BUT if self.refused else _WORKS))
        self._since_try = self._since_try + dt if self._owed else 0.0
        if self._since_try >= _RETRY_EVERY:
            self.catch_up(thoroughly=False)

    def catch_up(self, *, thoroughly: bool = True) -> None:
        """Try the owed saves again. Unless `thoroughly`, the first to fail ends the round."""
        self._since_try = 0.0
        for what, save in list(self._owed.items()):
            save()
            if what in self._owed and not thoroughly:
                self._owed[what] = self._owed.pop(what)  # The others go first next time.
                return
