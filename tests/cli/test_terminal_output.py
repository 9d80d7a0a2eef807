import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import wumpus

import wumpus_reasoner
from wumpus_reasoner.cli import main

EASY = "size 4\nwumpus 4 4\ngold 2 1\n"
ESCAPE = "\x1b"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _ordinary_terminal(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)


def on_terminal(monkeypatch, stream, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, screen := Terminal())
        main(arguments)
    return screen.getvalue()


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    assert ESCAPE not in wumpus("run").out
    assert f"{ESCAPE}[32m safe " in on_terminal(monkeypatch, "stdout", "run")
    monkeypatch.setenv("NO_COLOR", "1")
    assert ESCAPE not in on_terminal(monkeypatch, "stdout", "run")


def test_reasons_are_folded_to_a_terminals_width(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = on_terminal(monkeypatch, "stdout", "run", "--explain")
    assert max(map(len, screen.splitlines())) <= 80


def test_the_progress_bar_stays_off_standard_output(monkeypatch, capsys):
    Path("a.txt").write_text(EASY)
    assert "Playing" in on_terminal(monkeypatch, "stderr", "run", "a.txt", "a.txt", "--json")
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == ["{", "{"]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_file_name_is_neither_markup_nor_an_escape(monkeypatch, stream):
    name = f"[bold]{ESCAPE}[5m\nx"
    Path(name).write_text(EASY)
    screen = on_terminal(monkeypatch, stream, "run", name, name + "-missing")
    assert r"[bold]\x1b[5m\nx" in screen
    assert f"{ESCAPE}[5m" not in screen


def test_an_ascii_stream_gets_escapes_for_other_letters(monkeypatch):
    Path("höhle.txt").write_text(EASY)
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["run", "höhle.txt"]) == 0
    assert rb"Playing h\xf6hle.txt" in stream.buffer.getvalue()


@pytest.mark.parametrize("line", ["run --explain", "--help"])
def test_a_closed_pipe_ends_the_process_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "wumpus_reasoner", *line.split()]
    finished = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (0, b"")


def test_the_version_and_help():
    assert wumpus("--version").out == f"wumpus-reasoner {wumpus_reasoner.__version__}\n"
    assert "--explain" in wumpus("run --help").out


@pytest.mark.parametrize(
    "command",
    ["run", "ask", "play", "rules", "convert", "tournament", "grade", "check", "lab train"],
)
def test_help_names_arguments_without_python_types(command):
    out = wumpus(f"{command} --help").out
    assert "Arguments:" in out
    assert "str>" not in out.replace("]", "")


def test_starting_up_loads_no_engine():
    script = "import sys, wumpus_reasoner.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"lark", "networkx", "numpy", "pysat", "rich", "sympy", "z3"} & set(loaded)


def test_every_public_name_loads_and_no_other_does():
    names = wumpus_reasoner.__all__
    assert [getattr(wumpus_reasoner, name).__name__ for name in names] == names
    assert not hasattr(wumpus_reasoner, "Nonsense")
