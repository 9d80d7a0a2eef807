import json
import pickle
from dataclasses import replace
from itertools import cycle

import pytest

from wumpus_reasoner.arena.episode import play
from wumpus_reasoner.errors import LimitExceeded, WumpusError
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.rules.actions import Action
from wumpus_reasoner.rules.loading import load_rules
from wumpus_reasoner.worlds.world import textbook_cave


class Scripted:
    """Its own factory, so that a test can see what it was told."""

    def __init__(self, *actions):
        self.actions = cycle(actions)

    def __call__(self, **told):
        self.told = told
        return self

    def act(self, percept):
        self.percept = percept
        return next(self.actions)


def test_an_episode_as_json():
    episode = play(textbook_cave(), agent=Scripted(Action.FORWARD))
    assert pickle.loads(pickle.dumps(episode)) == episode
    assert json.loads(json.dumps(episode.to_json())) == {
        "format": "wumpus-episode",
        "version": 1,
        "world": "the textbook's cave",
        "rules": "aima",
        "score": -1002,
        "outcome": "fell",
        "actions": ["FORWARD", "FORWARD"],
        "notes": [],
    }


@pytest.mark.parametrize(
    ("suggested", "given", "used", "size"),
    [(None, None, "aima", (4, 4)), ("uci", None, "uci", None), ("aima", "wsu", "wsu", None)],
)
def test_the_agent_is_told_only_what_the_rules_allow(suggested, given, used, size):
    agent = Scripted(Action.CLIMB)
    assert play(replace(textbook_cave(), rules=suggested), given, agent=agent, seed=5).rules == used
    told = {"rules": load_rules(used), "size": size, "seed": 5, "start": (1, 1)}
    assert agent.told == told | {"limits": DEFAULT_LIMITS}


def test_a_world_that_breaks_the_rules_is_played_with_notes():
    agent = Scripted(Action.CLIMB)
    episode = play(replace(textbook_cave(), wumpuses=[], warnings=["Dropped it."]), agent=agent)
    assert agent.told["rules"].wumpus_count is None
    assert episode.notes[0] == "Dropped it."
    assert "1 wumpus" in episode.notes[1]


def test_the_watcher_sees_each_action_before_it_is_taken():
    seen = []

    def watch(game, player, action):
        seen.append((game.cell, player.percept.breeze, action))

    play(textbook_cave(), agent=Scripted(Action.FORWARD), on_step=watch)
    assert seen == [((1, 1), False, Action.FORWARD), ((2, 1), True, Action.FORWARD)]


def test_an_agent_that_never_stops_is_timed_out():
    episode = play(textbook_cave(), agent=Scripted(Action.TURN_LEFT))
    assert (episode.outcome, len(episode.actions)) == ("timed out", 1000)


def test_refusals():
    with pytest.raises(WumpusError, match="is no Action"):
        play(textbook_cave(), agent=Scripted(None))
    with pytest.raises(LimitExceeded):
        play(textbook_cave(), agent=Scripted(Action.CLIMB), limits=Limits(cells=15))
