"""The errors that bad input can cause, and helpers that keep their messages short."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any


class WumpusError(Exception):
    """Bad input of any kind. The message names the cause."""


class LimitExceeded(WumpusError):
    """A job is past one of the stated `Limits`."""


class Contradiction(WumpusError):
    """A fact was refused, because no world fits it together with the earlier ones."""

    def __init__(self, conflict: Any) -> None:
        super().__init__(conflict)
        self.conflict = conflict
        """The facts that cannot all hold. It prints as text, and has `to_json()`."""


class FileError(WumpusError):
    """A fault in a file, at a line where one can be named."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{printable(place)}: {self.cause}"


@contextmanager
def using_file(path: object) -> Iterator[None]:
    """Goes around reads and writes, so that what the system refuses becomes a `FileError`."""
    try:
        yield
    except OSError as error:
        raise FileError(str(path), None, (error.strerror or str(error)).lower()) from None


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Goes around the imports that an optional extra provides."""
    try:
        yield
    except ImportError as error:
        raise WumpusError(
            f"{purpose} needs the '{extra}' extra ({error}); "
            f'in the project\'s folder, run: pip install ".[{extra}]"'
        ) from None


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive a terminal or forge a line."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def excerpt(value: object, length: int = 40) -> str:
    """Quote a little of what the user gave."""
    try:
        text = str(value).strip()
    except ValueError:  # str() refuses very long integers
        return "a very long number"
    return f"'{printable(text[:length])}{'...' if len(text) > length else ''}'"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of an 'unknown name' message: the near name, or else what there is to choose."""
    by_lower = {choice.lower(): choice for choice in choices}
    near = get_close_matches(word.lower()[:80], by_lower, n=1)
    if near:
        return f"; did you mean '{by_lower[near[0]]}'?"
    names = list(by_lower.values())
    listed = ", ".join(names[:16]) + (", ..." if len(names) > 16 else "")
    return f"; choose from {listed}" if names else ""
