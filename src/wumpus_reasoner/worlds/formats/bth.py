"""Blekinge DV2557's map files: several square worlds, one-based. Other lines are comments.

NEW 4
W 1 3
G 2 3
P 3 1
END
"""

from wumpus_reasoner.errors import excerpt
from wumpus_reasoner.rules.grid import Size
from wumpus_reasoner.worlds.formats.source import Find, Line, Source, has_words, integers, share_of
from wumpus_reasoner.worlds.world import World

LETTERS = {"w": "wumpus", "g": "gold", "p": "pit"}
THINGS = LETTERS | {thing: thing for thing in LETTERS.values()}


def resemblance(source: Source) -> float:
    # Any amount of comment may surround the data, so a share of the lines would say little.
    kinds = {line.fields[0] for line in source.lines if _is_data(line)}
    if "new" in kinds and len(kinds) > 1:
        return 1.0
    return share_of(
        source.lines,
        lambda line: line.fields[0] in ("new", *LETTERS) and bool(integers(line.fields[1:])),
    )


def read(source: Source) -> list[World]:
    worlds: list[World] = []
    opening: Line | None = None
    size: Size = (0, 0)
    found: list[Find] = []

    def close(*, ended: bool) -> None:
        if opening:
            warnings = [] if ended else [f"The world from line {opening.number} has no END."]
            worlds.append(source.world(size, found, warnings))

    for line in source.lines:
        word = line.fields[0]
        if not _is_data(line):
            if opening and len(word) == 1 and len(integers(line.fields[1:]) or ()) == 2:
                raise source.fault(line, f"unknown letter {excerpt(word.upper())}; use W, G or P")
        elif word == "new":
            close(ended=False)
            [side] = _numbers(source, line, "NEW 4")
            opening, size, found = line, (side, side), []
            source.check_size(line, size)
        elif word == "end":
            close(ended=True)
            opening = None
        elif opening:
            x, y = _numbers(source, line, f"{word[0].upper()} 3 1")
            found.append(Find(line, THINGS[word], (x, y)))
        else:
            cause = f"{excerpt(line.text)} is in no world; begin one with a line such as 'NEW 4'"
            raise source.fault(line, cause)
    close(ended=False)
    if not worlds:
        raise source.fault(None, "there is no line such as 'NEW 4'")
    return worlds


def write(world: World) -> str:
    lines = [
        f"{letter.upper()} {x} {y}"
        for letter, thing in LETTERS.items()
        for x, y in sorted(world.things[thing])
    ]
    return "\n".join([f"NEW {world.width}", *lines, "END", ""])


def _is_data(line: Line) -> bool:
    """'New maps' and 'P is a pit' are comments; 'NEW' and 'P 3 x' are mistakes."""
    word, *rest = line.fields
    if word == "end":
        return True
    if word in ("new", *LETTERS):
        return not has_words(rest[:1]) or (word != "new" and bool(integers(rest[1:])))
    return word in THINGS and len(integers(rest) or ()) == 2


def _numbers(source: Source, line: Line, example: str) -> list[int]:
    count = example.count(" ")
    numbers, remark = integers(line.fields[1 : count + 1]), line.fields[count + 1 : count + 2]
    if numbers is None or len(numbers) != count or (remark and not has_words(remark)):
        raise source.fault(line, f"expected a line such as '{example}', not {excerpt(line.text)}")
    return numbers
