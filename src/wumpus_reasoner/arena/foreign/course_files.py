"""Recognise an agent written for a course, without running it."""

import ast
import sys
import warnings
from pathlib import Path

from wumpus_reasoner.arena.foreign.protocol import ForeignAgent
from wumpus_reasoner.errors import FileError, printable, using_file
from wumpus_reasoner.limits import DEFAULT_LIMITS

HOST = Path(__file__).with_name("host.py")


def course_agent(path: str, seconds: float) -> ForeignAgent:
    names = _names_defined(path)
    if "MyAI" in names:
        course = "uci"
    elif "Agent" in names and ("Process" in names or "getAction" not in names):
        course = "wsu"
    else:
        cause = (
            "this has neither UCI's class MyAI nor WSU's class Agent with Process; "
            "for a program that speaks JSON lines, write 'cmd:python FILE'"
        )
        raise FileError(path, None, cause)
    file = Path(path).absolute()
    # -B leaves no cache in the student's folder, and -P keeps the host's own off the import path.
    command = [sys.executable, "-B", "-P", str(HOST), course, str(file)]
    # The order of a set of strings would otherwise differ from run to run.
    return ForeignAgent(command, seconds, str(file.parent), {"PYTHONHASHSEED": "0"}, course)


def _names_defined(path: str) -> set[str]:
    """It is parsed as bytes, since a Python file may declare its own encoding."""
    try:
        with using_file(path), open(path, "rb") as file:
            source = file.read(DEFAULT_LIMITS.file_bytes + 1)
        if len(source) > DEFAULT_LIMITS.file_bytes:
            raise FileError(path, None, f"this is over {DEFAULT_LIMITS.file_bytes:,} bytes")
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"this is not Python 3: {printable(getattr(error, 'msg', str(error)))}"
        raise FileError(path, getattr(error, "lineno", None) or None, cause) from None
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name=name, asname=alias):
                names.add(alias or name)
    return names
