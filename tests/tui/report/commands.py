"""Runs a command in this process, as a shell would show it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from tui.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        return " ".join(self.out.split())


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main(list(map(str, arguments)))
    return Ran(ending.value.code or 0, out.getvalue(), err.getvalue())


def data(*arguments):
    ran = run(*arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)
