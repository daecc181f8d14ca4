"""Searching, filtering and sorting My puzzles."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from aqre.content import names
from aqre.formats.pack import DIFFICULTIES
from aqre.language import later, say
from aqre.saves.library_index import Card
from aqre.scenes.dialogs import Prompt
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage

_SIZES = {"small": range(65), "middle": range(65, 145), "large": range(145, 5000)}
"""In cells."""
_CHOICES = {
    "size": {
        "": later("Any size"),
        "small": later("Up to 8×8"),
        "middle": later("Up to 12×12"),
        "large": later("Larger"),
    },
    "difficulty": {
        "": later("Any difficulty"),
        **{word: names.KINDS[word] for word in DIFFICULTIES},
    },
    "state": {
        "": later("Any state"),
        "new": later("Not begun"),
        "begun": later("Begun"),
        "solved": later("Solved"),
    },
    "order": {
        "": later("As added"),
        "title": later("By title"),
        "size": later("By size"),
        "difficulty": later("By difficulty"),
    },
}
_RANKS = {word: rank for rank, word in enumerate(DIFFICULTIES)}


def _folded(words: str) -> str:
    """Without capitals or accents, so that "zoe" finds "Zoë"."""
    if words.isascii():
        return words.lower()
    return "".join(c for c in normalize("NFKD", words.casefold()) if not "\u0300" <= c <= "\u036f")


class Facts(NamedTuple):
    """What is known of puzzles, by fingerprint."""

    difficulties: Mapping[str, str]
    solved: Container[str]
    begun: Container[str]

    def state(self, card: Card) -> str:
        if card.fingerprint in self.begun:
            return "begun"
        return "solved" if card.fingerprint in self.solved else "new"


class Finder:
    """`changed` is called whenever something else is asked for."""

    def __init__(self, stage: Stage, changed: Callable[[], None]) -> None:
        self._stage, self._changed = stage, changed
        self.words, self.chosen = "", dict.fromkeys(_CHOICES, "")

    @property
    def active(self) -> bool:
        return bool(self.words) or any(self.chosen.values())

    def clear(self) -> None:
        self.words, self.chosen = "", dict.fromkeys(_CHOICES, "")

    def sift(self, cards: list[Card], facts: Facts) -> list[Card]:
        size, difficulty, state, order = self.chosen.values()
        for word in _folded(self.words).split():
            cards = [c for c in cards if word in _folded(f"{c.title} {c.author} {c.pack or ''}")]
        if size:
            cards = [card for card in cards if card.width * card.height in _SIZES[size]]
        if difficulty:
            cards = [c for c in cards if facts.difficulties.get(c.fingerprint) == difficulty]
        if state:
            cards = [card for card in cards if facts.state(card) == state]
        keys: dict[str, Callable[[Card], Any]] = {
            "title": lambda card: (not card.title, card.title.casefold()),
            "size": lambda card: card.width * card.height,
            "difficulty": lambda c: _RANKS.get(
                facts.difficulties.get(c.fingerprint, ""), len(_RANKS)
            ),
        }
        return sorted(cards, key=keys[order]) if order else cards

    def compose(self, page: Page, row: Box) -> None:
        search, *boxes = row.columns(1 + len(_CHOICES), 6)
        label = say("“{words}”", words=self.words[:12]) if self.words else say("Search…")
        page.button(search, "search", label, self._ask, icon=Icon.SEARCH, chosen=bool(self.words))
        for box, (name, labels) in zip(boxes, _CHOICES.items(), strict=True):
            now = self.chosen[name]
            page.button(box, name, say(labels[now]), partial(self._step, name), chosen=bool(now))

    def _step(self, name: str) -> None:
        ring = list(_CHOICES[name])
        self.chosen[name] = ring[(ring.index(self.chosen[name]) + 1) % len(ring)]
        self._changed()

    def _ask(self) -> None:
        def entered(words: str) -> None:
            self.words = words
            self._changed()

        self._stage.push(
            Prompt(self._stage, say("Words in a title or a name"), self.words, entered)
        )
