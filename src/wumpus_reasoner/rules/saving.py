"""A rule set as the text of a TOML file, which loads back equal."""

import re
from collections.abc import Iterator
from dataclasses import fields
from fractions import Fraction
from typing import NamedTuple

from wumpus_reasoner.rules.loading import VERSION
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.text import exact

COMMENT_COLUMN = 28


class Entry(NamedTuple):
    key: str
    value: str
    """As it is written in a file."""
    meaning: str


def entries(rules: RuleSet) -> Iterator[Entry]:
    for key in fields(rules):
        value = getattr(rules, key.name)
        if value is None:
            text = _quoted(key.metadata["none"])
        elif key.name == "size":
            text = _quoted(_bare(value))
        elif key.name in ("size_weights", "pit_count_by_side", "words"):
            rows = ", ".join(f"{_bare(label)} = {_value(entry)}" for label, entry in value)
            text = f"{{ {rows} }}" if rows else "{}"
        else:
            text = _value(value)
        yield Entry(key.name, text, key.metadata["meaning"])


def as_toml(rules: RuleSet) -> str:
    """Every key is written, so the file depends on no other."""
    lines = [
        f"{f'{key} = {value}':<{COMMENT_COLUMN - 2}}  # {meaning}"
        for key, value, meaning in entries(rules)
    ]
    return "\n".join([f"version = {VERSION}", *lines]) + "\n"


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, int):
        return str(value).lower()
    return _quoted(exact(value) if isinstance(value, Fraction) else str(value))


def _bare(label: int | str | tuple[int, int]) -> str:
    return str(label) if isinstance(label, int | str) else f"{label[0]}x{label[1]}"


def _quoted(text: str) -> str:
    """Pure ASCII, so that it survives being redirected to a file in any encoding."""
    text = text.encode(errors="replace").decode().replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(r"[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", text) + '"'
