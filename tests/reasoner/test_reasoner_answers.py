"""Answers that were worked by hand or by brute force, apart from the engine."""

import copy
from fractions import Fraction as F

import pytest
import sympy
from cave_twin import cells_in
from positions import beliefs, check, visited

from wumpus_reasoner import Action, Contradiction, Reasoner, Verdict, load_rules, play
from wumpus_reasoner.worlds.simulator import Game
from wumpus_reasoner.worlds.world import World, textbook_cave

TWO_BREEZES = "1,1 2,1:breeze 1,2:breeze"
TINY = F(1, 10**12)


def test_the_interface_as_advertised():
    r = Reasoner(4, 4)
    r.observe((1, 1))
    r.observe((2, 1), breeze=True)
    r.observe((1, 2), breeze=True, stench=False)
    assert r.is_safe((2, 2)) is False
    assert r.pit_probability((2, 2)) == r.risk((2, 2)) == F(25, 29)
    assert r.wumpus_probability((2, 2)) == 0
    assert r.ask("Pit(2,2) | Pit(3,1)") is Verdict.TRUE
    with pytest.raises(TypeError, match="three values"):
        bool(r.ask("Pit(2,2)"))
    assert r.probability("Pit(1,3) & Pit(3,1)") == F(5, 29)
    p = sympy.Symbol("p")
    assert r.formula("Pit(2,2)") == 1 / (1 + p - p**2)
    assert sympy.simplify(r.formula("Pit(1,3)") - p * (2 - p) / (1 + p - p**2)) == 0
    assert r.formula("Pit(4,4)") == p
    r.tell("~Pit(1,3)")
    assert str(r.explain("Pit(2,2)")).startswith("There is a pit at (2,2).")


@pytest.mark.parametrize(
    ("keys", "chances"),
    [
        ({}, [F(9, 29), F(25, 29), F(1, 5)]),
        ({"pit_prior": 0.01}, [F(199, 10099), F(10000, 10099), F(1, 100)]),
        (
            {"pit_prior": 1e-12},
            [TINY * (2 - TINY) / (1 + TINY - TINY**2), 1 / (1 + TINY - TINY**2), TINY],
        ),
        ({"pit_count": 3}, [F(21, 76), F(33, 38), F(3, 19)]),
        ({"pit_count": 2}, [F(2, 13), F(12, 13), F(1, 13)]),
    ],
)
def test_two_breezes(keys, chances):
    r = visited(TWO_BREEZES, **keys)
    assert [r.pit_probability(cell) for cell in [(1, 3), (2, 2), (4, 4)]] == chances


@pytest.mark.parametrize(("keys", "chance"), [({}, F(5, 9)), ({"pit_count": 3}, F(7, 13))])
def test_a_breeze_at_the_start(keys, chance):
    r = visited("1,1:breeze", **keys)
    assert r.pit_probability((1, 2)) == r.pit_probability((2, 1)) == chance


def test_a_breeze_and_a_stench_together():
    r = visited("1,1 2,1:breeze:stench", size=5)
    assert r.is_safe((1, 2))
    for cell in (2, 2), (3, 1):
        chances = r.wumpus_probability(cell), r.pit_probability(cell), r.risk(cell)
        assert chances == (F(1, 2), F(5, 9), F(7, 9))


def test_two_breezes_in_a_row():
    r = visited("1,1 2,1:breeze 3,1:breeze")
    assert [r.pit_probability(cell) for cell in [(2, 2), (3, 2), (4, 1)]] == [1, F(5, 9), F(5, 9)]


def test_one_pit_must_explain_both_breezes():
    r = visited(TWO_BREEZES, size=3, pit_count=1)
    assert r.find("Pit(c)") == ({(2, 2)}, set())
    assert r.find("~Pit(c)").proved == set(cells_in((3, 3))) - {(2, 2)}


@pytest.mark.parametrize("prior", [TINY, F(1, 5), 1 - TINY])
def test_a_chance_is_zero_exactly_when_the_verdict_is_false(prior):
    r = visited("1,1 2,1:breeze:stench 1,2", pit_prior=prior)
    for sentence in (f"{name}{cell}" for name in ("Pit", "Safe") for cell in cells_in((4, 4))):
        assert (r.probability(sentence) == 0) == (r.ask(sentence) is Verdict.FALSE)


def test_the_textbook_deduction():
    r = visited("1,1 2,1:stench 1,2:breeze")
    assert r.ask("Wumpus(3,1) & Pit(1,3) & Safe(2,2)") is Verdict.TRUE
    cited = [p.text for p in r.explain("Safe(2,2)").premises if p.kind == "percept"]
    assert cited == ["there was no breeze at (2,1)", "there was no stench at (1,2)"]


def test_a_pit_and_the_wumpus_share_a_cell_only_if_the_rules_let_them():
    path = "1,1 1,2 2,1:breeze:stench"
    assert visited(path, size=3).ask("Pit(3,1) & Wumpus(3,1)") is Verdict.TRUE
    with pytest.raises(Contradiction, match="both a pit and a wumpus"):
        visited(path, size=3, overlap=False)


def test_a_contradiction_names_its_facts_and_does_not_prove_everything():
    r = visited("1,1:breeze 2,1")
    with pytest.raises(Contradiction) as refusal:
        r.observe((1, 2))
    assert {p.text for p in refusal.value.conflict.premises if p.kind == "percept"} == {
        "there was a breeze at (1,1)",
        "(2,1) was visited safely",
        "(1,2) was visited safely",
    }
    assert r.ask("Pit(4,4)") is Verdict.UNKNOWN


def test_one_pit_says_nothing_of_another():
    r = Reasoner(4, 4)
    r.tell("Pit(3,1)")
    explanation = r.explain("Pit(3,3)")
    assert explanation.verdict is Verdict.UNKNOWN
    assert ["Pit(3,3)" in world.true_atoms for world in explanation.examples] == [True, False]


def test_a_scream_makes_both_neighbours_safe_though_the_stench_lasts():
    r = visited("1,1:stench")
    r.observe_shot((1, 1), "east", scream=True)
    r.observe((1, 1), stench=True)
    assert [r.is_safe((2, 1)), r.is_safe((1, 2))] == [True, True]
    assert (r.probability("Wumpus(2,1)"), r.wumpus_probability((2, 1))) == (1, 0)


def test_a_miss_finds_the_wumpus():
    r = visited("1,1:stench")
    r.observe_shot((1, 1), "east")
    assert r.ask("Wumpus(1,2) & Safe(2,1)") is Verdict.TRUE


def test_a_bump_gives_the_width():
    r = visited("1,1 2,1 3,1", rules="uci")
    assert r.ask("InCave(4,1)") is Verdict.UNKNOWN
    r.observe_bump((3, 1), "east")
    assert r.ask("InCave(3,1) & ~InCave(4,1)") is Verdict.TRUE
    assert r.size is None
    r.observe_bump((1, 9), "north")
    assert r.size == (3, 9)


def test_only_the_third_step_across_three_columns_bumps():
    game = Game(World(3, 3, wumpuses=[(3, 3)], gold=[(2, 3)]), load_rules("uci"))
    bumps = []
    for _ in range(3):
        game.step(Action.FORWARD)
        bumps.append(game.percept.bump)
    assert (bumps, game.cell) == ([False, False, True], (3, 1))


def test_a_grab_and_a_shot_do_not_move_the_agent():
    game = Game(textbook_cave(), load_rules("aima"))
    game.step(Action.GRAB)
    game.step(Action.SHOOT)
    assert (game.cell, str(game.heading), game.arrows, game.score) == ((1, 1), "east", 0, -12)


def test_a_breeze_at_the_start_costs_one_point():
    assert play(World(4, 4, pits=[(2, 1)], wumpuses=[(3, 3)], gold=[(4, 4)]), "aima").score == -1


def test_no_verdict_rests_on_the_prior_over_sizes():
    r = visited("1,1", rules="uci")
    assert [r.probability("InCave(4,4)"), r.probability("InCave(30,1)")] == [1, 0]
    assert r.ask("InCave(4,4)") is r.ask("InCave(30,1)") is Verdict.UNKNOWN


def test_the_prior_is_widened_at_the_end_of_its_range():
    # With no counted thing, every size explains a told cell equally well.
    r = visited("", rules="uci", wumpus_count=0, gold_count=0)
    assert r.probability("InCave(8,1)", given="InCave(7,1)") == F(2, 8) / (1 + F(2, 8))
    assert r.probability("InCave(21,1)", given="InCave(20,1)") == F(2, 3)


def test_a_question_about_a_far_cell_changes_no_chance():
    r = visited("1,1 7,1:breeze", rules="uci")
    r.tell("Pit(8,1) | ~InCave(7,1)")
    r.observe((7, 1), breeze=True)
    other = visited("1,1 7,1:breeze", rules="uci")
    other.observe_bump((7, 1), "south")
    for reasoner in r, other, visited("1,1 7,2 6,1 7,1:breeze", rules="uci"):
        before = beliefs(reasoner, [(7, 2), (3, 3)])
        reasoner.ask("Pit(15,2)")
        assert beliefs(reasoner, [(7, 2), (3, 3)]) == before


def corridor(**keys):
    r = visited("1,1", rules="uci", arrows=None, **keys)
    r.observe_bump((1, 1), "north")
    return r


def test_any_number_of_wumpuses_can_die_in_a_cave_of_hidden_size():
    r = corridor(wumpus_count=None)
    for _ in range(9):
        r.observe_shot((1, 1), "east", scream=True)
    assert r.ask("InCave(10,1)") is Verdict.TRUE


def test_the_wumpus_may_be_beyond_the_arrows_range():
    r = corridor(arrow_range=15)
    r.observe_shot((1, 1), "east")
    assert r.ask("InCave(17,1)") is Verdict.TRUE


def test_the_wumpus_may_be_beyond_the_barred_cells():
    r = corridor(no_wumpus_in=[(x, 1) for x in range(2, 14)])
    assert r.ask("InCave(14,1)") is Verdict.TRUE


def test_told_sentences_may_need_more_cells_than_the_prior_has():
    r = corridor()
    for kind in ("Pit(c)", "~Pit(c) & Breeze(c)", "~Pit(c) & ~Breeze(c)"):
        r.tell(f"at least 5 c: {kind}")
    assert r.ask("InCave(15,1)") is Verdict.TRUE


def test_the_number_of_pits_tells_the_side_and_the_side_the_number():
    keys = {"square": True, "sides_are_rule": True, "sides": [4, 6]}
    r = visited("1,1", rules="uci", pit_count_by_side={4: 1, 6: 3}, **keys)
    assert r.ask("exactly 2 c: Pit(c)") is Verdict.FALSE
    with r.assuming("Pit(3,3) & Pit(4,4)"):
        proof = r.explain("InCave(6,6)")
        assert "there is exactly one pit in a 4x4 cave" in str(proof)
        check(proof)
        with pytest.raises(Contradiction):
            r.observe_bump((4, 1), "east")
    r.observe_bump((4, 1), "east")
    assert r.ask("exactly 1 c: Pit(c)") is Verdict.TRUE


def test_a_predicate_of_ones_own_changes_no_other_chance():
    rules = load_rules("uci", pit_prior="2/11")
    plain, own = Reasoner(rules=rules), Reasoner(rules=rules)
    plain.probability("Pit(2,2)", given="InCave(6,6)")  # weighs some sizes first, and not others
    own.predicate("Bat", "Cell", prior="1/3")
    for r in own, copy.deepcopy(own), plain:
        assert r.probability("InCave(5,1)") == F(3, 4)
    assert copy.deepcopy(own).probability("Bat(2,2) & Pit(2,2)") == F(2, 33)
