from pathlib import Path

import pytest
from command_line import wumpus

from wumpus_reasoner import Action, WumpusError
from wumpus_reasoner.agent.roster import AGENTS

EASY = "size 4\nwumpus 4 4\ngold 2 1\n"
DEADLY = "size 4\nwumpus 4 4\ngold 3 3\npit 2 1\n"


class Lemming:
    def __init__(self, **told):
        pass

    def act(self, percept):
        return Action.FORWARD


@pytest.fixture(autouse=True)
def _empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_with_no_files_it_wins_the_textbook_cave():
    code, out, err = wumpus("run")
    assert (code, err) == (0, "")
    for part in ("textbook's cave: 4x4, aima rules", "| safe |", "100%", "Won, score 9"):
        assert part in out


def test_explain_gives_each_step_and_a_map_at_each_decision():
    [game] = wumpus("run --explain --json").json()
    out = wumpus("run --explain").out
    assert [step["action"] for step in game["steps"]] == game["actions"]
    assert all(step["text"] in out for step in game["steps"])
    assert out.count("A agent") == sum(step["decided"] for step in game["steps"]) + 1
    assert "steps" not in wumpus("run --json").json()[0]


@pytest.mark.parametrize("seed", range(4))
def test_watching_does_not_change_the_game(seed):
    line = f"run --seed {seed} --size 5"
    watched = wumpus(f"{line} --explain").out.splitlines()[-1]
    [quiet] = wumpus(f"{line} --json").json()
    assert f"score {quiet['score']}, {len(quiet['actions'])} action" in watched


def test_a_seed_or_a_size_generates_a_cave():
    assert wumpus("run --seed 3 --json").json()[0]["world"] == "seed 3"
    assert wumpus("run --seed 3") == wumpus("run --seed 3")
    assert "seed 0: 3x2" in wumpus("run --size 3x2").out


def test_a_wide_cave_is_cropped_to_the_terminal():
    code, out, _ = wumpus("run --size 40x2 --set pit_prior=0 --set wumpus_count=0")
    assert code == 0
    assert "Cropped to" in out
    assert max(map(len, out.splitlines())) <= 80


def test_a_bad_file_is_reported_and_the_rest_run_in_order():
    Path("folder").mkdir()
    for name in ("z.txt", "folder/a.txt"):
        Path(name).write_text(EASY)
    Path("bad.txt").write_text("size 4\nwumpus 4 4\ngold 2 x\n")
    result = wumpus("run z.txt bad.txt missing.txt folder --json")
    assert result.code == 2
    assert [game["world"] for game in result.json()] == ["z.txt", str(Path("folder/a.txt"))]
    for part in ("bad.txt, line 3", "missing.txt: no such file", "2 games", "Not played: 2"):
        assert part in result.err


def test_many_files_get_a_line_each_and_a_summary(monkeypatch):
    monkeypatch.setitem(AGENTS, "lemming", Lemming)
    Path("a.txt").write_text(DEADLY)
    code, out, err = wumpus("run a.txt a.txt --agent lemming")
    assert (code, err) == (0, "")
    assert out.splitlines() == [
        *["a.txt: fell into a pit, score -1001, 1 action (wsu rules)"] * 2,
        "",
        "2 games: 2 fell (100%)",
        "Mean score: -1001.00",
    ]


def test_an_agent_with_no_reasons_can_still_be_followed(monkeypatch):
    monkeypatch.setitem(AGENTS, "lemming", Lemming)
    code, out, _ = wumpus("run --agent lemming --explain")
    assert code == 0
    assert "Step 2: FORWARD" in out
    assert "What the agent knew" not in out


def test_settings_change_the_suggested_rules_and_named_rules_win():
    Path("a.txt").write_text(EASY)
    [plain] = wumpus("run a.txt --json").json()
    [richer] = wumpus("run a.txt --set gold_score=2000 --json").json()
    assert (richer["rules"], richer["score"]) == ("wsu", plain["score"] + 1000)
    assert wumpus("run a.txt --rules aima --json").json()[0]["rules"] == "aima"


def test_a_world_that_breaks_its_rules_warns_on_standard_error():
    Path("a.txt").write_text(EASY + "wumpus 3 4\n")
    result = wumpus("run a.txt --json")
    assert (result.code, len(result.json())) == (0, 1)
    assert result.err.startswith("warning: a.txt: ")


def test_loosened_rules_are_announced_before_the_first_step(monkeypatch):
    class Quitter(Lemming):
        def act(self, percept):
            raise WumpusError("no step")

    monkeypatch.setitem(AGENTS, "quitter", Quitter)
    Path("a.txt").write_text("NEW 4\nW 4 4\nG 2 1\nP 3 3\nEND\n")
    result = wumpus("run a.txt --agent quitter")
    assert "4x4, bth rules" in result.out
    assert "call for 3 pits, but this world has 1" in result.err


@pytest.mark.parametrize("options", ["--start 3,1", "--set start=3,1", "--rules moved.toml"])
def test_an_unmarked_start_can_be_chosen(options):
    Path("moved.toml").write_text('extends = "dash"\nstart = [3, 1]\n')
    Path("a.txt").write_text("---\nP-G\n")
    assert "--start X,Y" in wumpus("run a.txt").err
    [game] = wumpus(f"run a.txt {options} --json").json()
    assert game["actions"][0] == "GRAB"


def test_rules_that_start_on_a_hazard_give_way():
    Path("a.txt").write_text(EASY)
    result = wumpus("run a.txt --set start=4,4")
    assert result.code == 0
    assert "this world starts at (1,1)" in result.err


def test_a_named_format_wins():
    Path("a.txt").write_text("A\n")
    for format in ("dash", "hcmus", "arizona"):
        assert wumpus(f"run a.txt --format {format} --json").json()[0]["rules"] == format


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--agent nobody", "unknown agent"),
        ("--seed x", "--seed"),
        ("--size 1x1", "too few"),
        ("--size 30 --limit cells=100", "--limit cells=N"),
        ("--start 2,2", "--start is for files"),
        ("a.txt --start 9,9", "outside the 4x4 cave"),
        ("a.txt --size 5", "a file gives its own size"),
        ("a.txt a.txt --set pit_pror=0.1", "did you mean 'pit_prior'"),
        ("a.txt a.txt --format wus", "unknown format"),
        ("a.txt --limit file_bytes=5", "--limit file_bytes=N"),
    ],
)
def test_bad_input_is_reported_once_and_exits_2(options, cause):
    Path("a.txt").write_text(EASY)
    code, out, err = wumpus(f"run {options}")
    assert (code, out) == (2, "")
    assert err.count(cause) == 1
