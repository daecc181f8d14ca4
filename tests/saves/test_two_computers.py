"""A state machine plays on two computers, and compares each with a plain model of what is owned.

    AQRE_MACHINE_RUNS=2000 AQRE_MACHINE_SEED=7 python -m pytest tests/saves/test_two_computers.py

Every puzzle, draft and volume that it makes has a number of its own, so a value is a version.
"""

import os
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from aqre import worker
from aqre.engine.grid import each
from aqre.formats import Document
from aqre.saves import inventory
from aqre.saves.attempts import win_files
from aqre.saves.drafts import LOCKS, LOCKS_FILE
from aqre.saves.inventory import Inventory
from aqre.saves.library import Library
from aqre.saves.merge import Merge
from aqre.saves.store import Store
from aqre_tools.editor import draft_file
from computers import (
    BOARDS,
    Computer,
    Draft,
    Idle,
    Killed,
    Owned,
    Pack,
    Puzzle,
    Volume,
    level_text,
    owned,
    pack_text,
    shelf,
)

RUNS = int(os.environ.get("AQRE_MACHINE_RUNS", 12))
SEED = int(os.environ.get("AQRE_MACHINE_SEED", 0))
CHOICES = st.sampled_from(range(60))
ENDINGS = st.sampled_from(["overwrite", "overwrite", "save-as-new", None])
FAILING = st.sampled_from(["", "", "puzzles/", "drafts/", ".bak", "progress", "versions"])
NOTHING = Owned(Counter(), frozenset(), frozenset(), {})


def puzzles_in(thing):
    return thing.puzzles if type(thing) is Pack else (thing,) if type(thing) is Puzzle else ()


def with_puzzle(thing, place, new):
    """A puzzle or a pack with one puzzle changed, or with None taken out."""
    if type(thing) is Puzzle:
        return new
    puzzles = tuple(filter(None, (*thing.puzzles[:place], new, *thing.puzzles[place + 1 :])))
    return thing._replace(puzzles=puzzles) if puzzles else None


class Side(Computer):
    """The model of one computer."""

    def __init__(self, folder):
        super().__init__(folder)
        self.now = NOTHING
        self.states = [NOTHING]
        """What was shown when the game last called everything saved, and at each step since."""
        self.left = set()
        """The things and moves that the player has moved on from."""
        self.heard = set()
        """What the other computer had moved on from, as its exports have told."""
        self.ever, self.locks, self.saved_locks = set(), set(), set()


class TwoComputers(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.sides = [Side(self.root / "a"), Side(self.root / "b")]
        self.side, self.serials, self.exports = self.sides[0], count(1), []
        self.made_from, self.wins = defaultdict(set), count(1)
        self.origins = {}
        """For each draft's number: the title of its pack, if any, and its puzzle."""
        self.unsure = set()
        """Things whose order cannot be known: made twice, or forgotten in a crash."""
        self.cells = [iter(list(each(entry.puzzle.grid.all))[:30]) for entry in BOARDS]
        self.patch = patch = pytest.MonkeyPatch()
        patch.setenv("AQRE_HOME", str(self.root / "exports"))
        patch.setattr(worker, "Worker", Idle)
        patch.setattr(os, "fsync", lambda _: None)
        replace, unlink = Path.replace, Path.unlink

        def guard(path, is_write):
            for side in self.sides:
                if path.is_relative_to(side.folder.resolve()) or path.is_relative_to(side.folder):
                    side.before_change(path, is_write)

        patch.setattr(Path, "replace", lambda p, to: guard(to, True) or replace(p, to))
        patch.setattr(Path, "unlink", lambda p, **k: guard(p, False) or unlink(p, **k))
        for side in self.sides:
            side.launch()

    def teardown(self):
        for side in self.sides:
            side.kill()
        self.patch.undo()
        shutil.rmtree(self.root, ignore_errors=True)

    # What the model expects

    def make(self, new, old=None):
        if new in self.made_from:
            self.unsure |= {new, old}
        self.made_from[new] |= {old, *self.made_from[old]} if old else set()
        return new

    def changed(self, old=None, new=None, state=None):
        """A state in which one thing has given way to another."""
        state = state or self.side.now
        gone, come = Counter([old] if old else []), Counter([new] if new else [])
        return state._replace(things=state.things - gone + come)

    @contextmanager
    def step(self):
        """The body acts, and lists what the game may show before each act. The last must hold."""
        side, states = self.side, []
        try:
            yield states
            side.to_menu()
        except Killed:
            side.states += states
            self.relaunch(is_sudden=True)
        else:
            side.fuse, fuse = None, side.fuse
            shown = side.shown()
            assert shown.foreseeable == (states or [side.now])[-1].foreseeable
            assert shown.honours >= side.now.honours
            side.states += states
            self.arrive(shown)
            side.fuse = fuse

    def arrive(self, shown):
        side = self.side
        before, after = ({*state.things, *state.moves} for state in (side.now, shown))
        side.left = (side.left | before) - after
        side.now, side.ever = shown, side.ever | after
        numbers = {one.number for thing in shown.things for one in puzzles_in(thing)}
        assert side.locks & numbers <= shown.locks
        assert [t for t, n in shown.things.items() if n > 1 and t not in self.unsure] == []
        if not side.stage.store.behind:
            assert owned(side.from_disk()) == shown
            side.states, side.saved_locks = [shown], set(side.locks)

    def relaunch(self, *, is_sudden=False, may_lose=False):
        """What was called saved is there, or else what was made from it, and nothing else is."""
        side = self.side
        is_uncertain = is_sudden or may_lose or side.stage.store.behind
        side.kill()
        side.launch()
        shown, saved = side.shown(), side.states[0]
        if not is_uncertain:
            assert shown == side.now
        elif not may_lose:
            later = {thing for state in side.states for thing in state.things}
            assert set(shown.things) <= later
            for thing in set(saved.things) - set(shown.things):
                heirs = {new for new in later if thing in self.made_from[new]}
                was_removed = any(not {thing, *heirs} & set(s.things) for s in side.states)
                assert heirs & set(shown.things) or was_removed, thing
            kept = frozenset.intersection(*(state.moves for state in side.states))
            assert kept <= shown.moves <= frozenset.union(*(s.moves for s in side.states))
            assert shown.honours >= saved.honours
            for board, moves in saved.results.items():
                assert shown.results[board] <= moves
            for board, _ in saved.moves - shown.moves:
                assert any(board in state.results for state in side.states)
        if is_uncertain:
            self.unsure |= side.ever | {x for s in side.states for x in (*s.things, *s.moves)}
            side.locks = set() if may_lose else set(side.saved_locks)
        side.now, side.states = shown, [shown]
        self.arrive(shown)

    def pick(self, choice, kinds=(Puzzle, Pack)):
        """A file of My puzzles, its value, and a place if that is a pack."""
        files = shelf(self.side.stage.belongings)
        found = sorted(
            (repr(t), title, f, t) for f, (t, title) in files.items() if type(t) in kinds
        )
        if not found:
            return None, None, None
        *_, file, thing = found[choice % len(found)]
        place = choice // len(found) % len(puzzles_in(thing))
        return file, thing, place if type(thing) is Pack else None

    def fresh_puzzle(self):
        n = next(self.serials)
        return Puzzle(f"P{n}", n, (("licence", "CC0"), ("seed", f"s{n}"), ("source", f"Zine {n}")))

    # The player

    @initialize(has_twins=st.booleans())
    def begin_with_something_in_common(self, has_twins):
        self.paste_a_puzzle()
        self.paste_a_pack(has_twins)
        self.make_a_pack(0)
        self.play(0, 1, False)
        self.carry_over()

    @rule()
    def go_to_the_other_computer(self):
        self.side = self.sides[self.side is self.sides[0]]

    @rule(board=st.integers(0, 1), moves=st.integers(1, 2), is_killed=st.booleans())
    def play(self, board, moves, is_killed):
        side = self.side
        cells = [cell for _, cell in zip(range(moves), self.cells[board], strict=False)]
        with self.step() as states:
            states.append(side.now._replace(moves=side.now.moves | {(board, c) for c in cells}))
            side.open_board(board)
            answer = dict(side.player.answer())
            for cell in cells:
                side.player.goto(cell, side.player.keys)
                side.player.keys("s" if answer[cell] else "w")
            side.player.wait(0.3)
            if is_killed and not side.stage.store.behind:
                assert owned(side.from_disk()).moves == states[0].moves
                raise Killed

    @rule(board=st.integers(0, 1), is_reviewed=st.booleans())
    def win(self, board, is_reviewed):
        side = self.side
        if next(self.wins) > 20:  # The game keeps no more results of an idea than this.
            return
        with self.step() as states:
            side.open_board(board)
            attempt, player = side.player.scene.attempt, side.player
            unknown = BOARDS[board].puzzle.grid.all & ~attempt.marks.known
            moves = attempt.moves + unknown.bit_count()
            best = min(moves, side.now.results.get(board, moves))
            others = frozenset(move for move in side.now.moves if move[0] != board)
            states.append(side.now._replace(moves=others, results=side.now.results | {board: best}))
            for cell, is_shaded in player.answer():
                if unknown >> cell & 1:
                    player.cursor.cell = cell
                    player.stage.now -= 1 / 30  # It all happens between two saves.
                    player.keys("s" if is_shaded else "w")
            assert player.where == "Win"
            if is_reviewed:
                side.stage.spare.finish_reviews()
                assert not win_files(side.stage.store)
            assert sum(type(new) is int for new in side.shown().honours - side.now.honours) == 1

    @rule(is_default=st.booleans())
    def set_the_volume(self, is_default):
        old = next((thing for thing in self.side.now.things if type(thing) is Volume), None)
        n = next(self.serials) % 100
        new = None if is_default or n == 70 else self.make(Volume(n), old)
        with self.step() as states:
            states.append(self.changed(old, new))
            self.side.stage.settings.change(volume=new.volume if new else 70)

    @rule()
    def paste_a_puzzle(self):
        with self.step() as states:
            states.append(self.changed(new=(new := self.make(self.fresh_puzzle()))))
            self.side.player.paste(level_text(new))

    @rule(has_twins=st.booleans())
    def paste_a_pack(self, has_twins):
        puzzles = [self.fresh_puzzle() for _ in range(3)]
        if has_twins:
            puzzles[1] = puzzles[1]._replace(number=puzzles[0].number)
        with self.step() as states:
            new = self.make(Pack(f"R{next(self.serials)}", tuple(puzzles)))
            states.append(self.changed(new=new))
            self.side.player.paste(pack_text(new))

    @rule(choice=CHOICES)
    def make_a_pack(self, choice):
        chosen = dict(self.pick(choice + n, [Puzzle])[:2] for n in range(2))
        if None not in chosen:
            with self.step() as states:
                new = self.make(Pack(f"R{next(self.serials)}", tuple(chosen.values())))
                states.append(self.changed(new=new))
                first, *rest = chosen
                self.side.select(first)
                for file in rest:
                    self.side.select_too(file)
                self.side.player.click("pack")
                self.side.enter(new.title)

    @rule(choice=CHOICES, is_whole=st.booleans())
    def rename(self, choice, is_whole):
        file, old, place = self.pick(choice)
        if file:
            title, place = f"N{next(self.serials)}", None if is_whole else place
            new = old._replace(title=title)
            if place is not None:
                new = with_puzzle(old, place, old.puzzles[place]._replace(title=title))
            with self.step() as states:
                states.append(self.changed(old, self.make(new, old)))
                self.side.select(file, place)
                self.side.player.click("rename")
                self.side.enter(title)

    @rule(choice=CHOICES)
    def reorder(self, choice):
        file, old, place = self.pick(choice, [Pack])
        if file and place:
            puzzles = list(old.puzzles)
            puzzles[place - 1 : place + 1] = puzzles[place], puzzles[place - 1]
            with self.step() as states:
                states.append(self.changed(old, self.make(Pack(old.title, tuple(puzzles)), old)))
                self.side.select(file, place)
                self.side.player.click("earlier")

    @rule(choice=CHOICES, is_whole=st.booleans(), is_undone=st.booleans())
    def remove(self, choice, is_whole, is_undone):
        file, old, place = self.pick(choice)
        if file:
            place = None if is_whole else place
            new = None if place is None else with_puzzle(old, place, None)
            with self.step() as states:
                states.append(self.changed(old, new and self.make(new, old)))
                self.side.select(file, place)
                self.side.player.click("remove")
                if is_undone:
                    states.append(self.side.now)
                    self.side.player.click("undo")

    def draft_on_table(self):
        self.side.player.click("Editor")
        number = self.side.player.scene.draft.puzzle().numbers[0]
        self.side.to_menu()
        return next((t for t in self.side.now.things if type(t) is Draft and t[0] == number), None)

    @rule(choice=CHOICES, ending=ENDINGS, is_locked=st.booleans(), keeps=st.booleans())
    def edit_a_puzzle(self, choice, ending, is_locked, keeps):
        file, thing, place = self.pick(choice)
        if file:
            side, puzzle = self.side, puzzles_in(thing)[place or 0]
            opened = self.make(Draft(puzzle.number, puzzle.words))
            self.unsure.add(opened)
            self.origins.setdefault(puzzle.number, None)
            with self.step() as states:
                old = self.draft_on_table()
                states += [self.changed(None, opened), self.changed(old, opened)]
                side.open_in_editor(file, place, "keep" if keeps else "discard")
                copies = side.shown().things[old] - (old == opened)
                is_kept = copies > 0 and copies >= side.now.things[old]
                states.append(states[0 if is_kept else 1])
                origin = (thing.title if type(thing) is Pack else None, puzzle)
                self.edit(states, opened, origin, ending, is_locked, is_fresh=True)

    @rule(choice=st.integers(0, 9), ending=ENDINGS, is_locked=st.booleans())
    def edit_a_draft(self, choice, ending, is_locked):
        drafts = sorted(t for t in self.side.now.things if type(t) is Draft)
        if drafts := [draft for draft in drafts if self.origins[draft.number]]:
            draft = drafts[choice % len(drafts)]
            with self.step() as states:
                states.append(self.side.now)
                self.side.take_draft(draft.number)
                self.edit(states, draft, self.origins[draft.number], ending, is_locked)

    def edit(self, states, old, origin, ending, is_locked, *, is_fresh=False):
        side, player, number = self.side, self.side.player, next(self.serials)
        new = self.make(old._replace(number=number), old)
        if is_fresh:  # It owes nothing to the draft that its puzzle was once saved from.
            self.made_from[new] = {old}
        self.origins[number] = origin
        states.append(self.changed(old, new, states[-1]))
        side.set_number(number)
        if is_locked:
            side.lock()
        if ending:
            self.save(states, new, origin, ending)
            if player.stage.scenes[1].draft.locks:
                side.locks.add(number)

    def save(self, states, draft, origin, ending):
        side, player, state = self.side, self.side.player, states[-1]
        title = player.scene.draft.title.split(" ")[0]
        loose = Puzzle(title, draft.number, draft.words)
        self.origins[draft.number] = None  # Unless the save ends, its origin is not known.
        self.unsure.add(draft)
        targets = [
            (thing, place, puzzle)
            for thing in state.things
            for place, puzzle in enumerate(puzzles_in(thing))
            if puzzle.number == origin[1].number
        ]
        chosen = [
            t for t in targets if (t[0].title if type(t[0]) is Pack else None, t[2]) == origin
        ]
        outcomes = {None: self.changed(None, loose, state)}
        for thing, place, puzzle in chosen or targets:
            for name in {puzzle.title, title}:
                new = with_puzzle(thing, place, puzzle._replace(number=draft.number, title=name))
                self.made_from[new] |= {thing, *self.made_from[thing]}
                outcomes[thing, new, place] = self.changed(thing, new, state)
        states += outcomes.values()
        player.click("save")
        is_asked = player.where == "Confirm" and "has been changed" not in player.scene.body
        if ending == "overwrite" and is_asked:
            player.click("overwrite")
            del outcomes[None]
        else:
            if player.where == "Confirm":
                player.click("save-as-new")
            outcomes = {None: outcomes[None]}
        shown = side.shown().things
        (key, *_) = [key for key, outcome in outcomes.items() if outcome.things == shown] or [0]
        assert key != 0, "the save changed something other than the draft's origin"
        states.append(state := outcomes[key])
        self.make(loose)
        self.origins[draft.number] = (None, loose)
        if key:
            thing, new, place = key
            saved = puzzles_in(new)[place]
            self.origins[draft.number] = (new.title if type(new) is Pack else None, saved)
            self.update_packs(states, origin[1].number, saved, new)

    def update_packs(self, states, old_number, saved, but):
        player, state = self.side.player, states[-1]
        packs = [t for t in state.things.elements() if type(t) is Pack and t != but]
        for pack in packs:
            new = pack
            for place, puzzle in enumerate(pack.puzzles):
                if puzzle.number == old_number:
                    assert pack.title in getattr(player.scene, "body", ""), "the pack is not named"
                    new = with_puzzle(new, place, saved._replace(title=puzzle.title))
                    states.append(self.changed(pack, self.make(new, pack), state))
            state = states[-1]
        if player.where == "Confirm":
            player.click("update")

    # Trouble

    @rule(where=FAILING)
    def make_writes_fail(self, where):
        self.side.failing = where

    @rule()
    def let_writes_work(self):
        with self.step():
            self.side.failing = None
            self.side.player.app.frame(0)
            self.side.stage.update(5)
            self.side.stage.store.catch_up()
            assert not self.side.stage.store.behind

    @rule()
    def kill(self):
        self.relaunch()

    @rule(changes=st.integers(0, 12))
    def kill_in_the_middle_of_something(self, changes):
        self.side.fuse = changes

    @rule(choice=CHOICES, share=st.sampled_from([n / 20 for n in range(20)]), how=st.integers(0, 2))
    def damage_a_file(self, choice, share, how):
        side = self.side
        self.relaunch()
        paths = (path for path in side.folder.rglob("*") if path.suffix in (".toml", ".pack"))
        paths = sorted(paths, key=lambda path: (path.parent.name, path.stat().st_size))
        if paths:
            path = paths[choice % len(paths)]
            data, spare = path.read_bytes(), path.with_name(f"{path.name}.bak")
            cut = data[: int(share * len(data))]
            has_spare = spare.exists() and spare.read_bytes() == data
            path.write_bytes([cut, cut[: cut.rfind(b"\n") + 1], cut + b"\0\xff=[\n"][how])
            self.relaunch(may_lose=not has_spare)
            list(Inventory(side.stage.belongings).take())
            if has_spare:
                assert any(name.endswith(path.name) for name in side.stage.store.troubled)

    # Moving

    @rule()
    def export(self):
        side = self.side
        with self.step():
            self.exports.append((side.export(), side.now, set(side.locks), side.left | side.heard))

    @rule()
    def carry_over(self):
        self.export()
        self.go_to_the_other_computer()
        self.merge(0)

    @rule(choice=CHOICES, draft=st.integers(0, 9))
    def edit_one_puzzle_on_both_and_go_on_from_a_draft(self, choice, draft):
        for _ in self.sides:
            self.go_to_the_other_computer()
            self.edit_a_puzzle(choice, "overwrite", is_locked=False, keeps=True)
        self.carry_over()
        self.edit_a_draft(draft, "overwrite", is_locked=False)

    @rule(first=CHOICES, second=CHOICES, where=FAILING)
    def save_twice_while_writes_fail(self, first, second, where):
        self.make_writes_fail(where)
        for choice in (first, second):
            self.edit_a_puzzle(choice, "save-as-new", is_locked=True, keeps=False)

    @rule(board=st.integers(0, 1))
    def win_and_leave_at_once(self, board):
        self.win(board, is_reviewed=False)
        self.carry_over()

    @rule(age=st.integers(0, 5))
    def merge(self, age):
        if not self.exports:
            return
        side, ours = self.side, self.side.now
        path, theirs, locks, left = self.exports[-1 - age % len(self.exports)]
        rescued = {one for thing in ours.things for one in puzzles_in(thing)}
        with self.step() as states:
            everything = ours.things + theirs.things + Counter(rescued)
            results = ours.results | theirs.results
            results |= {b: min(m, results[b]) for b, m in ours.results.items()}
            states.append(Owned(everything, None, ours.moves | theirs.moves, results))
            won = frozenset(move for move in ours.moves if move[0] not in theirs.results)
            states.append(states[0]._replace(moves=won, things=ours.things - self.volume_of(ours)))
            side.heard |= left
            side.merge(path)
            side.fuse = None
            after = side.shown()
            self.judge_merge(ours, theirs, after, rescued)
            assert (after.results, after.honours) == (results, ours.honours | theirs.honours)
            side.locks |= locks
            side.merge(path)
            assert side.shown() == after, "a second merge changed something"
            states.append(after)

    def volume_of(self, state):
        return Counter(thing for thing in state.things if type(thing) is Volume)

    def judge_merge(self, ours, theirs, after, rescued):
        side, made_from, unsure = self.side, self.made_from, self.unsure
        assert set(after.things) <= {*ours.things, *theirs.things, *rescued}
        self.unsure |= (set(after.things) - set(ours.things)) & rescued
        for thing in ours.things:
            heirs = [new for new in theirs.things if thing in made_from[new] and new != thing]
            if thing not in after.things:
                is_reset = type(thing) is Volume and thing in side.heard | unsure
                assert set(heirs) & set(after.things) or is_reset, f"{thing} was lost"
            elif not {thing, *heirs} & unsure and thing not in theirs.things:
                assert not (set(heirs) - set(ours.things)) & set(after.things), f"{thing} stayed"
            # No step adds to a pack, so an heir of the same length has only revised its puzzles.
            is_revised = any(len(puzzles_in(new)) == len(puzzles_in(thing)) for new in heirs)
            for one in puzzles_in(thing) if type(thing) is Pack and not is_revised else ():
                kept = (new for left in after.things for new in puzzles_in(left))
                assert any(one.number == n.number or one.title == n.title for n in kept), one
        for thing in set(theirs.things) - set(ours.things):
            heirs = {one for one in side.ever if thing in made_from[one]}
            is_past = thing in side.left or bool(heirs)
            if thing not in after.things:
                is_removed = thing in side.heard
                is_declined = type(thing) is Volume and any(type(t) is Volume for t in side.ever)
                assert is_past or is_removed or is_declined or thing in unsure, (
                    f"{thing} is missing"
                )
            elif is_past and not {thing, *heirs} & unsure:
                raise AssertionError(f"{thing} came back")
        shelved = list(shelf(side.stage.belongings).values())
        for new, title in shelved:
            for own, own_title in shelved:
                is_rival = made_from[new] & made_from[own] and own not in theirs.things
                if is_rival and new not in ours.things and not {new, own} & unsure:
                    assert title != own_title, f"{new} and {own} are not told apart"
        assert after.moves <= ours.moves | theirs.moves
        for move in ours.moves - after.moves:
            assert move[0] in theirs.results and move not in theirs.moves, f"{move} was lost"
        for board in range(len(BOARDS)):
            new = {move for move in theirs.moves - ours.moves if move[0] == board}
            if new - side.left - side.heard - unsure:
                assert new <= after.moves
            elif new <= side.left - unsure and not any(move[0] == board for move in ours.moves):
                assert not new & after.moves, "a won puzzle is unfinished again"


def run(runs, number):
    options = settings(
        max_examples=runs,
        stateful_step_count=30,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(number)(lambda: TwoComputers()), settings=options)


def test_nothing_that_was_saved_is_lost_or_doubled():
    run(RUNS, SEED)


def a_merged_draft_names_whatever_has_its_origins_name(patch):
    patch.setattr(Merge, "_draft_here", lambda self, thing, title: thing.data)
    patch.setattr(draft_file, "_digest", lambda saved: "")


def an_export_takes_files_as_they_lie(patch):
    take = Inventory.take

    def raw(self):
        yield from take(self)
        paths = {name: self.owner.store.folder / name for name in self.files}
        self.files |= {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    patch.setattr(Inventory, "take", raw)


def an_uncounted_win_is_left_behind(patch):
    patch.setattr(inventory, "win_files", lambda store: [])


def locks_are_added_to_what_is_on_the_disk(patch):
    def keep(store, fingerprint, places):
        stored = Store(store.folder).load(LOCKS_FILE, LOCKS) or {}
        store.save(LOCKS_FILE, 1, {"regions": stored | {fingerprint: sorted(places)}})

    patch.setattr(draft_file, "keep_locks", keep)


def the_editor_drops_a_puzzles_words(patch):
    patch.setattr(draft_file.DraftFile, "document", lambda self, puzzle: Document(puzzle))


def a_board_that_is_in_a_pack_twice_is_always_the_first(patch):
    card = Library.card
    patch.setattr(Library, "card", lambda self, name, *_: card(self, name))


def no_version_is_remembered(patch):
    patch.setattr(Inventory, "save", lambda self: None)


def a_pack_keeps_the_old_board_in_silence(patch):
    patch.setattr(draft_file, "offer_to_update_packs", lambda *_: None)


@pytest.mark.skipif("AQRE_MACHINE_RUNS" not in os.environ, reason="it is part of a long run")
@pytest.mark.parametrize(
    "put_back",
    [
        a_merged_draft_names_whatever_has_its_origins_name,
        an_export_takes_files_as_they_lie,
        an_uncounted_win_is_left_behind,
        locks_are_added_to_what_is_on_the_disk,
        the_editor_drops_a_puzzles_words,
        a_board_that_is_in_a_pack_twice_is_always_the_first,
        no_version_is_remembered,
        a_pack_keeps_the_old_board_in_silence,
    ],
)
def test_the_machine_finds_an_old_fault_that_is_put_back(put_back, monkeypatch):
    put_back(monkeypatch)
    with pytest.raises(AssertionError) as found:
        run(RUNS, SEED)
    print(found.getrepr(style="line").reprcrash)
