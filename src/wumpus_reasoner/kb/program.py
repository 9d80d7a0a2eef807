"""`.kb` files: declarations and sentences, one to a line.

    version 1                        # optional
    domain Room: hall, attic         # or a range, 1..4
    predicate Bat(Room) prior 1/5
    some bat: exists r: Bat(r)       # the name before the colon is optional

A line that starts or ends with a connective, or follows an open bracket or a colon, runs on.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wumpus_reasoner.errors import Contradiction, FileError, LimitExceeded, WumpusError, excerpt
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.text import PathLike, read_text

if TYPE_CHECKING:
    from wumpus_reasoner.kb.queries import Queries

VERSION = "1"
KEYWORD = re.compile(
    r"(version|domain|predicate)\s+(?!(?:and|or|iff|implies)\b)(\w.*)", re.I | re.S
)
DOMAIN = re.compile(r"(\w+)\s*[:=]\s*\{?([^{}]*)\}?")
PREDICATE = re.compile(r"(\w+)\s*(?:\(([^()]*)\)\s*)?(?:prior[\s=:]+(\S+))?", re.I)
RANGE = re.compile(r"(-?[0-9]{1,15})(?:\.\.(-?[0-9]{1,15}))?")
LABEL = re.compile(r"(\w[\w' -]{0,79}):")
QUANTIFIER = re.compile(r"\b(for\s*all|exists|(exactly|at\s*most|at\s*least)\s+\d+)\s+\w", re.I)
JOINER = r"(?:[&|∧∨⇒⇔→↔,]|<?[=-]{1,2}>|\b(?:and|or|iff|implies)\b)"


def load_program(target: "Queries", path: PathLike, limits: Limits) -> None:
    for line, text in _statements(read_text(path, limits)):
        try:
            _run(target, text, f"{path}, line {line}")
        except Contradiction:
            raise  # it names the lines of all the facts in conflict
        except LimitExceeded as error:
            raise LimitExceeded(str(FileError(str(path), line, str(error)))) from None
        except WumpusError as error:
            raise FileError(str(path), line, str(error)) from None


def _statements(text: str) -> Iterator[tuple[int, str]]:
    first, lines, depth = 0, list[str](), 0
    for number, raw in enumerate(text.split("\n"), 1):
        line = re.split("#|%|//", raw, maxsplit=1)[0].rstrip()
        if not line:
            continue
        unfinished = depth > 0 or (lines and re.search(f"(?:{JOINER}|:)$", lines[-1][-12:], re.I))
        if lines and not unfinished and not re.match(JOINER, line.lstrip(), re.I):
            yield first, "\n".join(lines)
            lines, depth = [], 0
        first = first if lines else number
        lines.append(line)
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
    if lines:
        yield first, "\n".join(lines)


def _run(target: "Queries", text: str, source: str) -> None:
    declaration = KEYWORD.fullmatch(text.strip())
    if declaration is None or (LABEL.match(text.strip()) and declaration[1].lower() != "domain"):
        indent = len(text) - len(text.lstrip())
        label = LABEL.match(text, indent)
        if label and not QUANTIFIER.search(label[1]):
            # Blanks stand in for the label, so that an error's column is the file's.
            target.tell(
                " " * label.end() + text[label.end() :], name=label[1].strip(), source=source
            )
        else:
            target.tell(text, source=source)
        return
    keyword, rest = declaration[1].lower(), declaration[2]
    if keyword == "version":
        if rest != VERSION:
            raise WumpusError(
                f"this is version {excerpt(rest)}; only version {VERSION} can be read"
            )
    elif keyword == "domain" and (match := DOMAIN.fullmatch(rest)):
        target.domain(match[1], _objects(match[2]))
    elif keyword == "predicate" and (match := PREDICATE.fullmatch(rest)):
        domains = (match[2] or "").replace(",", " ").split()
        target.predicate(match[1], *domains, prior=match[3] or "1/2")
    else:
        form = (
            "domain Room: hall, attic" if keyword == "domain" else "predicate Bat(Room) prior 0.2"
        )
        raise WumpusError(f"cannot read {excerpt(text)}; write it like '{form}'")


def _objects(text: str) -> Iterator[str | int]:
    for word in "..".join(part.strip() for part in text.split("..")).replace(",", " ").split():
        if span := RANGE.fullmatch(word):
            yield from range(int(span[1]), int(span[2] or span[1]) + 1)
        else:
            yield word
