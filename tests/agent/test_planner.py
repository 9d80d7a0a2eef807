import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from wumpus_reasoner import Limits, Percept, generate_world, load_rules
from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.agent.planner import Planner
from wumpus_reasoner.agent.situation import Situation
from wumpus_reasoner.rules.grid import HEADINGS, ahead, cells_of, turned
from wumpus_reasoner.worlds.simulator import Game


def whole_graph(rules, cells):
    """Every pose and single action, spelled out."""
    graph = nx.DiGraph()
    for cell in cells:
        for way in HEADINGS:
            for lefts in (1, -1):
                graph.add_edge((cell, way), (cell, turned(way, lefts)), weight=-rules.turn_score)
            if ahead(cell, way) in cells:
                graph.add_edge((cell, way), (ahead(cell, way), way), weight=-rules.move_score)
    return graph


@given(st.integers(0, 10**6), st.integers(-3, 0), st.integers(-3, -1), st.integers(0, 12))
def test_routes_are_as_cheap_as_in_the_whole_graph(seed, turn_score, move_score, walks):
    rules = load_rules("aima", pit_prior=0.05, turn_score=turn_score, move_score=move_score)
    game = Game(generate_world(rules, seed=seed, size=(5, 5)), rules)
    situation = Situation(rules, (5, 5), (1, 1), (1, 1), rules.heading, 1)
    situation.update(None, game.percept)
    belief = Belief(situation, Limits())
    planner = Planner(belief)
    for _ in range(walks):
        safe = {cell for cell in cells_of((5, 5)) if belief.reasoner.is_safe(cell)}
        here = situation.cell, situation.heading
        costs = nx.single_source_dijkstra_path_length(whole_graph(rules, safe), here)
        assert -planner.into((1, 1)).score == min(costs[(1, 1), way] for way in HEADINGS)
        fresh = [cost for (cell, _), cost in costs.items() if cell not in situation.visited]
        route = planner.nearest(lambda cell: 0)
        assert (route and -route.score) == min(fresh, default=None)
        for action in route.actions if route else ():
            situation.update(action, game.step(action))


def test_the_way_home_cuts_through_a_safe_cell_that_was_never_visited():
    rules = load_rules("aima")
    situation = Situation(rules, (4, 4), (1, 1), (1, 1), rules.heading, 1)
    for situation.cell in [(1, 1), (2, 1), (2, 2), (2, 3), (1, 3)]:
        situation.update(None, Percept())
    assert Planner(Belief(situation, Limits())).into((1, 1)).cells == ((1, 3), (1, 2), (1, 1))
