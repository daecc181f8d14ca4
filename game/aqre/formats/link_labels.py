"""The label that a page or a list gives a link, which becomes its puzzle's title."""

import re

_LONGEST = 80
_MARKDOWN = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\(<?$")
_IN_TAG = re.compile(r"""(?:href=["']?|\[url=["']?)$""", re.IGNORECASE)
_TAG_TEXT = re.compile(r"[^<>\[\]]*[>\]](.{1,400}?)(?:</a>|\[/url\]|$)", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:b|i|em|strong|span|code)\b[^<>]*>|\*\*|__|`", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•+]|[0-9]{1,5}[.):]?)(?:\s+|$)")
_ADDRESS = re.compile(r"://|aqre/|puzz\.link|www\.|m=(?:edit|solve)&p=", re.IGNORECASE)
_PARTING = ' \t\0:;,|-–—<("'


def _line_above(before: str, after: str) -> str:
    """A title on a line of its own, where titles and links take turns. A heading is none."""
    above = before.split("\n")[:-1]
    words = above[-1].strip() if above else ""
    earlier, later = (
        [x for x in lines if x.strip()] for lines in (above[:-1], after.split("\n")[1:-1])
    )
    follows_link = len(earlier) == 1 and " " not in earlier[0].strip() and "/" in earlier[0]
    return _BULLET.sub("", words).strip(_PARTING) if follows_link or len(later) == 1 else ""


def stand_below(text: str) -> bool:
    """Whether a list gives each title on the line below its link, and not on the line above."""
    shape = "".join(
        "L" if _ADDRESS.search(line) else "t" if line.strip() else " " for line in text.split("\n")
    )
    return re.fullmatch(r"(?:[t ]* )?(?:Lt *){2,}[t ]*| *(?:L *t *){2,}", shape) is not None


def label(before: str, after: str, *, listed: bool, below: bool) -> str:
    """`before` ends where the link's address begins, and `after` starts inside the link.

    Markdown, HTML and forum tags say what their label is. In a list of links, so do the other
    words on a link's line. Around a link on its own, those are more likely a sentence.
    """
    lead, tail = before[-400:].rpartition("\n")[2], after[:21_000].partition("\n")[0]
    if marked := _MARKDOWN.search(lead):
        words = marked[1]
    elif _IN_TAG.search(lead):
        words = inside[1] if (inside := _TAG_TEXT.match(tail)) else ""
    elif listed and not re.search(r"[<\[][/a-z]", lead + tail):
        words = _BULLET.sub("", lead).strip(_PARTING)
        words = words or "".join(re.split(r"[\s,;]", tail, maxsplit=1)[1:]).strip(_PARTING + ")")
        if below and not words:
            words = "".join(after[:21_000].partition("\n")[2].strip().split("\n")[:1])
        words = words or _line_above(before[-400:], after[:21_000])
    else:
        return ""
    words = _MARKUP.sub("", words).replace("\0", "%20").strip()
    return "" if _ADDRESS.search(words) or len(words) > _LONGEST else words
