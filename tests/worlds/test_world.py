import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.worlds.world import World, textbook_cave


def test_equality_ignores_where_a_world_came_from():
    plain = World(4, 4, [1, 1], iter([[3, 1], [3, 3], [4, 4]]), {(1, 3)}, [(2, 3)])
    assert plain == textbook_cave()
    assert len({plain, textbook_cave(), replace(plain, warnings=["x"])}) == 1
    assert plain != replace(plain, gold=())


def test_a_world_is_frozen_and_survives_pickling():
    copy = pickle.loads(pickle.dumps(textbook_cave()))
    assert (copy, copy.name, copy.rules) == (textbook_cave(), textbook_cave().name, "aima")
    with pytest.raises(FrozenInstanceError):
        copy.width = 5


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"width": 0}, "whole numbers from 1 up"),
        ({"height": 2.5}, "whole numbers from 1 up"),
        ({"start": (5, 1)}, "start at .* outside"),
        ({"gold": [(0, 1)]}, "gold at .* outside"),
        ({"pits": [(1, 1)]}, "pit is on the start"),
        ({"wumpuses": [(1, 1)]}, "wumpus is on the start"),
        ({"pits": (2, 2)}, "a cell is a pair"),
        ({"pits": 3}, "pits must be cells"),
    ],
)
def test_an_unplayable_world_is_refused(changes, cause):
    with pytest.raises(WumpusError, match=cause):
        replace(textbook_cave(), **changes)


def test_the_picture_is_the_textbooks_figure():
    picture = textbook_cave().picture()
    assert (len(picture.tiles), picture.agent) == (16, (1, 1))
    assert picture.tiles[2, 3].marks == {"gold", "glitter", "breeze", "stench"}
    assert picture.tiles[1, 3].marks == {"wumpus", "stench"}
    assert picture.tiles[3, 1].marks == {"pit"}
    assert picture.tiles[2, 2].marks == set()
