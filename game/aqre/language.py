"""Every sentence that a player reads passes through here whole, with its named fields."""


def say(sentence: str, **fields: object) -> str:
    return sentence.format(**fields)


def say_n(one: str, several: str, n: int, **fields: object) -> str:
    """A sentence that depends on a number, which is its field `n`."""
    return (one if n == 1 else several).format(n=n, **fields)


def later(sentence: str) -> str:
    """Marks a sentence in a table that is made at import. It goes through `say` when shown."""
    return sentence
