from pathlib import Path

import pytest
from command_line import wumpus

TRAIN = "lab train logistic-belief --effort 0.05 --games 2"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_trained_model_is_an_ordinary_agent():
    result = wumpus(TRAIN)
    assert result.code == 0
    for words in ("model-labelled moves in 5 held-out games", "TURN_LEFT", "2 unseen games"):
        assert words in result.out
    assert "<svg" in Path("logistic-belief.svg").read_text()
    for command in ("run --agent", "tournament --count 2 --workers 1 --agent", "grade"):
        assert wumpus(f"{command} logistic-belief.json --set max_actions=9").code == 0
    refused = wumpus("run --agent logistic-belief.json --rules becker")
    assert (refused.code, "have no FORWARD" in refused.err) == (2, True)


@pytest.mark.parametrize("name", ["logistic-belief.json", "logistic-belief.svg"])
def test_nothing_is_overwritten_without_force(name):
    Path(name).write_text("mine")
    assert "give --force" in wumpus(TRAIN).err
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]


def test_force_overwrites():
    Path("q.json").write_text("mine")
    assert wumpus("lab train q-learning --game snake --effort 0.01 -o q.json --force").code == 0
    assert "wumpus-model" in Path("q.json").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("genetik", "did you mean 'genetic'?"),
        ("genetic --game chess", "unknown game 'chess'"),
        ("svm-becker --game snake", "choose genetic, q-learning or q-curious"),
        ("genetic --game snake --rules aima", "--rules is for the wumpus game"),
        ("genetic --rules yob", "only on grids"),
        ("genetic --seed -1", "the seed must be at least 0"),
        ("genetic --out model.pkl", "must name a .json file"),
        (f"genetic --out {Path(__file__).as_posix()}/model.json", "not a folder"),
    ],
)
def test_bad_input_leaves_nothing_behind(words, message):
    result = wumpus(f"lab train {words}")
    assert (result.code, message in result.err, list(Path().iterdir())) == (2, True, [])
