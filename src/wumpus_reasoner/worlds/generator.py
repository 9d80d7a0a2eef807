"""Seeded worlds, drawn from the very distribution that a rule set's axioms describe."""

from collections.abc import Mapping
from operator import index
from random import Random

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.grid import Cell, Size, cells_of, show_cell
from wumpus_reasoner.rules.loading import RulesLike, load_rules, preset_names
from wumpus_reasoner.rules.ruleset import RuleSet, is_barred
from wumpus_reasoner.text import listing
from wumpus_reasoner.worlds.arrangements import Arranger
from wumpus_reasoner.worlds.world import World, check_place


def generate_world(
    rules: RulesLike = "aima",
    *,
    seed: int = 0,
    size: Size | int | str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> World:
    """The same arguments give the same world in any process."""
    rules = load_rules(rules)
    try:
        name = f"seed {index(seed)}"
    except (TypeError, ValueError):
        raise WumpusError(f"a seed is a whole number, not {excerpt(seed)}") from None
    # Seeding with text keeps the cave unrelated to an agent's Random(seed), and -1 apart from 1.
    rng = Random(name)

    if size is None:
        prior = rules.size_prior()
        [size] = rng.choices(list(prior), list(prior.values()))
    width, height = size = values.size(size, "size")
    limits.check("cells", width * height, f"a {width}x{height} cave is too large")
    start = rules.start or (rng.randint(1, width), rng.randint(1, height))
    check_place("start", start, size, start)

    placed = _place_things(rules, size, start, rng, limits)
    is_preset = rules.name in preset_names() and rules == load_rules(rules.name)
    return World(
        width,
        height,
        start,
        pits=placed["pit"],
        wumpuses=placed["wumpus"],
        gold=placed["gold"],
        name=name,
        rules=rules.name if is_preset else None,
    )


def _place_things(
    rules: RuleSet, size: Size, start: Cell, rng: Random, limits: Limits
) -> dict[str, set[Cell]]:
    placements = rules.placements(size)
    cells = cells_of(size)
    allowed = {
        placement.thing: [c for c in cells if not is_barred(c, placement.barred, size, start)]
        for placement in placements
    }
    numbers = {thing: number for thing, number, _, _ in placements if number is not None}
    placed = Arranger(numbers, rules.may_share, limits).draw(allowed, rng)
    if placed is None:
        raise _no_room(numbers, size, start)

    for thing, number, prior, _ in placements:
        if number is None:
            rivals = [other for other in placed if not rules.may_share(thing, other)]
            taken = {cell for rival in rivals for cell in placed[rival]}
            hits, rolls = prior.as_integer_ratio()
            placed[thing] = {
                cell for cell in allowed[thing] if cell not in taken and rng.randrange(rolls) < hits
            }
    return placed


def _no_room(numbers: Mapping[str, int], size: Size, start: Cell) -> WumpusError:
    counts = listing([f"{thing}_count = {number}" for thing, number in numbers.items() if number])
    return WumpusError(
        f"a {size[0]}x{size[1]} cave that starts at {show_cell(start)} has too few allowed cells "
        f"for {counts}; lower a count, or make the cave larger"
    )
