"""Decide a claim for caves of every size, from the same axioms that the reasoner uses.

z3 proves. A counter-example is always a real cave, found or confirmed by the finite engine.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wumpus_reasoner.errors import LimitExceeded, WumpusError, excerpt
from wumpus_reasoner.kb import sentences as s
from wumpus_reasoner.kb.examples import small_model
from wumpus_reasoner.kb.intake import SentenceLike, as_sentence
from wumpus_reasoner.kb.resolver import resolve
from wumpus_reasoner.kb.theory import Theory
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.picture import Picture, Tile
from wumpus_reasoner.rules.grid import STEPS, Cell, Size, cells_of, inside
from wumpus_reasoner.rules.history import History
from wumpus_reasoner.rules.language import cave_theory
from wumpus_reasoner.rules.loading import RulesLike, load_rules
from wumpus_reasoner.rules.ruleset import RuleSet

# Before z3 starts, caves are tried whose sides exceed the least possible by up to this much.
SPARE_SIDE = 4
LARGER_BY = (5, 7, 11, 15, 23)  # and these if z3 cannot decide
MOST_DRAWN_CELLS = 10_000
MOST_TRIED_ATOMS = 50_000


@dataclass(frozen=True)
class Theorem:
    claim: str
    status: str
    """One of proved, refuted and undecided."""
    seconds: float
    """How long the search took."""
    counter_example: Picture | None = None

    def __str__(self) -> str:
        if cave := self.counter_example:
            return f"Refuted: it fails in this {cave.width}x{cave.height} cave."
        if self.status == "proved":
            return "Proved: it holds in every cave that the rules allow, of any size."
        return (
            f"Undecided in {self.seconds:.1f} s: neither a proof nor a counter-example was found."
        )

    def to_json(self) -> dict[str, Any]:
        cave: dict[str, Any] | None = None
        if picture := self.counter_example:
            cave = {"width": picture.width, "height": picture.height, "start": picture.agent}
            for key, mark in (("pits", "pit"), ("wumpuses", "wumpus"), ("gold", "gold")):
                cave[key] = [list(c) for c, tile in picture.tiles.items() if mark in tile.marks]
        head = {"format": "wumpus-theorem", "version": 1, "claim": self.claim}
        return head | {"status": self.status, "text": str(self), "counter_example": cave}


def prove(
    claim: SentenceLike,
    rules: RulesLike = "aima",
    *,
    given: Iterable[SentenceLike] = (),
    seconds: float = 10,
    limits: Limits = DEFAULT_LIMITS,
) -> Theorem:
    """The claim is about caves that have the cells it names, before any shot or grab."""
    if not isinstance(seconds, int | float) or not 0 < seconds <= 86_400:
        raise WumpusError(f"the time must be more than 0 and at most a day, not {excerpt(seconds)}")
    rules, began = load_rules(rules), time.monotonic()
    goal = as_sentence(claim, limits)
    premises = [as_sentence(p, limits) for p in ([given] if isinstance(given, str) else given)]
    whole = s.Implies((*premises, goal)) if premises else goal
    general = cave_theory(rules, None, None, History(rules, (1, 1)), limits)
    domains = general.vocabulary.domains
    domains.update({name: replace(domain, objects=()) for name, domain in domains.items()})
    resolved = resolve(whole, general.vocabulary)
    named = [t for t in s.terms_in(resolved) if isinstance(t, tuple) and {*map(type, t)} == {int}]
    xs, ys = zip((1, 1), rules.start or (1, 1), *named, strict=True)
    least = max(xs), max(ys)

    def refute(caves: Iterable[tuple[Size, Cell]]) -> Picture | None:
        for size, start in caves:
            with suppress(LimitExceeded):
                if picture := _counter_example(whole, rules, size, start, limits):
                    return picture
        return None

    small = [(least[0] + x - 1, least[1] + y - 1) for x, y in cells_of((SPARE_SIDE + 1,) * 2)]
    larger = [(max(least) + extra,) * 2 for extra in LARGER_BY]
    proved, picture = False, refute(_caves(rules, small, began + seconds / 4))
    if picture is None:
        proved, cave = _ask_z3(general, resolved, rules, least, began + seconds * 3 / 4)
        if not proved:
            picture = refute([cave] if cave else []) or refute(
                _caves(rules, larger, began + seconds)
            )
    status = "proved" if proved else "refuted" if picture else "undecided"
    return Theorem(str(goal), status, time.monotonic() - began, picture)


def _caves(rules: RuleSet, sizes: list[Size], deadline: float) -> Iterator[tuple[Size, Cell]]:
    if rules.sides_are_rule:
        sizes = [
            size
            for size in replace(rules, size_known=False).size_prior()
            if inside(min(sizes), size)
        ]
    # A corridor is a poor illustration, so those come last.
    for size in sorted(sizes, key=lambda size: (min(size) == 1, size[0] * size[1], size[1])):
        if (size[0] == size[1] or not rules.square) and size[0] * size[1] <= MOST_DRAWN_CELLS:
            for start in [rules.start] if rules.start else cells_of(size):
                if time.monotonic() > deadline:
                    return
                yield size, start


def _counter_example(
    claim: s.Sentence, rules: RuleSet, size: Size, start: Cell, limits: Limits
) -> Picture | None:
    if size[0] * size[1] > MOST_DRAWN_CELLS:
        return None
    limits = replace(limits, grounding=min(limits.grounding, MOST_TRIED_ATOMS))
    theory = cave_theory(rules, size, start, History(rules, size), limits)
    resolved = resolve(claim, theory.vocabulary)
    theory.check_size(resolved)
    if not theory.possible(resolved, False):
        return None
    marks: dict[Cell, set[str]] = {cell: set() for cell in cells_of(size)}
    true = set(small_model(theory, resolved, False))
    with theory.transaction(keep=False) as engine:
        for name in ("Pit", "Wumpus", "Gold"):
            for cell in marks:
                atom = s.Atom(name, (cell,))
                engine.require(engine.grounder.ground(atom, atom in true))
        for name in ("Pit", "Wumpus", "Gold", "Breeze", "Stench"):
            for cell in marks:
                if theory.possible(resolve(s.Atom(name, (cell,)), theory.vocabulary)):
                    marks[cell].add(name.lower())
    return Picture(*size, {cell: Tile(frozenset(found)) for cell, found in marks.items()}, start)


def _ask_z3(
    general: Theory, claim: s.Sentence, rules: RuleSet, least: Size, deadline: float
) -> tuple[bool, tuple[Size, Cell] | None]:
    """Whether the claim is proved, and if not, a size and start at which z3 thinks it fails."""
    import z3

    from wumpus_reasoner.kb.unbounded import TooLarge, Translator

    width, height, x, y = unknowns = z3.Ints("width height start_x start_y")
    relations: dict[str, Any] = {
        "Adjacent": lambda cell: [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()],
        "Start": lambda: [(x, y)],
        "Side": lambda: [z3.IntVal(side) for side in rules.sides],
    }
    meanings = {
        "Column": lambda line: z3.And(line >= 1, line <= width),
        "Row": lambda line: z3.And(line >= 1, line <= height),
    }
    translator, solver = Translator(general.vocabulary, relations, meanings), z3.Solver()
    solver.add(width >= least[0], height >= least[1], x >= 1, y >= 1)
    if rules.start:
        solver.add(x == rules.start[0], y == rules.start[1])
    for fact in general.facts:
        # Leaving an axiom out can lose a proof, but cannot make a false one. Counts by side are
        # left out where the size is known, since other sizes then follow another rule.
        if not (rules.size_known and rules.pit_count_by_side and fact.name.startswith("pits ")):
            with suppress(TooLarge):
                solver.add(translator.formula(fact.sentence, {}))
    try:
        solver.add(z3.Not(translator.formula(claim, {})))
    except TooLarge:
        return False, None
    solver.set(timeout=max(1, int((deadline - time.monotonic()) * 1000)))
    answer = solver.check()
    if answer != z3.sat:
        return answer == z3.unsat, None
    found = [solver.model().eval(unknown, model_completion=True).as_long() for unknown in unknowns]
    return False, ((found[0], found[1]), (found[2], found[3]))
