"""The library's explanations, with the cells that each line is about."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from wumpus_reasoner.kb import explanations as kb
from wumpus_reasoner.rules.actions import Percept
from wumpus_reasoner.rules.grid import Cell, Size, neighbours
from wumpus_reasoner.text import exact, percent
from wumpus_reasoner.web.boards import cells_named, ids_of
from wumpus_reasoner.web.schema import CellId, Chance, Example, Explanation, Row, Step

EVIDENCE = ("percept", "told")
THINGS = ("Pit", "Wumpus", "Gold")
SIGNS = {"Pit": "breeze", "Wumpus": "stench", "Gold": "glitter"}


def chance_of(fraction: Fraction) -> Chance:
    return _chance(*fraction.as_integer_ratio())


@lru_cache(maxsize=512)
def _chance(top: int, bottom: int) -> Chance:
    """Most cells of a board share a few values, and integers hash faster than fractions."""
    fraction = Fraction(top, bottom)
    return Chance(exact(fraction), float(fraction), percent(fraction))


def explained(
    source: kb.Explanation, board: Size, sensed: Mapping[Cell, Percept] | None = None
) -> Explanation:
    """`sensed` lets a working point at the percepts behind its arrangements."""
    result = Explanation("proof", source.headline, str(source), [], [], [], [])
    match source:
        case kb.Conflict():
            result.kind, result.steps = "conflict", _facts(source, board)
        case kb.Proof():
            result.steps = _steps(source, board)
        case kb.Working():
            result.kind = "probability"
            result.steps, result.rows = _working(source, board, sensed or {})
        case kb.Undetermined():
            result.kind = "unknown"
            result.examples = [_example(example, board) for example in source.examples]
    result.cells = list(dict.fromkeys(cell for step in result.steps for cell in step.cells))
    return result


def _facts(conflict: kb.Conflict, board: Size) -> list[Step]:
    cells: dict[str, list[Cell]] = {}
    for cited in sorted(conflict.premises, key=lambda cited: cited.kind not in EVIDENCE):
        if cited.kind in EVIDENCE:
            cells.setdefault(cited.text, []).extend(cited.objects)
        else:
            cells[f"rule: {cited.text}"] = []
    return [Step(text, [], ids_of(found, board), []) for text, found in cells.items()]


def _steps(proof: kb.Proof, board: Size) -> list[Step]:
    cells = {cited.id: cited.objects for cited in proof.premises if cited.kind in EVIDENCE}
    cells |= {step.id: cells_named(step.conclusion) for step in proof.steps}
    steps = []
    for step in proof.steps:
        uses = [*step.uses, *(use for case in step.cases for use in case.uses)]
        grounds = ids_of((cell for use in uses for cell in cells.get(use, ())), board)
        cases = [case.text for case in step.cases]
        steps.append(Step(step.text, cases, grounds, ids_of(cells[step.id], board)))
    return steps


def _working(
    working: kb.Working, board: Size, sensed: Mapping[Cell, Percept]
) -> tuple[list[Step], list[Row]]:
    warnings = [
        near
        for atom in working.atoms
        for cell in cells_named(atom)
        for near in neighbours(cell, board)
        if near in sensed and SIGNS.get(atom.partition("(")[0]) in sensed[near].names()
    ]
    grounds, subjects = ids_of(warnings, board), ids_of(working.objects, board)
    # The indented lines are the table, which goes out as rows.
    prose = [line for line in working.lines() if not line.startswith(" ")]
    rows = [
        Row(
            ", ".join(row.true_atoms) or "none",
            _marks(row.true_atoms, board),
            row.text,
            chance_of(row.favourable / row.weight),
        )
        for row in (working.arrangements if working.atoms else ())
    ]
    return [Step(line, [], grounds, subjects) for line in prose], rows


def _example(example: kb.Example, board: Size) -> Example:
    return Example(example.holds, example.text, _marks(example.true_atoms, board))


def _marks(true_atoms: Iterable[str], board: Size) -> dict[CellId, list[str]]:
    marks: dict[CellId, list[str]] = {}
    for atom in true_atoms:
        if (name := atom.partition("(")[0]) in THINGS:
            for cell in ids_of(cells_named(atom), board):
                marks.setdefault(cell, []).append(name.lower())
    return marks
