"""The reasoner against brute force over hidden histories, in random small caves of rooms."""

import copy
import json

import pytest
from hypothesis import given, reject
from room_games import (
    exits_of,
    like_the_city,
    like_the_textbook,
    like_yob,
    random_graph,
    randoms,
    sense,
    share,
    survived_steps,
    tell,
)
from room_twin import Twin

from wumpus_reasoner import (
    Action,
    Contradiction,
    Estimate,
    RoomReasoner,
    WumpusError,
    check_proof,
    generate_world,
    load_rules,
)
from wumpus_reasoner.worlds.rooms.simulator import RoomGame

KINDS = [like_yob, like_the_city, like_the_textbook]


def new_game(rng, rules, graph):
    try:
        world = generate_world(rules, graph=graph, seed=rng.randrange(10**6))
    except WumpusError as error:
        if "too small" not in str(error) and "no start without" not in str(error):
            raise
        reject()
    return RoomGame(world, rules, rng.randrange(10**6))


def positions(rng, kind, tries):
    """The same reasoner and twin, at the start and after each step."""
    size, rules = kind(rng)
    graph = random_graph(rng, size)
    game = new_game(rng, rules, graph)
    reasoner = RoomReasoner(graph, rules, start=game.cell)
    twin = Twin(exits_of(graph), rules, game.cell)
    sense(reasoner, game.percept)
    twin.sense(game.percept)
    yield reasoner, twin
    for here, action, percept, _ in survived_steps(rng, game, tries):
        tell(reasoner, here, action, percept)
        if action is Action.GRAB:
            twin.grab(here)
        elif percept.landings:
            twin.walk(here, percept.landings)
        elif action is not Action.CLIMB:
            twin.shoot(here, action.rooms, percept.scream)
        twin.sense(percept)
        yield reasoner, twin


def claims(twin, room):
    found = {
        f"Pit({room})": lambda s: room in s.pits,
        f"Wumpus({room})": lambda s: room in s.lairs,
        f"Alive({room})": lambda s: room in s.alive,
        f"Lying({room})": lambda s: room in s.gold,
        f"Safe({room})": lambda s: room not in s.pits | s.alive | (s.bats - s.spent),
        f"Stench({room})": lambda s: twin.warnings(s, room)[0],
    }
    if twin.rules.bat_count:
        found[f"Bats({room}) & ~Alive({room})"] = lambda s: room in s.bats - s.alive
    for other in twin.exits[room][:1] if twin.rules.cop_prior else ():
        found[f"Cops({room}, {other})"] = lambda s, other=other: {room, other} in s.cops
    return found


def assert_agree(reasoner, twin, rooms):
    for room in rooms:
        for text, test in claims(twin, room).items():
            chance = twin.chance(test)
            assert reasoner.probability(text) == chance, text
            assert str(reasoner.ask(text)) == {0: "false", 1: "true"}.get(chance, "unknown"), text


def assert_proof_checks(reasoner, text):
    explanation = reasoner.explain(text)
    assert str(explanation)
    if str(reasoner.ask(text)) != "unknown":
        check_proof(json.loads(json.dumps(explanation.to_json())))


@pytest.mark.parametrize("kind", KINDS)
@share(0.07)
@given(randoms)
def test_chances_and_verdicts_match_after_every_step(kind, rng):
    for reasoner, twin in positions(rng, kind, 8):
        assert_agree(reasoner, twin, [rng.choice(list(twin.exits))])
    for room, tile in reasoner.picture().tiles.items():
        risk = 1 - twin.chance(claims(twin, room)[f"Safe({room})"])
        assert tile.chances["risk"] == reasoner.risk(room) == risk
        assert ("safe" in tile.marks) == reasoner.is_safe(room) == (risk == 0)


@pytest.mark.parametrize("kind", KINDS)
@share(0.02)
@given(randoms)
def test_every_proof_passes_the_checker(kind, rng):
    *_, (reasoner, twin) = positions(rng, kind, 8)
    for room in rng.sample(list(twin.exits), 2):
        for text in claims(twin, room):
            assert_proof_checks(reasoner, text)
        assert str(reasoner.explain_probability(f"Safe({room})"))


@pytest.mark.parametrize("kind", KINDS)
@share(0.025)
@given(randoms)
def test_what_ifs_contradictions_and_copies_leave_no_trace(kind, rng):
    copies = []
    for reasoner, twin in positions(rng, kind, 6):
        rooms, step = list(twin.exits), reasoner.step
        copies.append((copy.deepcopy(reasoner), copy.copy(twin)))
        with pytest.raises(Contradiction):
            reasoner.tell(f"Pit({twin.start})")
        room = rng.choice(rooms)
        with reasoner.assuming():
            for deed in (
                lambda r=reasoner, at=room: r.observe(at, stench=1),
                lambda r=reasoner, at=room, t=twin: r.observe_shot(at, t.exits[at][:1]),
                lambda r=reasoner, at=room: r.observe_bats(at),
                lambda r=reasoner, at=room: r.observe_wumpus(at),
                lambda r=reasoner, at=room: r.observe_grab(at),
            ):
                before = reasoner.risk(room), reasoner.step
                try:
                    deed()
                except WumpusError:
                    assert (reasoner.risk(room), reasoner.step) == before
        assert reasoner.step == step
        assert_agree(reasoner, twin, [room])
    assert_agree(*rng.choice(copies), [room])


@share(0.07)
@given(randoms)
def test_on_a_hidden_map_every_verdict_holds_in_the_true_world(rng):
    rules = load_rules(
        "congestion-city",
        rooms=8,
        streets=9,
        bat_count=rng.randrange(1, 3),
        pit_count=rng.randrange(2),
        breeze_range=rng.choice([1, 2]),
        stench_range=rng.choice([1, 2, 2, 3]),
        quiet_start=rng.random() < 0.5,
    )
    game = new_game(rng, rules, None)
    world, reasoner = game.world, RoomReasoner(None, rules, start=game.cell)
    sense(reasoner, game.percept)
    spent, visited = set(), {game.cell}
    for here, action, percept, _ in survived_steps(rng, game, rng.randrange(12)):
        tell(reasoner, here, action, percept)
        spent |= {landing.room for landing in percept.landings[:-1]}
        visited.add(percept.room)
    for room in world.tunnels.rooms:
        sensed, other = game.percept_at(room), rng.choice(world.tunnels.rooms)
        truths = {
            f"Safe({room})": room not in world.pits | world.wumpuses | (world.bats - spent),
            f"Wumpus({room})": room in world.wumpuses,
            f"Bats({room})": room in world.bats,
            f"Adjacent({room}, {other})": other in sensed.exits,
            f"Cops({room}, {other})": tuple(sorted((room, other))) in world.cops,
        }
        for name in ("stench", "breeze", "flutter", "sirens"):
            truths[f"{name.title()}({room})"] = bool(getattr(sensed, name))
        for text, truth in truths.items():
            assert str(reasoner.ask(text)) in ("unknown", str(truth).lower()), text
        assert reasoner.is_safe(room) or room not in visited
    assert_proof_checks(reasoner, rng.choice(list(truths)))
    assert isinstance(reasoner.risk(room), Estimate)
    assert copy.deepcopy(reasoner).risk(room) == reasoner.risk(room)
