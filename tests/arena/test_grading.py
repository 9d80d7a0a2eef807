"""Small agents that commit each kind of blunder, and sound ones that commit none."""

import json
import random
from fractions import Fraction
from itertools import chain, repeat

import pytest

from wumpus_reasoner import (
    Action,
    Limits,
    World,
    WumpusError,
    check_proof,
    generate_world,
    load_rules,
    play,
)
from wumpus_reasoner.arena.grading.findings import Kind
from wumpus_reasoner.arena.grading.review import grade
from wumpus_reasoner.rules import moves
from wumpus_reasoner.worlds.simulator import Outcome
from wumpus_reasoner.worlds.world import textbook_cave

LETTERS = {
    "F": Action.FORWARD,
    "L": Action.TURN_LEFT,
    "R": Action.TURN_RIGHT,
    "G": Action.GRAB,
    "S": Action.SHOOT,
    "C": Action.CLIMB,
}
BOOK = textbook_cave()
NEAR_GOLD = World(4, 4, pits=[(2, 2)], wumpuses=[(4, 4)], gold=[(2, 1)])
BREEZY = World(4, 4, pits=[(2, 1)], wumpuses=[(4, 4)], gold=[(3, 3)])
SMELLY = World(4, 4, wumpuses=[(2, 1)], gold=[(3, 3)])


def scripted(letters):
    class Scripted:
        """Plays its letters, and then spins."""

        def __init__(self, **told):
            self.actions = chain(map(LETTERS.get, letters), repeat(Action.TURN_LEFT))

        def act(self, percept):
            return next(self.actions)

    return Scripted


def review_of(letters, world, rules="aima", **options):
    return grade(world, rules, play(world, rules, agent=scripted(letters)).actions, **options)


@pytest.mark.parametrize(
    ("letters", "world", "kind", "step", "proof"),
    [
        ("FLLFRFF", BOOK, Kind.PROVABLE_HAZARD, 7, "There is a wumpus at (1,3)."),
        ("FF", BOOK, Kind.NEEDLESS_GAMBLE, 2, "(1,2) is safe."),
        ("C", BOOK, Kind.LEFT_EARLY, 1, "(2,1) is safe."),
        ("FLLFC", NEAR_GOLD, Kind.IGNORED_GOLD, 4, "There is gold at (2,1)."),
        ("FLLSLLGLLFC", NEAR_GOLD, Kind.WASTED_ARROW, 4, "There is no wumpus at (1,1)."),
        ("SFGLLFC", NEAR_GOLD, Kind.WASTED_ARROW, 1, "(2,1) is safe."),
    ],
)
def test_a_blunder_carries_a_proof_that_checks(letters, world, kind, step, proof):
    [finding] = review_of(letters, world).findings
    assert (finding.kind, finding.step, finding.proofs[0].headline) == (kind, step, proof)
    check_proof(json.loads(json.dumps(finding.to_json()))["proofs"][0])
    [bare] = review_of(letters, world, proofs=False).findings
    assert (bare.kind, bare.reason, bare.proofs) == (kind, finding.reason, ())


@pytest.mark.parametrize(
    ("letters", "world", "kind", "chance", "better"),
    [
        ("F", BREEZY, Kind.BAD_GAMBLE, Fraction(5, 9), "leave"),
        ("FGLF", NEAR_GOLD, Kind.BAD_GAMBLE, Fraction(5, 9), "leave"),
        ("FGSLLFC", NEAR_GOLD, Kind.WASTED_ARROW, Fraction(1, 11), "leave"),
        ("C", SMELLY, Kind.LEFT_EARLY, None, "shoot"),
        ("F", SMELLY, Kind.BAD_GAMBLE, Fraction(1, 2), "shoot"),
    ],
)
def test_a_poor_choice_carries_the_values(letters, world, kind, chance, better):
    [finding] = review_of(letters, world).findings
    taken, best = finding.options[:2]
    assert (finding.kind, finding.chance, best.kind) == (kind, chance, better)
    assert taken.value < best.value
    assert ("an estimated" in finding.reason) == ("estimate" in (taken.basis, best.basis))


def test_a_gamble_is_judged_by_its_odds_and_not_its_result():
    lucky = World(4, 4, pits=[(1, 2)], wumpuses=[(4, 4)], gold=[(2, 1)])
    assert review_of("FGLLFC", lucky).findings == review_of("F", BREEZY).findings

    cheap_death = load_rules("aima", death_score=-10)
    assert review_of("FGLLFC", lucky, cheap_death).findings == ()
    review = review_of("F", BREEZY, cheap_death)
    assert [finding.kind for finding in review.findings] == [Kind.UNLUCKY]
    assert review.blunders == ()


def test_gold_that_never_leaves_the_cave():
    [finding] = review_of("FG", NEAR_GOLD).findings
    assert (finding.kind, finding.step, finding.options[0].value) == (Kind.OUT_OF_TIME, 3, 996)


def test_gold_may_be_fetched_later():
    assert review_of("FLLFLLFGLLFC", NEAR_GOLD).findings == ()


def test_an_unfinished_game_is_graded_so_far_and_an_overlong_one_is_refused():
    assert grade(BOOK, None, [Action.FORWARD]).findings == ()
    with pytest.raises(WumpusError, match="the game is over"):
        grade(BOOK, None, [Action.CLIMB, Action.CLIMB])


def test_a_move_past_the_work_limit_is_not_called_sound():
    [finding] = review_of("F", BREEZY, limits=Limits(work=1)).findings
    assert finding.kind is Kind.NOT_JUDGED


@pytest.mark.parametrize("rules", ["aima", "uci"])
def test_the_built_in_agent_makes_no_blunder(rules):
    for seed in range(4):
        world = generate_world(rules, seed=seed)
        assert grade(world, rules, play(world, rules).actions).blunders == ()


@pytest.mark.parametrize("name", ["aima", "wsu", "becker", "hcmus"])
def test_findings_agree_with_the_hidden_cave(name):
    rules = load_rules(name, max_actions=25)
    for seed in range(4):
        world, dice = generate_world(rules, seed=seed, size=(4, 4)), random.Random(seed)

        class Drunkard:
            def act(self, percept, dice=dice):
                return dice.choice(moves.actions_in(rules))

        game = play(world, rules, agent=lambda **told: Drunkard())
        findings = grade(world, rules, game.actions, proofs=False).findings
        died = game.outcome in (Outcome.FELL, Outcome.EATEN)
        assert not died or findings[-1].step == len(game.actions)
        for finding in findings:
            if finding.kind in (Kind.PROVABLE_HAZARD, Kind.UNLUCKY):
                assert (died, finding.step) == (True, len(game.actions))
