"""Malmo (Minecraft) mission XML. The floor is at y=0, inside a ring of glass; a cell is (x, z).

<DrawBlock x="3" y="0" z="1" type="air"/>            a pit
<DrawBlock x="2" y="0" z="3" type="gold_block"/>     gold
<DrawBlock x="1" y="1" z="3" type="torch"/>          a wumpus; or lava, in the floor
<DrawBlock x="1" y="1" z="1" type="redstone_wire"/>  the start
"""

import re
from dataclasses import replace
from math import floor
from typing import NamedTuple

from wumpus_reasoner.errors import excerpt
from wumpus_reasoner.rules.grid import Cell, Size, inside
from wumpus_reasoner.text import listing
from wumpus_reasoner.worlds.formats.mission import FIRST_TAG, Element, elements_of
from wumpus_reasoner.worlds.formats.source import Find, Line, Source, signs_warning
from wumpus_reasoner.worlds.world import World

THINGS = {
    (0, "air"): "pit",
    (0, "gold_block"): "gold",
    (0, "lava"): "wumpus",
    (1, "lava"): "wumpus",
    (1, "torch"): "wumpus",
    (1, "redstone_wire"): "start",
}
BREEZES, STENCHES = ("wool", "glowstone"), ("obsidian", "glowstone")
PLAIN = {(0, "stone"), (1, "air"), *((0, kind) for kind in BREEZES + STENCHES)}
ALIASES = {"flowing_lava": "lava", "stained_glass": "glass"}
SHAPES = ("drawcuboid", "drawline", "drawsphere")
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{0,20})?")
_TAG = re.compile(r"<(\w{1,20}:)?(mission|drawingdecorator|drawblock)\b", re.I)

MISSION = """\
<?xml version="1.0" encoding="UTF-8"?>
<Mission xmlns="http://ProjectMalmo.microsoft.com">
  <About>
    <Summary>Wumpus World</Summary>
  </About>
  <ServerSection>
    <ServerHandlers>
      <FlatWorldGenerator generatorString="2;0;1;"/>
      <DrawingDecorator>
{blocks}
      </DrawingDecorator>
      <ServerQuitWhenAnyAgentFinishes/>
    </ServerHandlers>
  </ServerSection>
  <AgentSection mode="Survival">
    <Name>Explorer</Name>
    <AgentStart>
      <Placement x="{x}.5" y="1" z="{z}.5"/>
    </AgentStart>
    <AgentHandlers>
      <ObservationFromFullStats/>
      <DiscreteMovementCommands/>
    </AgentHandlers>
  </AgentSection>
</Mission>
"""


class Block(NamedTuple):
    line: Line
    y: int
    kind: str
    spot: Cell
    """Minecraft's x and z."""


def resemblance(source: Source) -> float:
    if not FIRST_TAG.search(source.text):
        return 0.0
    return 1.0 if _TAG.search(source.text) else 0.5


def read(source: Source) -> list[World]:
    elements = elements_of(source)
    blocks, warnings = _blocks(source, elements)
    (left, near), size = _ring(source, blocks)

    def cell_at(spot: Cell) -> Cell:
        return spot[0] - left, spot[1] - near

    found, strangers = [], []
    breezes, stenches = set(), set()
    for line, y, kind, spot in blocks:
        cell = cell_at(spot)
        # Air outside the ring is scenery, but gold or a wumpus there is a mistake.
        if (y, kind) in THINGS and (kind != "air" or inside(cell, size)):
            found.append(Find(line, THINGS[y, kind], cell))
        elif not inside(cell, size):
            continue
        elif (y, kind) == (0, "glass"):
            raise source.fault(line, "this glass is inside the ring, and caves have no inner walls")
        elif (y, kind) not in PLAIN:
            strangers.append(f"{excerpt(kind, 20)} at y={y}")
        if y == 0 and kind in BREEZES:
            breezes.add(cell)
        if y == 0 and kind in STENCHES:
            stenches.add(cell)
    if strangers:
        warnings.append(f"Took {listing(list(dict.fromkeys(strangers)), most=2)} for plain floor.")

    if all(find.thing != "start" for find in found):
        for element in elements:
            if element.name == "placement":
                x, y, z = (_coordinate(source, element, axis) for axis in "xyz")
                # An agent placed high above, or outside, is only there to watch.
                if 0 <= y <= 2 and inside(cell_at((x, z)), size):
                    found.append(Find(element.line, "start", cell_at((x, z))))
    if not source.start and all(find.thing != "start" for find in found):
        warnings.append("There is no redstone_wire, so the start is (1,1).")
    world = source.world(size, found, warnings)
    wrong = signs_warning(world, breezes, stenches, covered=world.gold)
    return [replace(world, warnings=(*world.warnings, *wrong))]


def write(world: World) -> str:
    breezes, stenches = world.around(world.pits), world.around(world.wumpuses)
    # Later layers cover earlier ones.
    layers = {
        "wool": breezes,
        "obsidian": stenches,
        "glowstone": breezes & stenches,
        "gold_block": world.gold,
        "air": world.pits,
    }
    kinds = {cell: kind for kind, cells in layers.items() for cell in cells}
    blocks = [
        (x, 0, z, kinds.get((x, z), "stone") if inside((x, z), world.size) else "glass")
        for x in range(world.width + 2)
        for z in range(world.height + 2)
    ]
    blocks.append((world.start[0], 1, world.start[1], "redstone_wire"))
    # Torches, unlike lava, leave the floor free for a pit or gold in the same cell.
    blocks += [(x, 1, z, "torch") for x, z in sorted(world.wumpuses)]
    tags = (
        f'        <DrawBlock x="{x}" y="{y}" z="{z}" type="{kind}"/>' for x, y, z, kind in blocks
    )
    return MISSION.format(blocks="\n".join(tags), x=world.start[0], z=world.start[1])


def _blocks(source: Source, elements: list[Element]) -> tuple[list[Block], list[str]]:
    """What is left at y=0 and y=1 once all is drawn, and a warning about shapes."""
    blocks: dict[tuple[int, int, int], Block] = {}
    shapes = []
    for element in elements:
        kind = element.attributes.get("type", "").removeprefix("minecraft:")
        if element.name == "drawblock":
            if not kind:
                raise source.fault(element.line, "this block has no type")
            x, y, z = (_coordinate(source, element, axis) for axis in "xyz")
            if y in (0, 1):
                blocks[x, y, z] = Block(element.line, y, ALIASES.get(kind, kind), (x, z))
        elif element.name in SHAPES and (blocks or kind != "air"):  # air first clears the site
            shapes.append(element.line.number)
    warnings = [f"Only DrawBlock is read, not the shape on line {line}." for line in shapes[:1]]
    return list(blocks.values()), warnings


def _ring(source: Source, blocks: list[Block]) -> tuple[Cell, Size]:
    """The ring's lowest corner, and the size of the cave inside it."""
    glass = {block.spot: block.line for block in blocks if (block.y, block.kind) == (0, "glass")}
    if not glass:
        raise source.fault(None, "no DrawBlock makes a ring of glass at y=0, the cave's wall")
    xs, zs = (range(min(axis), max(axis) + 1) for axis in zip(*glass, strict=True))
    size = max(0, len(xs) - 2), max(0, len(zs) - 2)
    line = next(iter(glass.values()))
    source.check_size(line, size)
    ring = [(x, z) for x in xs for z in (zs[0], zs[-1])]
    ring += [(x, z) for x in (xs[0], xs[-1]) for z in zs]
    corners = {(x, z) for x in (xs[0], xs[-1]) for z in (zs[0], zs[-1])}
    for x, z in ring:
        if (x, z) not in glass and (x, z) not in corners:
            raise source.fault(
                line, f"the ring of glass that begins here has a gap at x={x}, z={z}"
            )
    return (xs[0], zs[0]), size


def _coordinate(source: Source, element: Element, axis: str) -> int:
    text = element.attributes.get(axis, "")
    if not _NUMBER.fullmatch(text):
        raise source.fault(element.line, f"{axis} must be a number, not {excerpt(text)}")
    if element.name == "drawblock" and float(text) % 1:
        raise source.fault(element.line, f"a block's {axis} must be whole, not {excerpt(text)}")
    return floor(float(text))
