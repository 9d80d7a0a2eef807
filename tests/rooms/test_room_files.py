"""Caves of rooms in the native format."""

import networkx as nx
import pytest
from hypothesis import given
from room_games import random_graph, randoms, share

from wumpus_reasoner import RoomWorld, World, WumpusError, load_worlds, save_worlds
from wumpus_reasoner.errors import FileError
from wumpus_reasoner.worlds.formats.catalogue import FORMATS
from wumpus_reasoner.worlds.writing import dump_worlds

TEXT = """\
wumpus-cave 1
rules aima

graph
room hall: cellar attic
room attic: > well
room cellar
room well: cellar
start hall
pit well
cops attic hall
"""
TUNNELS = nx.DiGraph(nx.Graph([("hall", "cellar"), ("hall", "attic"), ("well", "cellar")]))
TUNNELS.add_edge("attic", "well")
HOUSE = RoomWorld(TUNNELS, "hall", pits=["well"], cops=[("hall", "attic")])


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("rooms") / "house.cave"

    def load(text):
        path.write_bytes(text.encode())
        return load_worlds(path)

    return load


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeffMy house\r\n" + TEXT.replace("\n", " \r\n\r\n").replace(" ", "\t"),
        TEXT.replace("start hall", "START: Hall # the door").replace("pit", "Pits ="),
        TEXT.replace(": >", " ->").replace("attic hall", "hall - attic"),
        TEXT.replace("hall: cellar", "hall <-> cellar").replace("well: cellar", "well -- cellar"),
        TEXT.replace("attic hall", "hall-attic").replace("room well:", "room: well:"),
    ],
)
def test_a_typed_cave(load, text):
    [world] = load(text)
    assert (world, world.rules, world.warnings) == (HOUSE, "aima", ())


def test_loops_and_parallel_edges_of_a_graph_add_no_tunnel():
    tangled = nx.MultiGraph([(0, 1), (0, 1), (1, 1), (1, 2)])
    assert RoomWorld(tangled) == RoomWorld(nx.path_graph(3))


@share(0.25)
@given(rng=randoms)
def test_worlds_come_back_as_they_were_written(load, rng):
    def some(items):
        return [item for item in items if rng.random() < 0.3]

    worlds = []
    for _ in range(rng.randint(1, 3)):
        graph = random_graph(rng, rng.randint(1, 7))
        start, *others = graph
        things = some(others), some(others), some(graph), some(others), some(graph.edges)
        worlds.append(RoomWorld(graph, start, *things, rules=rng.choice([None, "yob"])))
    worlds = rng.choice([worlds, [*worlds, World(2, 2)], [World(2, 2), *worlds]])
    text, losses = dump_worlds(worlds)
    assert [(w, w.rules) for w in load(text)] == [(w, w.rules) for w in worlds]
    assert not losses


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("> well", "> wall", 6, "a tunnel from room attic leads to 'wall', which is no room"),
        ("start", "room shed\nstart", 9, "disconnected: no tunnels join room shed to room hall"),
        ("room cellar", "room cellar: cellar", 7, "to itself"),
        ("room cellar", "room cellar\nroom cellar", 8, "already on line 7"),
        ("room cellar", "room wine cellar: hall", 7, "one word"),
        ("room cellar", "room", 7, "one word"),
        ("room well:", "well:", 8, "begins with 'room'"),
        ("start hall", "start hall attic", 9, "two starts"),
        ("pit well", "pit hall", 10, "a pit is on the start"),
        ("pit well", "pit 9", 10, "'9' is no room"),
        ("pit well", "wumpas well", 10, "did you mean 'wumpus'"),
        ("attic hall", "well hall", 11, "no tunnel joins"),
        ("attic hall", "attic", 11, "pairs"),
        ("graph\n", "", 4, "needs the line 'graph'"),
        ("wumpus-cave 1\n", "", 1, "begins with the line"),
    ],
)
def test_faults_name_their_line_and_cause(load, old, new, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        load(TEXT.replace(old, new))
    assert caught.value.line == line


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"native"}))
def test_other_formats_refuse_rooms(tmp_path, format):
    with pytest.raises(WumpusError, match="holds only grids"):
        save_worlds(HOUSE, tmp_path / "house", format=format, allow_loss=True)
    assert not list(tmp_path.iterdir())
