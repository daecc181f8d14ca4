"""A shelf can be narrowed by filters, and My puzzles also searched and sorted."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from aqre.content import names
from aqre.formats.pack import DIFFICULTIES
from aqre.language import later, say
from aqre.saves.library_index import Card
from aqre.scenes.dialogs import Prompt
from aqre.ui.page import Icon, LayoutBox, Page
from aqre.ui.page.controls import following
from aqre.ui.stage import Stage

_SIZES = {
    "tiny": range(37),
    "small": range(37, 65),
    "middle": range(65, 101),
    "large": range(101, 5000),
}
"""The sizes are counted in cells."""
_CHOICES = {
    "size": {
        "": later("Any size"),
        "tiny": later("Up to 6×6"),
        "small": later("7×7 to 8×8"),
        "middle": later("9×9 to 10×10"),
        "large": later("Larger"),
    },
    "difficulty": {
        "": later("Any difficulty"),
        **{word: names.KINDS[word] for word in DIFFICULTIES},
    },
    "grade": {
        "": later("Any grade"),
        "quota": later("Grade quota: numbers"),
        "quad": later("Grade quad: lines of four"),
        "bridge": later("Grade bridge: joining up"),
        "probe": later("Grade probe: what if"),
        "search": later("Grade search: beyond those"),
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
    """Return words without capitals or accents, so that "zoe" finds "Zoë"."""
    if words.isascii():
        return words.lower()
    return "".join(c for c in normalize("NFKD", words.casefold()) if not "\u0300" <= c <= "\u036f")


class Facts(NamedTuple):
    """These facts are what is known of puzzles, by fingerprint."""

    difficulties: Mapping[str, str]
    solved: Container[str]
    begun: Container[str]

    def state(self, card: Card) -> str:
        if card.fingerprint in self.begun:
            return "begun"
        return "solved" if card.fingerprint in self.solved else "new"


class Filters:
    """Each filter is a button that steps through its choices, of which the first is none.

    `changed` is called whenever something else is asked for.
    """

    def __init__(self, names: Sequence[str], changed: Callable[[], None]) -> None:
        self.chosen, self._changed = dict.fromkeys(names, ""), changed

    def admits(self, cells: int, **facts: str | None) -> bool:
        size = self.chosen["size"]
        return (not size or cells in _SIZES[size]) and all(
            self.chosen[name] in ("", fact) for name, fact in facts.items()
        )

    def put(self, page: Page, boxes: Sequence[LayoutBox]) -> None:
        for box, (name, now) in zip(boxes, self.chosen.items(), strict=True):
            label = say(_CHOICES[name][now])
            page.button(box, name, label, partial(self._step, name), chosen=bool(now))

    def _step(self, name: str) -> None:
        self.chosen[name] = following(_CHOICES[name], self.chosen[name])
        self._changed()


class ShelfSearch:
    """This searches, filters and sorts My puzzles."""

    def __init__(self, stage: Stage, changed: Callable[[], None]) -> None:
        self._stage, self._changed = stage, changed
        self.clear()

    @property
    def active(self) -> bool:
        return bool(self.words) or any(self.filters.chosen.values())

    def clear(self) -> None:
        self.words = ""
        self.filters = Filters(("size", "difficulty", "state", "order"), self._changed)

    def sift(self, cards: list[Card], facts: Facts) -> list[Card]:
        order, admits, rated = self.filters.chosen["order"], self.filters.admits, facts.difficulties
        for word in _folded(self.words).split():
            cards = [c for c in cards if word in _folded(f"{c.title} {c.author} {c.pack or ''}")]
        cards = [
            c
            for c in cards
            if admits(c.width * c.height, difficulty=rated.get(c.fingerprint), state=facts.state(c))
        ]
        keys: dict[str, Callable[[Card], Any]] = {
            "title": lambda card: (not card.title, card.title.casefold()),
            "size": lambda card: card.width * card.height,
            "difficulty": lambda c: _RANKS.get(rated.get(c.fingerprint, ""), len(_RANKS)),
        }
        return sorted(cards, key=keys[order]) if order else cards

    def compose(self, page: Page, row: LayoutBox) -> None:
        search, *boxes = row.columns(5, 6)
        label = say("“{words}”", words=self.words[:12]) if self.words else say("Search…")
        page.button(search, "search", label, self._ask, Icon.SEARCH, chosen=bool(self.words))
        self.filters.put(page, boxes)

    def _ask(self) -> None:
        def entered(words: str) -> None:
            self.words = words
            self._changed()

        self._stage.open(Prompt, say("Words in a title or a name"), self.words, entered)
