"""This module tells the format of a text by its content, and hands it to that format's reader."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aqre.formats import grid_text, level, link_scan, pack, penpa, pzprv3
from aqre.formats.document import Document, NoPuzzle, Outcome, credited, outcome
from aqre.formats.text import MEGABYTE, decode
from aqre.language import say

_OUR_LIST = re.compile(
    r"(?:https://(?:puzz\.link/p\?aqre/|[\w.]++/penpa-edit/#m=solve&p=)[\w/.+=-]++"
    r"(?:\t[^\t\n]*+)?\n*+)++"
)


def outcomes(text: str) -> Iterator[Outcome]:
    """Yield each puzzle of a text, or its error. There is always at least one."""
    found = False
    for reader in (_our_list, _files, _links, grid_text.read_all):
        for result in reader(text):
            found = True
            yield result
        if found:
            return
    yield NoPuzzle(_nothing_found(text))


def _our_list(text: str) -> Iterator[Outcome]:
    """Read the list of links that we export, whose titles are taken letter for letter."""
    if "\t" in text and _OUR_LIST.fullmatch(text):
        for line in filter(None, text.split("\n")):
            address, _, title = line.partition("\t")
            for found in _links(address):
                if isinstance(found, Document):
                    found = replace(found, puzzle=credited(found.puzzle, title))
                yield found


def _files(text: str) -> Iterator[Outcome]:
    """Read a pack, level or pzprv3 file. These come before links, since a note may quote one."""
    if pack.KEY.search(text):
        yield from pack.read_all(text)
    elif level.KEY.search(text):
        yield from level.read_all(text)
    elif pzprv3.HEADER.search(text):
        yield from pzprv3.read_all(text)


def _links(text: str) -> Iterator[Outcome]:
    """Read the Penpa+ links of a text, and in their places between those, the puzz.link ones."""
    text = link_scan.unescape(text)
    below = link_scan.has_titles_below(text)
    before, *payloads = penpa.START.split(text)
    for payload in payloads:
        before = penpa.without_address(before)
        yield from link_scan.read_all(before, titles_below=below)
        label = link_scan.label_of(before, payload, listed=len(payloads) > 1, below=below)
        yield outcome(penpa.read, payload, label)
        before = penpa.after(payload)
    yield from link_scan.read_all(before, titles_below=below)


def is_list(data: str | bytes) -> bool:
    """Tell whether a text is a pack or a list of links, which may pass the limit for one puzzle."""
    head = decode(data[:MEGABYTE])
    if pack.KEY.search(head) or len(penpa.START.findall(head)) > 1:
        return True
    if head.lower().count("aqre") < 2 or level.KEY.search(head) or pzprv3.HEADER.search(head):
        return False
    return link_scan.count(link_scan.unescape(head)) > 1


def _nothing_found(text: str) -> str:
    if not text.strip():
        return say("the input is empty")
    problem = say("this is not a text file") if "\0" in text else say("no Aqre puzzle found")
    return say(
        "{problem}: expected a puzz.link or Penpa+ link, a level or pack file, "
        "pzprv3 or a text grid",
        problem=problem,
    )
