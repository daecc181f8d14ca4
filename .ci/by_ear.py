"""Plays level 1 as a blind player would: it reads Orca's speech log, and presses keys.

It knows the rules of Aqre, and nothing of the game's code or of the level.
"""

import os
import pty
import queue
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from itertools import product

CELL = re.compile(r"Row (\d+), column (\d+): (\w+)\..*?Region (\d+) .*?(?:Number (\d+)|No number)")
speech = queue.Queue()


def listen(log):
    with suppress(OSError), os.fdopen(log, errors="replace") as lines:
        for line in lines:
            if said := re.search(r"SPEECH OUTPUT: '(.*?)'(?: ?\{| voice|\s*$)", line):
                speech.put(said[1])


def hear(pattern):
    """Listen until Orca has said this."""
    heard = ""
    while not (found := re.search(pattern, heard)):
        try:
            said = speech.get(timeout=60)
        except queue.Empty:
            sys.exit(f"Orca never said {pattern}")
        print("   ", said, flush=True)
        heard += f" {said}"
    return found


def press(key, pattern):
    print(key, flush=True)
    subprocess.run(["xdotool", "key", key], check=True)
    return hear(pattern)


def walk(here, there):
    """Step to a cell, and return what the last step said."""
    (row, column), found = here, None
    while (row, column) != there:
        if row != there[0]:
            key, row = ("Down", row + 1) if row < there[0] else ("Up", row - 1)
        else:
            key, column = ("Right", column + 1) if column < there[1] else ("Left", column - 1)
        found = press(key, rf"(?=Row {row}, column {column}:){CELL.pattern}")
    return found


def solve(regions, numbers, shaded):
    """The first shading that keeps the three rules, trying each cell in reading order."""
    for row, column in shaded:
        for line in ([(row, column - n) for n in range(4)], [(row - n, column) for n in range(4)]):
            if len({shaded.get(cell) for cell in line}) == 1:
                return None
    for region, number in numbers.items():
        marks = [shaded.get(cell) for cell in regions if regions[cell] == region]
        if not marks.count(True) <= number <= len(marks) - marks.count(False):
            return None
    if rest := sorted(regions.keys() - shaded.keys()):
        tries = (solve(regions, numbers, shaded | {rest[0]: way}) for way in (True, False))
        return next(filter(None, tries), None)
    apart = {cell for cell in shaded if shaded[cell]}
    for row, column in (joined := [apart.pop()] if apart else []):
        near = apart & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        joined += near
        apart -= near
    return None if apart else shaded


def play():
    hear(r"push button")
    opening = press("Return", r"(?s).*F2 reads")[0]
    width, height = map(int, re.search(r"(\d+) wide and (\d+) high", opening).groups())
    keys = {does: key.lower() for key, does in re.findall(r"(\w): (Shade|White)\b", opening)}
    cells = [CELL.search(opening)]
    here = int(cells[0][1]), int(cells[0][2])
    for there in product(range(1, height + 1), range(1, width + 1)):
        cells.append(walk(here, there) or cells[0])
        here = there
    regions = {(int(cell[1]), int(cell[2])): cell[4] for cell in cells}
    answer = solve(regions, {cell[4]: int(cell[5]) for cell in cells if cell[5]}, {})
    for _ in range(2):  # The second time, nothing on the screen changes.
        press("c", "No rule is broken")
    press("n", r"Outlined: rows? \d")
    for place, (there, shaded) in enumerate(answer.items(), 1):
        walk(here, there)
        here, (row, column) = there, there
        done = f"Now {'shaded' if shaded else 'white'}: row {row}, column {column}"
        press(keys["Shade" if shaded else "White"], done if place < len(answer) else "Solved")
    print("Level 1 was won by ear.")


def main():
    log, terminal = pty.openpty()  # Orca holds back what it writes to anything but a terminal.
    threading.Thread(target=listen, args=(log,), daemon=True).start()
    with ExitStack() as running:

        def start(*command, **options):
            running.callback(running.enter_context(subprocess.Popen(command, **options)).kill)

        start("orca", "--debug-file", os.ttyname(terminal), stderr=subprocess.DEVNULL)
        hear("Screen reader on")
        start(*sys.argv[1:])
        play()


main()
