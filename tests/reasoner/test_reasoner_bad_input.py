"""Bad input gets a short `WumpusError` that names the cause."""

from contextlib import contextmanager

import numpy as np
import pytest
from positions import visited

from wumpus_reasoner import Reasoner, WumpusError, load_rules

HUGE = 10**5000


@contextmanager
def refused(cause):
    with pytest.raises(WumpusError, match=cause) as refusal:
        yield
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize("rules", ["aima", "uci"])
@pytest.mark.parametrize(
    "cell",
    [(0, 1), (1, -1), (10**9, 1), (1, HUGE), (-HUGE, 1), (1.5, 1), "1,1", "11", None, 7, (1, 2, 3)],
    ids=range(11),
)
def test_bad_cells(rules, cell):
    r = visited("1,1", rules)
    before = r.risk((2, 2)), r.size
    calls = [r.observe, r.observe_grab, r.is_safe, r.risk, r.pit_probability, r.gold_probability]
    calls += [lambda c: r.observe_bump(c, "east"), lambda c: r.observe_shot(c, "east")]
    for call in calls:
        with refused("cave|pair"):
            call(cell)
    assert (r.risk((2, 2)), r.size) == before


@pytest.mark.parametrize("rules", ["aima", "uci"])
@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Pitt(2,2)", "did you mean 'Pit'"),
        ("Scream(0)", "unknown predicate"),
        ("Pit(2)", "wrong number of arguments"),
        ("Pit(1,2,3)", "wrong number of arguments"),
        ("Pit", "wrong number of arguments"),
        ("Pit(c)", "unbound variable"),
        ("Pit(0,2)", r"\(0,2\) is not"),
        ("Pit(999999999,2)", "cave"),
        ("Pit(2,2) &", "column"),
        ("forall a, b, c, d, e, f: Pit(a) | Pit(b) | Pit(c) | Pit(d) | Pit(e) | Pit(f)", "limit"),
        (7, "a sentence is text"),
    ],
)
def test_bad_sentences(rules, sentence, cause):
    r = visited("1,1", rules)
    for call in (r.tell, r.ask, r.probability, r.explain, r.explain_probability, r.formula):
        with refused(cause):
            call(sentence)
    with refused(cause):
        r.probability("Pit(2,2)", given=sentence)
    assert r.is_safe((1, 2))


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ((1, 1), {}, "no 1x1 cave fits"),
        ((4,), {}, "both a width and a height"),
        (((4, 4),), {}, "both a width and a height"),
        ((0, 4), {}, "width must be at least 1"),
        ((4, 2.5), {}, "height must be a whole number"),
        ((10**6, 10**6), {}, "'cells' limit"),
        ((HUGE, 4), {}, "width"),
        ((4, 4), {"start": (5, 1)}, r"\(5,1\) is not in the 4x4 cave"),
        ((4, 4), {"start": "here"}, "a cell is a pair"),
        ((), {"rules": "uci", "start": (10**6, 1)}, "'cells' limit"),
        ((4, 4), {"rules": "aimaa"}, "did you mean 'aima'"),
        ((4, 4), {"limits": 100}, "must be a Limits"),
    ],
    ids=range(12),
)
def test_bad_caves(arguments, keywords, cause):
    with refused(cause):
        Reasoner(*arguments, **keywords)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"pit_count": 20}, "exactly 20 pits"),
        ({"pit_count": 16}, "the start, where the rules allow no pit"),
        ({"pit_count": 10**9}, "1,000,000,000 pits"),
        ({"pit_count": 10**9, "size_known": False}, "'cells' limit"),
        ({"pit_count": 14, "wumpus_count": 2, "overlap": False}, "both a pit and a wumpus"),
        ({"size": "1x4", "no_gold_in": "left"}, "no gold in the left column"),
        ({"size_known": False, "sides": [4096]}, "'cells' limit"),
    ],
)
def test_impossible_rules(keys, cause):
    with refused(cause):
        Reasoner(rules=load_rules(**keys))


def test_too_many_things_for_their_cells_are_refused_by_counting():
    # SAT alone would never finish this argument, as with pigeons and holes.
    with pytest.raises(WumpusError) as refusal:
        Reasoner(rules=load_rules(size=8, pit_count=40, wumpus_count=30, overlap=False))
    assert str(refusal.value).splitlines()[1:] == [
        "- rule: there are exactly 30 wumpuses",
        "- rule: there are exactly 40 pits",
        "- rule: no cell holds both a pit and a wumpus",
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda r: r.observe((2, 1), breeze="no"), "breeze must be True or False"),
        (lambda r: r.observe((2, 1), stench=None), "stench must be True or False"),
        (lambda r: r.observe((2, 1), in_pit=True), "nobody survives a pit"),
        (lambda r: r.observe_shot((1, 1), "east", scream=[]), "scream must be True or False"),
        (lambda r: r.observe_shot((1, 1), "up"), "a heading is"),
        (lambda r: r.observe_bump((1, 1), "east"), r"though \(2,1\) is in the 4x4 cave"),
        (lambda r: r.find("Pit(2,2)"), "no free variable"),
    ],
)
def test_bad_events(call, cause):
    with refused(cause):
        call(visited("1,1"))


def test_a_shot_with_no_arrow_is_not_taken_for_a_miss():
    r = visited("1,1")
    r.observe_shot((1, 1), "east")
    with refused("no arrow left"):
        r.observe_shot((1, 1), "north")
    assert r.wumpus_probability((1, 4)) > 0


def test_numpy_values_and_lists_are_good_input():
    r = Reasoner(np.int64(4), 4)
    r.observe(np.array([1, 1]), breeze=np.True_, stench=0)
    assert r.risk([2, 1]) == visited("1,1:breeze").risk((2, 1))
