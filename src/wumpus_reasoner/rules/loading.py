"""Rule sets from presets and TOML files, with overrides."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from wumpus_reasoner.errors import (
    FileError,
    LimitExceeded,
    WumpusError,
    excerpt,
    printable,
    suggestion,
)
from wumpus_reasoner.limits import DEFAULT_LIMITS
from wumpus_reasoner.rules.ruleset import RuleClash, RuleSet
from wumpus_reasoner.text import PathLike, read_text

VERSION = 1
PRESETS = Path(__file__).with_name("presets")
KEYS = [key.name for key in fields(RuleSet)]
LONGEST_CHAIN = 20
NO_BREAK_SPACE = "[\u00a0\u2007\u202f]"
FILE_KEYS = ("version", "extends")
# What people write for a count, and spelling alone would match to the wrong key.
PLAIN_NAMES = {"pits": "pit_count", "wumpuses": "wumpus_count", "gold": "gold_count"}
TOML_ADVICE = (
    'write key = value, with words, sizes and fractions in quotes ("north", "4x4", "1/5"), '
    'true and false in lower case, and "#" before a comment'
)

RulesLike = RuleSet | PathLike


def load_rules(rules: RulesLike = "aima", /, **overrides: Any) -> RuleSet:
    """A preset's name, the path of a TOML file or a `RuleSet`, with some keys changed."""
    if not isinstance(rules, RuleSet | str | os.PathLike):
        raise WumpusError(f"rules are a preset's name, a path or a RuleSet, not {excerpt(rules)}")
    base = rules if isinstance(rules, RuleSet) else _load(rules, Path(), 0)
    return overridden(base, overrides) if overrides else base


@cache
def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def overridden(rules: RuleSet, overrides: Mapping[str, Any]) -> RuleSet:
    changes: dict[str, Any] = {}
    for typed, value in overrides.items():
        key = _as_key(typed)
        if key not in KEYS:
            raise RuleClash(f"unknown rule {excerpt(typed)}{_advice_on(key, value)}", typed)
        changes[key] = value
    # Whoever gives a prior or a count means it to be used, in place of what the base had.
    for thing in ("pit", "wumpus", "gold"):
        if f"{thing}_prior" in changes:
            changes.setdefault(f"{thing}_count", None)
    if "patrol" in changes and rules.wumpus_count != 1 and _names_a_patrol(changes["patrol"]):
        changes.setdefault("wumpus_count", 1)
    if "pit_count" in changes:
        changes.setdefault("pit_count_by_side", ())
    return replace(rules, **changes)


def setting(text: str) -> tuple[str, Any]:
    """Split KEY=VALUE from a command line. The value needs no quotes."""
    key, equals, value = text.partition("=")
    if not equals:
        raise WumpusError(f"a setting is KEY=VALUE, such as pit_prior=0.1, not {excerpt(text)}")
    try:
        parsed = tomllib.loads(f"value = {value}", parse_float=str)["value"]
    except (ValueError, RecursionError):
        parsed = value
    return key, parsed if isinstance(parsed, list | dict) else value.strip("\"' ")


def _names_a_patrol(value: Any) -> bool:
    return bool(value) and str(value).strip("[]'\" ").lower() != "none"


def _as_key(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def _advice_on(key: str, value: object) -> str:
    if key in FILE_KEYS:
        return "; it belongs in a file of rules"
    near = suggestion(PLAIN_NAMES.get(key, key), [*KEYS, *FILE_KEYS])
    if isinstance(value, dict) and not near.endswith("?"):
        return "; rules need no [heading] above them"
    return near if near.endswith("?") else "; `wumpus rules --toml` lists every key"


def _load(source: PathLike, folder: Path, depth: int) -> RuleSet:
    if isinstance(source, str) and source.lower() in preset_names():
        return _preset(source.lower())
    path = folder / source
    if not os.path.exists(path) and re.fullmatch(r"[\w -]*", str(source)):
        advice = suggestion(str(source), preset_names())
        raise WumpusError(f"unknown rule set {excerpt(source)}{advice}")
    return _read(path, depth)


@cache
def _preset(name: str) -> RuleSet:
    return _read(PRESETS / f"{name}.toml", 0)


def _read(path: Path, depth: int) -> RuleSet:
    try:
        # Text copied from a web page or a PDF has no-break spaces, which TOML does not allow.
        text = re.sub(NO_BREAK_SPACE, " ", read_text(path, DEFAULT_LIMITS))
    except LimitExceeded:  # its advice to raise the limit would not help here
        raise LimitExceeded(
            f"{printable(str(path))} is over {DEFAULT_LIMITS.file_bytes:,} bytes, "
            "which no file of rules needs; is it the right file?"
        ) from None
    try:
        typed = tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        advice = "give each key once" if "overwrite" in cause else TOML_ADVICE
        raise FileError(str(path), number, f"not TOML ({cause[:80]}); {advice}") from None

    def fault(cause: str, *keys: str) -> FileError:
        pattern = "|".join(re.escape(key).replace("_", "[-_]") for key in keys)
        found = re.search(rf"^[ \t\[\"']*({pattern})[ \t\"']*[=.\]]", text, re.I | re.M)
        return FileError(str(path), found and text.count("\n", 0, found.start()) + 1, cause)

    if not text.strip():
        raise FileError(str(path), None, "this file is empty")
    table: dict[str, Any] = {}
    for spelling, value in typed.items():
        if (key := _as_key(spelling)) in table:
            raise fault(f"{excerpt(key)} is given twice", key)
        table[key] = value
    if (version := table.pop("version", VERSION)) not in (VERSION, f"{VERSION}", f"{VERSION}.0"):
        raise fault(f"this is version {excerpt(version)}; only {VERSION} can be read", "version")
    base = RuleSet()
    if "extends" in table:
        if depth > LONGEST_CHAIN:
            raise fault("these files extend each other in a circle", "extends")
        parent = table.pop("extends")
        if not isinstance(parent, str) or not parent.strip():
            raise fault('extends names one preset or file, such as "uci"', "extends")
        try:
            base = _load(parent, path.parent, depth + 1)
        except FileError as error:
            if error.line is None:  # the other file could not be read at all
                raise fault(f"cannot extend {error}", "extends") from None
            raise
        except WumpusError as error:
            raise fault(str(error), "extends") from None
    try:
        return overridden(base, {"name": path.stem, "title": ""} | table)
    except RuleClash as error:
        raise fault(str(error), *error.keys) from None
