"""Finding the file that a package keeps for each technique."""

from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


def load(package: str, technique: str, kind: type[T]) -> T:
    """The technique's value of this kind: `WORDS` for `Words`, `LESSON` for `Lesson`.

    It stands in the file named after the technique's id, with `_` for `-`.
    """
    module, name = f"{package}.{technique.replace('-', '_')}", kind.__name__.upper()
    try:
        found = getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        found = None
    if not isinstance(found, kind):
        path = module.replace(".", "/")
        raise LookupError(f"the technique {technique!r} needs its {name} in {path}.py")
    return found
