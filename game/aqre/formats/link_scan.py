"""This module finds the links in a text and their labels, however a page or a mail dresses them."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from aqre.engine.grid import PuzzleError
from aqre.formats import link, link_end, pzprv3
from aqre.formats.document import Document, Outcome, credited, outcome, unless_marked
from aqre.formats.text import MEGABYTE, TOO_LONG, NumberedLine, quoted
from aqre.language import say

# This stands for `%20`, which is part of a link where a real space would end it.
_ENCODED_SPACE = "\0"
# This stands for the next link, so that a list's number before it is not alone on its line.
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

_LONGEST_LABEL = 80
_MARKDOWN = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\(<?$")
_IN_TAG = re.compile(r"""(?:href=["']?|\[url=["']?)$""", re.IGNORECASE)
_TAG_TEXT = re.compile(r"[^<>\[\]]*[>\]](.{1,400}?)(?:</a>|\[/url\]|$)", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:b|i|em|strong|span|code)\b[^<>]*>|\*\*|__|`", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•+]|[0-9]{1,5}[.):]?)(?:\s+|$)")
_IN_ADDRESS = re.compile(r"://|aqre/|puzz\.link|www\.|m=(?:edit|solve)&p=", re.IGNORECASE)
_PARTING = ' \t\0:;,|-–—<("'


def unescape(text: str) -> str:
    """Undo the escapes of HTML, URLs, Markdown and JSON, and the quoting of a reply."""
    text = _ESCAPE.sub("", text)
    for _ in range(3):  # Each redirect encodes a link once more.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        text = unquote(text.replace("%20", _ENCODED_SPACE))
    text = "\n".join(line.lstrip("> \t").rstrip() for line in text.split("\n"))
    return _WRAPPED_GENRE.sub(lambda genre: genre[0].replace("\n", ""), text)


def count(text: str) -> int:
    """Return how many Aqre links an unescaped text holds."""
    return len(_AQRE.findall(text))


def read_all(text: str, *, titles_below: bool = False) -> Iterator[Outcome]:
    """Yield an outcome for each link of an unescaped text."""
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
                label = label_of(before, rest, listed=listed, below=titles_below)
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
    """Read a pzprv3 file that travels in a link. An address bar may have decoded its spaces."""
    line = text.partition("\n")[0]
    if _ENCODED_SPACE in line:
        line = line.split()[0].replace(_ENCODED_SPACE, " ")
    board, info, notes = line.partition("/info:")
    board = re.split(r"""[&<>"'`)\]]""", board, maxsplit=1)[0]
    if not board.endswith("/") and not info:
        board = board.removesuffix("/.")
    return pzprv3.read([NumberedLine(1, board + info + notes)])


def _before_address(text: str) -> str:
    """Return a text without the `https://host/p?` at its end, which belongs to the next link."""
    tail = text[-400:]
    address = _ADDRESS.search(tail) or _PLAIN_ADDRESS.search(tail)
    return text[: len(text) - len(tail) + address.start()] if address else text


def _foreign_lines(text: str) -> Iterator[PuzzleError]:
    """Yield a refusal for each link of another genre that has a line to itself. Others are
    prose."""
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


def _line_above(before: str, after: str) -> str:
    """Return a title on a line of its own, where titles and links take turns. A heading is none."""
    above = before.split("\n")[:-1]
    words = above[-1].strip() if above else ""
    earlier, later = (
        [x for x in lines if x.strip()] for lines in (above[:-1], after.split("\n")[1:-1])
    )
    follows_link = len(earlier) == 1 and " " not in earlier[0].strip() and "/" in earlier[0]
    return _BULLET.sub("", words).strip(_PARTING) if follows_link or len(later) == 1 else ""


def has_titles_below(text: str) -> bool:
    """Tell whether a list gives each title on the line below its link, and not above."""
    shape = "".join(
        "L" if _IN_ADDRESS.search(line) else "t" if line.strip() else " "
        for line in text.split("\n")
    )
    return re.fullmatch(r"(?:[t ]* )?(?:Lt *){2,}[t ]*| *(?:L *t *){2,}", shape) is not None


def label_of(before: str, after: str, *, listed: bool, below: bool) -> str:
    """Return the label that a page or a list gives a link, which becomes its puzzle's title.

    `before` ends where the link's address begins, and `after` starts inside the link.

    Markdown, HTML and forum tags say what their label is. In a list of links, so do the other
    words on a link's line. Around a link on its own, those are more likely a sentence.
    """
    before, after = before[-400:], after[:21_000]
    lead = before.rpartition("\n")[2]
    tail, _, below_link = after.partition("\n")
    if marked := _MARKDOWN.search(lead):
        words = marked[1]
    elif _IN_TAG.search(lead):
        words = inside[1] if (inside := _TAG_TEXT.match(tail)) else ""
    elif listed and not re.search(r"[<\[][/a-z]", lead + tail):
        words = _BULLET.sub("", lead).strip(_PARTING)
        words = words or "".join(re.split(r"[\s,;]", tail, maxsplit=1)[1:]).strip(_PARTING + ")")
        if below and not words:
            words = below_link.strip().partition("\n")[0]
        words = words or _line_above(before, after)
    else:
        return ""
    words = _MARKUP.sub("", words).replace("\0", "%20").strip()
    return "" if _IN_ADDRESS.search(words) or len(words) > _LONGEST_LABEL else words
