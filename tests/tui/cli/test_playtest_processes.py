"""`simulate` as real processes: on several cores, interrupted, and on a Dask cluster on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.interpreter.playtest.support import RACE, until
from tests.tui.cli.processes import RULESDSL
from tests.tui.report.commands import data, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses process groups")

# It marks a file at each move, so that a test can tell when each worker is part-way through.
TELLTALE = """
import os, pathlib

class Bot:
    def choose(self, state):
        folder = pathlib.Path(__file__).parent
        with (folder / f"{os.getpid()}.moves").open("a") as file:
            file.write(".")
        return state.legal_moves()[0]
"""


@pytest.fixture
def start(tmp_path):
    """Starts a process in a group of its own, as a shell does, and ends the group with the test."""
    (tmp_path / "telltale.py").write_text(TELLTALE)

    def end(process):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)

    def start(*command, output=subprocess.PIPE):
        settings = {
            "cwd": tmp_path,
            "text": True,
            "start_new_session": True,
            "stdout": output,
            "stderr": output,
        }
        process = stack.enter_context(subprocess.Popen(list(map(str, command)), **settings))
        stack.callback(end, process)
        return process

    with ExitStack() as stack:
        yield start


def busy_workers(folder):
    return [int(file.stem) for file in folder.glob("*.moves") if file.stat().st_size > 50]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.slow
def test_results_are_the_same_for_any_jobs(tmp_path):
    outputs = set()
    for jobs in (1, 3):
        files = tmp_path / f"{jobs}.csv", tmp_path / f"{jobs}.html"
        flags = "--games", 6000, "--seed", 5, "--json", "--csv", files[0], "--html", files[1]
        ran = run("simulate", "four-kingdoms", "--jobs", jobs, *flags)
        assert json.loads(ran.out)["games"] == 6000
        outputs.add((ran.out, *(file.read_bytes() for file in files)))
    assert len(outputs) == 1


@pytest.mark.slow
def test_thinking_bots_play_the_same_in_any_process(tmp_path, start):
    flags = "simulate", "kuhn-poker", "--games", 30, "--seed", 5, "--json", "--bots"
    # A user's bot in the lineup keeps all the games out of the first process.
    lineup = "mcts:20,easy,telltale:Bot"
    outputs = [
        start(*RULESDSL, *flags, lineup, "--jobs", jobs).communicate(timeout=200)[0] for jobs in (1, 3)
    ]
    assert json.loads(outputs[0]) == json.loads(outputs[1])


@pytest.mark.slow
def test_ctrl_c_reports_what_has_finished_and_leaves_no_process(tmp_path, start):
    flags = "simulate", RACE, "--seed", 2, "--json", "--bots", "telltale:Bot", "--csv", "rows.csv"
    process = start(*RULESDSL, *flags, "--games", 10**8, "--jobs", 2)
    until(lambda: len(busy_workers(tmp_path)) == 2)
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=120)
    report = json.loads(out)
    assert (process.returncode, report["interrupted"], "Traceback" in err) == (130, True, False)
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == report["games"] + 1 > 1
    until(lambda: all(map(is_gone, children)))
    shorter, _ = start(*RULESDSL, *flags, "--games", report["games"], "--jobs", 1).communicate(timeout=120)
    assert json.loads(shorter) == report | {"interrupted": False}


def test_workers_do_not_outlive_a_run_that_is_killed(tmp_path, start):
    process = start(*RULESDSL, "simulate", RACE, "--bots", "telltale:Bot", "--games", 10**8, "--jobs", 1)
    until(lambda: busy_workers(tmp_path))
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    assert children
    until(lambda: all(map(is_gone, children)))


@pytest.mark.slow
def test_a_dask_cluster_gives_the_local_result_though_a_worker_is_killed(tmp_path, start):
    distributed = pytest.importorskip("distributed")
    dask, card, quiet = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json", subprocess.DEVNULL
    on_loopback = "--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", card
    http = "--dashboard-address", "127.0.0.1:0"
    scheduler = start(*dask, "scheduler", "--port", 0, *on_loopback, *http, output=quiet)
    elsewhere = "env", f"RULESDSL_HOME={tmp_path / 'worker'}"
    for _ in range(2):
        start(*elsewhere, *dask, "worker", "--nthreads", 1, "--no-nanny", *on_loopback, *http, output=quiet)
    until(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]
    with distributed.Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)

    rules = tmp_path / "only-here.yaml"
    rules.write_text(RACE.read_text())
    flags = "simulate", rules, "--bots", "telltale:Bot,random", "--games", 3000, "--seed", 9, "--json"
    local, _ = start(*RULESDSL, *flags, "--jobs", 1, "--csv", "local.csv").communicate(timeout=200)
    for file in tmp_path.glob("*.moves"):
        file.unlink()
    process = start(*RULESDSL, *flags, "--scheduler", address, "--csv", "cluster.csv")
    victim = until(lambda: busy_workers(tmp_path))[0]
    os.kill(victim, signal.SIGKILL)
    moves_by_then = sum(file.stat().st_size for file in tmp_path.glob("*.moves"))
    rules.unlink()
    out, err = process.communicate(timeout=200)
    assert (process.returncode, "Traceback" in err) == (0, False), err
    assert moves_by_then < 3000
    assert json.loads(out) == json.loads(local)
    assert (tmp_path / "cluster.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()

    for bots in ("random", "trained,easy"):
        games = "simulate", "tic-tac-toe", "--bots", bots, "--games", 500, "--seed", 1, "--json"
        out, _ = start(*RULESDSL, *games, "--scheduler", address).communicate(timeout=200)
        assert json.loads(out) == data(*games[:-1])
    assert [each.name for each in (tmp_path / "worker" / "cache").iterdir()] == ["native"], "it trained"

    for file in tmp_path.glob("*.moves"):
        file.unlink()
    process = start(*RULESDSL, "simulate", RACE, *flags[2:4], "--games", 10**8, "--scheduler", address)
    until(lambda: busy_workers(tmp_path))
    scheduler.kill()
    _, err = process.communicate(timeout=200)
    assert (process.returncode, "Traceback" in err) == (1, False), err
    assert "lost the connection" in err
