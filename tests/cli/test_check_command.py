import io
import json
from pathlib import Path

import pytest
from command_line import wumpus


@pytest.fixture
def answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return wumpus("ask --saw 1,1 --saw 2,1:stench --saw 1,2:breeze 'Safe(2,2)' --json").json()[0]


def checked(text):
    Path("saved.json").write_text(text)
    return wumpus("check saved.json")


def test_an_answer_or_its_proof_alone_is_valid(answer):
    for text in (json.dumps(answer), json.dumps(answer["explanation"], indent=2)):
        assert checked(text) == (0, "saved.json: 1 proof, valid\n", "")


def test_a_games_proofs_are_read_from_standard_input(monkeypatch):
    game = wumpus("run --explain --json")
    proofs = sum(len(step["news"]) for step in game.json()[0]["steps"])
    monkeypatch.setattr("sys.stdin", io.StringIO(game.out * 2))
    assert wumpus("check -") == (0, f"standard input: {2 * proofs} proofs, all valid\n", "")


@pytest.mark.parametrize(
    "damage",
    [
        lambda answer: answer["explanation"]["premises"].pop(),
        lambda answer: answer["explanation"]["steps"][0]["uses"].pop(),
        lambda answer: answer["explanation"].pop("premises"),
        lambda answer: answer["explanation"].update(verdict="false"),
        lambda answer: answer["explanation"].update(kind="poof"),
        lambda answer: answer.update(verdict="false"),
    ],
)
def test_a_damaged_proof_exits_1_with_its_line(answer, damage):
    sound = json.dumps(answer)
    damage(answer)
    code, out, _ = checked(f"{sound}\n{json.dumps(answer)}\n")
    assert code == 1
    assert "saved.json, line 2: invalid proof" in out
    assert "2 proofs, 1 invalid" in out


@pytest.mark.usefixtures("answer")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no proof in it"),
        ('{"score": 3}', "no proof in it"),
        ("{}\nVerdict: true", "line 2: this is not JSON"),
        ("[" * 100_000, "too deep"),
        ('{"kind": "proof", "version": 2}', "version '2'"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_exits_2(text, cause):
    code, out, err = checked(text)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_missing_file_does_not_stop_the_rest(answer):
    Path("saved.json").write_text(json.dumps(answer))
    code, out, err = wumpus("check missing.json saved.json")
    assert (code, out) == (2, "saved.json: 1 proof, valid\n")
    assert "missing.json: no such file" in err
