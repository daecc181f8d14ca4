"""Finding the links in a text, however a page, a chat or a mail has dressed them."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from aqre.engine.grid import PuzzleError
from aqre.formats import link, link_end, link_labels, pzprv3
from aqre.formats.document import Document, Outcome, credited, outcome, unless_marked
from aqre.formats.text import MEGABYTE, TOO_LONG, Line, quoted
from aqre.language import say

# Stands for `%20`, which is part of a link where a real space would end it.
_ENCODED_SPACE = "\0"
# Stands for the next link, so that a list's number before it does not seem alone on its line.
_NEXT_LINK = " <link>"
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_ESCAPE = re.compile(r"\\(?=[-+./_?&=*\n])|<wbr ?/?>")
_WRAPPED_GENRE = re.compile(
    "{}(?:\n?{}|\n?{})?\n?/".format(*map("\n?".join, ("aqre", "_edit", "_play"))), re.IGNORECASE
)

_MODE = r"(?:_edit|_play|_m)?"
_SIZE = r"(?:v:[^/\s]{0,200}/)?(?:[a-z]{1,20}/)?[0-9]{1,9}/[0-9]"
# "Aqre/Heyawake" and ".../Aqre/001.htm" are prose, so those spellings need a size after them.
_AQRE = re.compile(
    rf"(?:v:(?P<variant>[^/\s]{{0,200}})/)?(?:(?P<file>pzprv3(?:\.[0-9])?/\w{{1,30}}/)"
    rf"|(?:(?<=[?&])aqre|(?<![\w/.-])(?-i:aqre)|aqre(?={_MODE}/{_SIZE})){_MODE}/)",
    re.IGNORECASE,
)
_MARK = re.compile(r"v:([^/\n]{0,200})/", re.IGNORECASE)
_FOREIGN = re.compile(
    rf"(?:^|\?(?:\w{{1,40}}=\w{{1,40}}&){{0,8}})(?!aqre{_MODE}/|pzprv3)"
    rf"(?P<genre>[a-z][\w-]{{1,30}})/{_SIZE}{{1,9}}(?:/|$)"
    r"|/penpa-edit/?[#?]",
    re.IGNORECASE | re.MULTILINE,
)
_ADDRESS = re.compile(r"(?:https?://|www\.|puzz\.link|pzv\.jp)[^\s\"'<>()\[\]]{0,200}$", re.I)
_PLAIN_ADDRESS = re.compile(r"(?<![^\s,;])[\w./:-]{0,200}\?(?:\w{1,40}=\w{1,40}&){0,8}$")
# Markdown, HTML and forums often show a link as its own label, which is no second puzzle.
_MARKDOWN_LABEL = re.compile(r"[^\s\[\]]*\]\(<?")
_TAG_OPENS = re.compile(r"[^<>\[\]]*[>\]]\s*")
_TAG_ENDS = re.compile(r"[^\s<\[]*\s*(?:</a>|\[/url\])", re.IGNORECASE)


def unescape(text: str) -> str:
    """Undo the escapes of HTML, URLs, Markdown and JSON, and the quoting of a reply."""
    text = _ESCAPE.sub("", text)
    for _ in range(3):  # Each redirect encodes a link once more.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        text = unquote(text.replace("%20", _ENCODED_SPACE))
    text = "\n".join(line.lstrip("> \t").rstrip() for line in text.split("\n"))
    return _WRAPPED_GENRE.sub(lambda genre: genre[0].replace("\n", ""), text)


def count(text: str) -> int:
    """How many Aqre links an unescaped text holds."""
    return len(_AQRE.findall(text))


def read_all(text: str, *, titles_below: bool = False) -> Iterator[Outcome]:
    """One outcome for each link of an unescaped text."""
    starts = list(_AQRE.finditer(text))
    if not starts:
        lines = (_FOREIGN.search(line) for line in text.split("\n"))
        yield from (_refusal(match) for match in lines if match)
        return
    before = _before_address(text[: starts[0].start()])
    yield from _foreign_lines(before)
    for index, start in enumerate(starts):
        last = index + 1 == len(starts)
        rest = text[start.end() : None if last else starts[index + 1].start()]
        rest = rest if last else _before_address(rest)
        if len(rest) > MEGABYTE:
            yield PuzzleError(say(TOO_LONG))
        else:
            labels_next = not last and _MARKDOWN_LABEL.fullmatch(rest)
            labels_previous = index > 0 and _TAG_OPENS.fullmatch(before) and _TAG_ENDS.match(rest)
            if not (labels_next or labels_previous):
                listed = (
                    len(starts) > 1 and (not index or "\n" in before) and (last or "\n" in rest)
                )
                label = link_labels.label(before, rest, listed=listed, below=titles_below)
                yield outcome(_read, start, before, rest if last else rest + _NEXT_LINK, label)
            yield from _foreign_lines(rest.partition("\n")[2])
        before = rest


def _read(start: re.Match[str], before: str, rest: str, label: str) -> Document:
    mark = start["variant"]
    if start["file"]:
        return unless_marked(_read_file(start["file"] + rest), mark)
    if marked := _MARK.match(rest):
        mark, rest = marked[1], rest[marked.end() :]
    reading = link_end.read(rest, lead=before.rpartition("\n")[2])
    puzzle = reading.puzzle()
    # The line below may have been the end of a wrapped link.
    if f"\n{label}" in rest and not link.write(puzzle).endswith(rest.split()[0].lower()):
        label = "" if link.write(puzzle).endswith(label) else label
    missing = max(0, reading.missing) if reading.entries else 0
    return unless_marked(Document(credited(puzzle, label), missing=missing), mark)


def _read_file(text: str) -> Document:
    """A pzprv3 file that travels in a link. An address bar may have decoded its spaces."""
    line = text.partition("\n")[0]
    if _ENCODED_SPACE in line:
        line = line.split()[0].replace(_ENCODED_SPACE, " ")
    board, info, notes = line.partition("/info:")
    board = re.split(r"""[&<>"'`)\]]""", board, maxsplit=1)[0]
    if not board.endswith("/") and not info:
        board = board.removesuffix("/.")
    return pzprv3.read([Line(1, board + info + notes)])


def _before_address(text: str) -> str:
    """The text without the `https://host/p?` at its end, which belongs to the next link."""
    tail = text[-400:]
    address = _ADDRESS.search(tail) or _PLAIN_ADDRESS.search(tail)
    return text[: len(text) - len(tail) + address.start()] if address else text


def _foreign_lines(text: str) -> Iterator[PuzzleError]:
    """Among Aqre links, another kind of link is prose unless it has a line to itself."""
    for line in text.split("\n"):
        if len(line.split()) == 1 and (match := _FOREIGN.search(line)):
            yield _refusal(match)


def _refusal(match: re.Match[str]) -> PuzzleError:
    if match["genre"]:
        return PuzzleError(
            say("not an Aqre puzzle: the link's genre is {genre}", genre=quoted(match["genre"]))
        )
    return PuzzleError(
        say("this Penpa+ link holds no puzzle: copy all of it, from Share in Penpa+")
    )
