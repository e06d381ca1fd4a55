import json
import re
import signal
import sys
from pathlib import Path
from typing import get_args, is_typeddict

import pytest
import typer

from interpreter.contracts import rulebook as rulebook_format
from interpreter.contracts import view as view_format
from interpreter.hosting import messages
from interpreter.match import Replay
from interpreter.records import list_saves, read
from tests.tui.cli.processes import PLAYER, Processes, invitations
from tui.cli.commands import build_app

PROTOCOL_PAGE = Path(__file__).parents[3] / "docs" / "protocol.md"


def report(player):
    output, errors = player.communicate(timeout=240)
    assert player.returncode == 0, errors
    return json.loads(output)


@pytest.mark.slow
def test_ten_clients_finish_a_game_through_disconnects_and_a_restart():
    with Processes() as processes:
        seats = ",".join(["guest"] * 10)
        host = processes.rulesdsl(
            *f"host four-kingdoms --with jester --seats {seats} --port 0 --seed 5".split()
        )
        addresses = invitations(host)
        assert len(set(addresses)) == 11
        players = [processes.start(*PLAYER, addresses[seat], "999" if seat else "5") for seat in range(10)]

        # The first seat's client dies, so the game cannot end before the host is killed.
        before = report(players[0])["acknowledged"]
        host.kill()
        host.wait()
        [save] = list_saves()
        assert not save.finished
        assert invitations(processes.rulesdsl("resume", str(save.path))) == addresses
        players[0] = processes.start(*PLAYER, addresses[0], "999")
        reports = [report(player) for player in players]

    reports[0]["acknowledged"][:0] = before
    replay, steps = Replay.open(save.path), read(save.path).steps
    replay.go(replay.length)
    for seat, told in enumerate(reports):
        assert told["view"]["result"]
        assert told["view"] == replay.view(seat)
        saved = iter(step.move for step in steps if step.seat == seat)
        assert len(told["acknowledged"]) > 4
        assert all(move in saved for move in told["acknowledged"])


@pytest.mark.slow
def test_the_client_in_the_manual_plays_a_game():
    [client] = re.findall(r"```python\n(.*?)```", PROTOCOL_PAGE.read_text("utf-8"), re.DOTALL)
    with Processes() as processes:
        host = processes.rulesdsl("host", "four-kingdoms", "--seats", "guest,guest,guest", "--port", "0")
        players = [processes.start(sys.executable, "-c", client, each) for each in invitations(host)[:3]]
        assert [player.wait(120) for player in players] == [0, 0, 0]
        host.send_signal(signal.SIGINT)
        _, told = host.communicate(timeout=60)
    assert host.returncode == 0
    for expected in ("--bind 0.0.0.0", "Hasty has joined", "The game is over"):
        assert expected in told
    assert "Traceback" not in told


def test_the_manual_names_every_key_and_limit_of_the_protocol():
    page = PROTOCOL_PAGE.read_text("utf-8")
    kinds = [messages.Hello, *get_args(messages.Request), *get_args(messages.FromHost)]
    shapes = [each for module in (view_format, rulebook_format) for each in vars(module).values()]
    words = {key for shape in [*kinds, *filter(is_typeddict, shapes)] for key in shape.__annotations__}
    words |= {kind.__struct_config__.tag for kind in kinds} | set(get_args(messages.Code))
    assert words - set(re.findall(r"`(\w+)\??`", page)) == set()


def test_host_takes_every_flag_of_play():
    commands = typer.main.get_command(build_app()).commands
    play, host = ({flag for each in commands[name].params for flag in each.opts} for name in ("play", "host"))
    assert play < host


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("host four-kingdoms --port 0", 1, "needs a terminal"),
        ("host four-kingdoms --seats guest,guest,gest", 2, "did you mean `guest`"),
        ("host four-kingdoms --seats guest,guest,guest --turn-seconds -1", 2, "time limit"),
        ("host pig --seats guest,guest --port 0 --address a/b", 2, "only a name or an IP address"),
        ("web --cert lost.pem", 1, "Cannot read lost.pem"),
        ("web --key lost.pem", 2, "goes with --cert"),
        ("host lost.json", 1, "no saved game"),
        ("join four-kingdoms", 2, "not an invitation"),
    ],
)
def test_a_mistake_is_explained(arguments, status, message):
    with Processes() as processes:
        process = processes.rulesdsl(*arguments.split())
        _, errors = process.communicate(timeout=60)
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors
    assert list_saves() == []
