"""Run `wumpus` in this process, as if in a pipe 80 columns wide."""

import io
import json
import os
import shlex
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from wumpus_reasoner.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


def wumpus(line):
    out, err = io.StringIO(), io.StringIO()
    with patch.dict(os.environ, COLUMNS="80"), redirect_stdout(out), redirect_stderr(err):
        code = main(shlex.split(line))
    return Result(code, out.getvalue(), err.getvalue())
