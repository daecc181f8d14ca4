"""The words of each row of the table of techniques. One without words stops the launch."""

from collections.abc import Mapping

from aqre.by_technique import load
from aqre.engine.techniques.table import DIRECT, SEARCH, TECHNIQUES, Chained, Direct
from aqre.wording.words import Board, Terminal, Words

WORDS: Mapping[str, Words] = {
    name: load("aqre.wording.techniques", name, Words) for name in (*TECHNIQUES, SEARCH)
}


def voices(row: Direct, words: Words) -> tuple[Terminal, Board]:
    if not (words.terminal and words.board):
        raise LookupError(f"the technique {row.id!r} needs words for the terminal and the board")
    if row.chained is not Chained.NEVER and not words.terminal.brief:
        raise LookupError(f"the technique {row.id!r} needs brief words, for look-aheads")
    return words.terminal, words.board


TERMINAL: Mapping[str, Terminal] = {row.id: voices(row, WORDS[row.id])[0] for row in DIRECT}
BOARD: Mapping[str, Board] = {row.id: voices(row, WORDS[row.id])[1] for row in DIRECT}
