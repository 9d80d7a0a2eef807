from pathlib import Path

import pytest
from command_line import wumpus

APART = "'forall c: Pit(c) => ~Wumpus(c)'"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("'forall c, d: Adjacent(c, d) & ~Breeze(c) => ~Pit(d)'", "proved"),
        (APART, "refuted"),
        (f"{APART} --set overlap=false", "proved"),
        ("'~Pit(1,2)' --tell '~Breeze(1,1)'", "proved"),
        ("'forall c: InCave(c.y, c.x)' --rules wsu", "proved"),
        ("'at most 900 c: Stench(c)' --seconds 0.1", "undecided"),
    ],
)
def test_every_outcome_exits_0(line, status):
    text, data = wumpus(f"prove {line}"), wumpus(f"prove {line} --json")
    assert (text.code, data.code, data.json()[0]["status"]) == (0, 0, status)
    assert f"\n{status.title()}" in text.out
    assert ("+------+" in text.out) == (status == "refuted")


def test_a_refutation_names_a_cell_where_the_claim_fails():
    [theorem] = wumpus("prove 'forall c: Breeze(c) => Pit(c.x + 1, c.y)' --json").json()
    cave = theorem["counter_example"]
    x, y = cave["fails_at"]["c"]
    assert [x + 1, y] not in cave["pits"]
    assert any(abs(x - a) + abs(y - b) == 1 for a, b in cave["pits"])


def test_more_time_is_advised_only_if_the_time_ran_out():
    line = "prove 'at most 900 c: Stench(c)' --seconds"
    assert "A larger --seconds may" in wumpus(f"{line} 0.000001").out
    assert "More time would not" in wumpus(f"{line} 1000").out


def test_axioms_may_declare_predicates():
    Path("bats.kb").write_text(
        "predicate Bat(Cell) prior 0.1\npredicate Night prior 1\n"
        "roost: forall c: Bat(c) & Night => Pit(c)\n"
    )
    proved = wumpus("prove --axioms bats.kb 'forall c: Safe(c) => ~Bat(c)'").out
    assert "Assuming: roost" in proved
    assert "bats.kb, line 3" in proved
    assert "Proved" in proved
    [theorem] = wumpus("prove --axioms bats.kb '~Bat(2,1)' --json").json()
    assert "Bat(2,1)" in theorem["counter_example"]["also_true"]
    assert [2, 1] in theorem["counter_example"]["pits"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("'Pitt(1,1)'", "did you mean 'Pit'"),
        ("'Pit(c)'", "unbound variable"),
        ("true or false", "single quotes"),
        ("true --seconds 0", "more than 0"),
        ("true --seconds nan", "more than 0"),
        ("true --tell 'Pit(1,'", "--tell 'Pit(1,'"),
        ("false --tell 'Pit(1,1)'", "no cave fits these assumptions"),
        ("house.kb", "use --axioms"),
        ("true --axioms hose.kb", "did you mean 'house.kb'"),
        ("true --axioms house.kb", "house.kb, line 2: a claim about every cave"),
    ],
)
def test_bad_input_exits_2_with_its_cause(line, cause):
    Path("house.kb").write_text("\ndomain Room: hall\n")
    code, out, err = wumpus(f"prove {line}")
    assert (code, out) == (2, "")
    assert cause in err
