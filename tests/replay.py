"""A small, dull checker of explanations. It never searches.

It works on plain sets of (row, column), shares no logic with the engine, and sees only the marks
that a reason cites. Each `_refutes` shows that some marks cannot be finished, by adding up counts,
by looking along a wall, by counting along routes, or by going through cases that are all listed.
The two facts that it takes on trust, about weaving and about runs, are proved in test_replay.py.
"""

from collections import deque
from itertools import product

from aqre.engine import deduction as d
from aqre.engine.grid import each

SHADED, WHITE = "shaded", "white"


class Rejected(AssertionError):
    pass


def require(holds, complaint):
    if not holds:
        raise Rejected(complaint)


def other(colour):
    return WHITE if colour == SHADED else SHADED


def replay(puzzle, marks, step, notes=None):
    """Raises `Rejected` unless the step follows. `notes` are those that earlier steps made; with
    None, the step's own groundwork is replayed first. Returns the notes afterwards."""
    checker = _Checker(puzzle, set(notes or ()))
    for made in step.groundwork if notes is None else ():
        checker.step(marks, made)
    checker.step(marks, step)
    return checker.notes


def replay_all(puzzle, steps):
    """A whole solve. A search step is taken as it is. Returns the marks."""
    marks, notes = d.BLANK, set()
    for step in steps:
        require(not step.marks.known & marks.known, "a cell is decided twice")
        if step.reason:
            notes = replay(puzzle, marks, step, notes)
        marks = marks.plus(step.marks)
    return marks


def weaves(length):
    """The lane of each step along, in the four ways to weave."""
    return [[(phase + step) // 2 % 2 for step in range(length)] for phase in range(4)]


def fewest_runs(lane):
    """Of shading, in a row of colours and Nones that is to have no four alike."""
    best = {(WHITE, 0): 0}
    for given in lane:
        after = {}
        for ((last, length), runs), colour in product(best.items(), (SHADED, WHITE)):
            state = colour, length + 1 if colour == last else 1
            if given in (None, colour) and state[1] < 4:
                after[state] = min(after.get(state, 99), runs + (state == (SHADED, 1)))
        best = after
    return min(best.values(), default=99)


class _Checker:
    def __init__(self, puzzle, notes):
        self.grid, self.notes = puzzle.grid, notes
        self.board = self.cells(puzzle.grid.all)
        self.numbers = {self.cells(cells): number for cells, number in puzzle.quotas}
        self.variants, self.rooms = puzzle.variants, [self.cells(r.cells) for r in puzzle.regions]
        self.borders = [
            {(row, column), (row + down, column + 1 - down)}
            for down, cells in enumerate(puzzle.borders)
            for row, column in self.cells(cells)
        ]
        self.rows = [frozenset(c for c in self.board if c[0] == r) for r in range(self.grid.height)]

    def cells(self, bits):
        return frozenset(map(self.grid.place, each(bits)))

    def colours(self, marks):
        return dict.fromkeys(self.cells(marks.shaded), SHADED) | dict.fromkeys(
            self.cells(marks.white), WHITE
        )

    def beside(self, cell):
        row, column = cell
        return {
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        } & self.board

    def step(self, marks, step):
        require(step.reason, "a search step is no explanation")
        require(not step.marks.shaded & step.marks.white, "it gives a cell both colours")
        if step.note:
            self.prove_note(self.colours(marks), step.note)
            self.notes.add(step.note.marks)
        else:
            require(step.marks.known, "it concludes nothing")
            self.prove(self.colours(marks), self.colours(step.marks), step.reason)

    def prove(self, known, marks, reason):
        for cell, colour in marks.items():
            self.refute(known, {cell: other(colour)}, reason)

    def prove_note(self, known, note):
        self.refute(known, self.colours(note.marks.opposite), note.reason)

    def cite(self, known, note):
        if note.is_step:
            require(note.marks in self.notes, "it cites a note that no earlier step made")
        else:
            self.prove_note(known, note)
        return self.colours(note.marks)

    def refute(self, known, supposed, reason):
        cited = self.colours(reason.cited)
        require(cited.items() <= (known | supposed).items(), "it cites a mark that is not there")
        getattr(self, f"_{type(reason).__name__.lower()}")(cited | supposed, reason)

    def line(self, bits, length=4):
        cells = sorted(self.cells(bits))
        (row, column), span = cells[0], range(length)
        straight = [(row, column + n) for n in span], [(row + n, column) for n in span]
        require(cells in straight and self.board >= set(cells), "that is no straight line")
        return cells

    def number(self, bits):
        if "balance" in self.variants and self.cells(bits) in set(self.rows) - self.numbers.keys():
            return bits.bit_count() // 2
        require(self.cells(bits) in self.numbers, "that is no numbered region")
        return self.numbers[self.cells(bits)]

    def _line(self, marks, line):
        require(all(marks.get(c) == line.colour for c in self.line(line.cells)), "no four alike")

    def partners(self, cell, variants):
        """The cells that these rules tie to this one, and whether each is like it."""
        room = next(room for room in self.rooms if cell in room)
        if "paint" in variants:
            yield from ((mate, True) for mate in room)
        if "symmetry" in variants:
            twin = tuple(min(axis) + max(axis) - at for *axis, at in zip(*room, cell, strict=True))
            yield twin if twin in room else None, True
        if "borders" in variants:
            yield from ((c, False) for c in self.beside(cell) if {c, cell} in self.borders)

    def tie(self, tie):
        """Its two colourings."""
        colours = self.colours(tie)
        reached = [min(colours)]
        for cell in reached:
            for mate, alike in self.partners(cell, self.variants):
                if mate in colours:
                    require((colours[mate] == colours[cell]) == alike, "a tie has wrong colours")
                    reached += [mate] * (mate not in reached)
        require(len(reached) == len(colours), "those cells are not tied")
        return colours, self.colours(tie.opposite)

    def _twin(self, marks, twin):
        require(twin.variant in self.variants, "the puzzle has no such rule")
        marks = {cell: marks[cell] for cell in self.cells(twin.cells) & marks.keys()}
        is_broken = any(
            (marks[cell] == (marks[mate] if mate else WHITE)) != alike
            for cell in marks
            for mate, alike in self.partners(cell, [twin.variant])
            if mate is None or mate in marks
        )
        require(is_broken, "the rule is kept")

    def fitting(self, marks, tie):
        return [way for way in self.tie(tie) if all(marks.get(c, way[c]) == way[c] for c in way)]

    def _tiedline(self, marks, line):
        for way in self.fitting(marks, line.tie):
            colours = {(marks | way).get(cell) for cell in self.line(line.cells)}
            require(colours in ({SHADED}, {WHITE}), "no four alike")

    def _tiedcount(self, marks, count):
        cells, totals = self.cells(count.region), {0}
        for tie in count.ties:
            require(self.cells(tie.known) & cells, "a tie is counted twice")
            gains = [
                sum(way[c] == SHADED for c in cells & way.keys())
                for way in self.fitting(marks, tie)
            ]
            totals, cells = {t + g for t in totals for g in gains}, cells - self.cells(tie.known)
        for cell in cells:
            gains = {SHADED: [1], WHITE: [0], None: [0, 1]}[marks.get(cell)]
            totals = {total + gain for total in totals for gain in gains}
        require(self.number(count.region) not in totals, "the number can be met")

    def _band(self, marks, band):
        rows, colour, total = self.cells(band.rows), band.colour, 0
        require("balance" in self.variants, "the puzzle has no such rule")
        require(all(row <= rows or not row & rows for row in self.rows), "those are no whole rows")
        rest = set(rows)
        require(len(set(band.regions)) == len(band.regions), "a region is counted twice")
        for bits in band.regions:
            region, number = self.cells(bits), self.number(bits)
            total += number if colour == SHADED else len(region) - number
            total -= sum(marks.get(cell) != other(colour) for cell in region - rows)
            rest -= region
        total += sum(marks.get(cell) == colour for cell in rest)
        require(total > len(rows) // 2, "the sum is not too large")

    def _noted(self, marks, reason):
        note = self.cite(marks, reason.note)
        require(all(marks.get(c) == other(note[c]) for c in note), "the note still holds")

    def _overfill(self, marks, count):
        colour, regions = count.colour, [self.cells(region) for region in count.regions]
        cells, allowed = frozenset().union(*regions), sum(map(self.number, count.regions))
        require(len(cells) == sum(map(len, regions)), "a region is counted twice")
        allowed = allowed if colour == SHADED else len(cells) - allowed
        needs = [self.line(line) for line in count.lines]
        taken = {cell for cell in cells if marks.get(cell) == colour}
        total = len(taken)
        for need in needs:
            left = {cell for cell in need if marks.get(cell) != other(colour)}
            require(left <= cells and not left & taken, "a line is served already, or from outside")
            taken, total = taken | left, total + 1
        for note in count.notes:
            join = self.cite(marks, note)
            require(colour == SHADED and set(join.values()) == {SHADED}, "that note needs nothing")
            require(join.keys() <= cells and not join.keys() & taken, "a join is counted twice")
            taken, total = taken | join.keys(), total + 1
        require(total > allowed, "the sum is not too large")

    def bars(self, marks, notes):
        noted = [self.cite(marks, note) for note in notes]
        require(all(set(one.values()) == {WHITE} for one in noted), "that note bars nothing")
        return [set(one) for one in noted]

    def place_of(self, marks, shading, side):
        """Require that some shading must lie among these cells."""
        cells = self.cells(shading.cells)
        left = {cell for cell in cells if marks.get(cell) != WHITE}
        if shading.proof == "mark":
            require(any(marks.get(cell) == SHADED for cell in cells & side), "no shading is there")
        elif shading.proof == "line":
            require(self.line(shading.cells) and left <= side, "the line can be served elsewhere")
        else:
            require(len(left - side) < self.number(shading.cells), "the number fits elsewhere")

    def _wall(self, marks, wall):
        inside, bars = self.cells(wall.inside), self.bars(marks, wall.notes)
        for cell in inside:
            for out in self.beside(cell) - inside:
                is_shut = WHITE in (marks.get(cell), marks.get(out)) or {cell, out} in bars
                require(is_shut, "the wall has a gap")
        self.place_of(marks, wall.near, inside)
        self.place_of(marks, wall.far, self.board - inside)

    def _route(self, marks, route):
        region = self.cells(route.region)
        tolls = {cell for cell in region if marks.get(cell) != SHADED}
        left = self.number(route.region) - len(region - tolls)
        self.place_of(marks, route.near, starts := self.cells(route.start))
        cost = {cell: int(cell in tolls) for cell in starts}
        queue, bars = deque(starts), self.bars(marks, route.notes)
        while queue:
            for cell in self.beside(here := queue.popleft()):
                more = cost[here] + (cell in tolls)
                is_shut = marks.get(cell) == WHITE or {here, cell} in bars
                if not is_shut and more < cost.get(cell, 9999):
                    cost[cell] = more
                    queue.append(cell)
        self.place_of(marks, route.far, {c for c in self.board if cost.get(c, 9999) > left})

    def _oneeach(self, marks, pattern):
        region, number = self.cells(pattern.region), self.number(pattern.region)
        shaded = [cell for cell in region if marks.get(cell) == SHADED]
        require(number > 1 and len(shaded) == 1, "no cell is on trial")
        alone = {cell for cell in self.beside(shaded[0]) if marks.get(cell) != WHITE}
        for lines in (pattern.rows, pattern.columns):
            needs = [{c for c in self.line(line) if marks.get(c) != WHITE} for line in lines]
            served = set().union(*needs)
            require(len(needs) == number and served <= region, "the lines do not use the number")
            require(len(served) == sum(map(len, needs)), "two lines share a cell")
            alone -= next((need for need in needs if shaded[0] in need), set())
        require(not alone, "the cell has a way out")

    def _span(self, marks, span):
        numbered = frozenset().union(*map(self.cells, span.regions))
        require(len(set(span.regions)) == len(span.regions), "a region is counted twice")
        most = sum(map(self.number, span.regions))
        most += sum(marks.get(cell) != WHITE for cell in self.board - numbered)
        runs = 0
        for bits in set(span.lanes):
            lane = self.line(bits, bits.bit_count())
            (top, left), (bottom, right) = lane[0], lane[-1]
            across = {(top, left - 1), (top, right + 1)} if top == bottom else self.board
            down = {(top - 1, left), (bottom + 1, left)} if left == right else self.board
            require(not (across & self.board and down & self.board), "no whole lane")
            runs += fewest_runs([marks.get(cell) if bits in span.raised else None for cell in lane])
        require(runs > most + 1, "there are not too many runs")

    def _weave(self, marks, weave):
        lanes = [self.line(bits, bits.bit_count()) for bits in weave.lanes]
        require(len(lanes[0]) == len(lanes[1]) > 3, "the lanes are too short")
        require(
            all(b in self.beside(a) for a, b in zip(*lanes, strict=True)), "the lanes are apart"
        )
        steps = range(len(lanes[0]) - 1)
        marks, tried = self.colours(weave.cited), marks
        for step in steps:  # Shading must take each step along, in one lane or the other.
            shut = [{lane[step], lane[step + 1]} for lane in lanes]
            side = {lane[step] for lane in lanes if marks.get(lane[step]) != WHITE}
            queue = list(side)
            for here in queue:
                for cell in self.beside(here) - side:
                    if marks.get(cell) != WHITE and {here, cell} not in shut:
                        side.add(cell)
                        queue.append(cell)
            try:
                self.place_of(marks, weave.near, side)
                self.place_of(marks, weave.far, self.board - side)
            except Rejected:  # A turned board may have them the other way round.
                self.place_of(marks, weave.far, side)
                self.place_of(marks, weave.near, self.board - side)
        marks = tried
        require(len(weave.ways) == 4, "a way is missing")
        listed = {self.cells(way.marks.shaded): way for way in weave.ways}
        for choices in weaves(len(steps)):
            shaded = frozenset(lanes[choices[step]][step + n] for step in steps for n in (0, 1))
            require(shaded in listed, "a way is missing")
            way = self.colours(listed[shaded].marks)
            for row, column in way.keys() - shaded:
                fours = [
                    {(row + a * (n - k), column + b * (n - k)) for n in range(4)}
                    for a, b in ((0, 1), (1, 0))
                    for k in range(4)
                ]
                require(any(len(four & shaded) == 3 for four in fours), "a white cell has no cause")
            if all(marks.get(cell, colour) == colour for cell, colour in way.items()):
                require(listed[shaded].struck, "a way is left")
                self.refute(marks | way, {}, listed[shaded].struck)

    def _whatif(self, marks, what_if):
        require(
            self.colours(what_if.supposed).items() <= marks.items(), "it supposes something else"
        )
        for link in what_if.chain:
            forced = self.colours(link.marks)
            require(not forced.keys() & marks.keys(), "a ghost stands on a mark")
            self.prove(marks, forced, link.reason)
            marks = marks | forced
        self.refute(marks, {}, what_if.ending)
