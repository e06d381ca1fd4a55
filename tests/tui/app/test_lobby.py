import asyncio
import shutil
import signal
import threading

import pytest

from interpreter.backends.reference.position import ReferencePosition
from interpreter.lowering.pipeline import Pipeline
from interpreter.match import Match, Setup
from interpreter.match.previews import Previewer
from interpreter.records import list_saves
from rulesdsl.folders import user_data
from tests.tui.app.driving import BAZAAR, LARGE, in_a_loop, play_randomly, start, using
from tui.app import LobbyApp
from tui.app.screens.comparison import Comparison
from tui.app.screens.table import TableScreen


async def match_at(person):
    await person.until(lambda: isinstance(person.app.screen, TableScreen))
    return person.app.screen.match


def saved_game(moves=3):
    match = play_randomly(start("throne-room"), moves)
    match.close()
    return match


@in_a_loop
async def test_the_first_move_takes_three_keys():
    async with using(LobbyApp()) as person:
        assert person.text.index("Throne Room") < person.text.index("4 Kingdoms")
        await person.press("enter")
        match = await match_at(person)
        await person.press("enter")
        await person.press(*["enter"] * (not match.record.steps))
        await person.until(lambda: len(match.record.steps) == 1)
        await person.press("q")
        await person.sees("New game")


@pytest.mark.slow
@in_a_loop
async def test_a_game_is_set_up_by_keyboard():
    async with using(LobbyApp()) as person:
        await person.press("down")
        await person.sees("Two jokers")
        await person.press("right", "left")
        await person.until(lambda: "Player 4" not in person.text)
        await person.press(
            "down", *"Ann", "down", "down", "down", "left", "down", "down", "left", "left", "down"
        )
        await person.press("space", "enter")
        match = await match_at(person)
        assert [(seat.name, seat.kind) for seat in match.seats] == [
            ("Ann", "you"),
            ("Player 2", "easy"),
            ("Player 3", "random"),
        ]
        assert [rule["title"] for rule in match.rulebook["house_rules"]] == ["The Jester kingdom"]


@pytest.mark.slow
@in_a_loop
async def test_a_game_in_the_current_folder_is_set_up_by_mouse(tmp_path):
    shutil.copy(BAZAAR, tmp_path)
    async with using(LobbyApp(), LARGE) as person:
        await person.click_on("[bold]Bazaar[/x]")
        await person.sees("[red]More[/red] coins.")
        await person.click_on("›")
        await person.sees("yes")
        await person.click_on("Play    ")
        await match_at(person)
        assert "[b]Coins 9" in person.text


@pytest.mark.slow
@in_a_loop
async def test_a_house_rule_brings_its_options_and_a_broken_one_its_error(tmp_path):
    (tmp_path / "odd.yaml").write_text(
        "format: 1\nextends: throne-room\ntitle: Odd\n"
        "options:\n  oddness: {default: 2}\ndefine:\n  x: nowhere\n"
    )
    async with using(LobbyApp(), (140, 60)) as person:  # tall enough for the error and every option
        await person.sees("odd.yaml:7:6: error")
        await person.click_on("Odd")
        await person.sees("Oddness")
        await person.press("enter")
        await person.sees("That could not be done")
        assert "odd.yaml:7:6: error" in person.words
        await person.press("escape")
        assert "New game" in person.text


@in_a_loop
async def test_a_saved_game_is_resumed():
    saved = saved_game()
    async with using(LobbyApp()) as person:
        await person.press("s")
        await person.sees("after 3 moves")
        await person.press("enter")
        await match_at(person)
        assert person.view == saved.view(0)


@in_a_loop
async def test_a_damaged_save_says_so_and_is_deleted_only_on_confirming():
    saved = saved_game()
    (user_data() / "saves" / "torn.json").write_text(saved.path.read_text()[:200])
    async with using(LobbyApp()) as person:
        await person.click_on("Saved  ")
        await person.sees("cannot open")
        await person.click_on("cannot open")
        await person.press("enter")
        await person.sees("That could not be done")
        await person.press("escape")
        for keys, left in ((["enter"], 2), (["right", "enter"], 1)):
            await person.click_on("cannot open")
            await person.click_on("Delete")
            await person.sees("for good?")
            await person.press(*keys)
            await person.until(lambda left=left: "for good?" not in person.text and len(list_saves()) == left)
    assert [save.path for save in list_saves()] == [saved.path]


@in_a_loop
async def test_a_replay_steps_through_each_seats_view():
    match = play_randomly(start("four-kingdoms", ["you", "random", "random"]), 5)
    match.close()
    async with using(LobbyApp()) as person:
        await person.press("s")
        await person.sees("Replay")
        await person.click_on("Replay")
        await person.sees("Move 0 of 5, as Player 1")
        await person.press("right", "right", "left")
        assert "Move 1 of 5" in person.text
        await person.press("end", "s")
        assert person.view == match.view(1) | {"moves": []}
        await person.press("s", "s")
        assert "as a spectator" in person.text and person.view == match.view(None)


@pytest.mark.slow
@in_a_loop
async def test_one_lobby_hosts_and_another_joins():
    async with using(LobbyApp()) as host:
        await host.press("down")
        await host.sees("Two jokers")
        await host.click_on("Host")
        await host.sees("Who may connect?")
        await host.press("enter")
        await host.sees("ws://127.0.0.1")
        await host.press("enter", "escape")
        async with using(LobbyApp()) as guest:
            await guest.press("j")
            await guest.sees("Paste the invitation")
            guest.app.screen.input.value = host.app.clipboard
            await guest.press("enter")
            await guest.sees("Your name")
            await guest.press(*"Bo", "enter")
            await guest.sees("You are Bo")
            assert guest.view["seat"] == 1


@pytest.mark.slow
@in_a_loop
async def test_a_large_lobby_shows_the_table_for_the_chosen_players():
    async with using(LobbyApp(), LARGE) as person:
        await person.press("down")
        await person.sees("Discards")
        await person.press("right", "right", "down", *"Ann")
        await person.until(lambda: person.text.count("Player 5") == person.text.count("Ann") == 2)


@pytest.mark.slow
@in_a_loop
async def test_a_house_rule_written_in_another_window_is_listed_on_coming_back(tmp_path):
    async with using(LobbyApp(), LARGE) as person:
        await person.sees("Options")
        person.app.app_focus = False
        (tmp_path / "long.yaml").write_text("format: 1\nextends: throne-room\ntitle: Long game\n")
        person.app.app_focus = True
        await person.sees("[ ] Long game")


@pytest.mark.slow
@in_a_loop
async def test_compare_opens_over_the_set_up_and_leaves_it_as_it_was():
    async with using(LobbyApp()) as person:
        await person.press("down")
        await person.sees("Two jokers")
        await person.click_on("The Jester kingdom")
        await person.press(*["down"] * 7, "enter")  # past the other rules, the options, Play and Host
        await person.until(lambda: isinstance(person.app.screen, Comparison))
        await person.press("escape")
        assert "[x] The Jester kingdom" in person.text


def write_game(folder, title, more=""):
    (folder / "own.yaml").write_text(
        f"format: 1\ntitle: {title}\nactions: {{go: {{offered: turn}}}}\n"
        f"flow: {{main: ask p1 for turn}}\n{more}"
    )


@pytest.mark.slow
@in_a_loop
async def test_no_rules_run_on_the_thread_that_draws(monkeypatch):
    saved_game()
    threads, thunk, run = [], Pipeline.thunk, ReferencePosition.run

    def spying(original):
        return lambda *given: threads.append(threading.current_thread()) or original(*given)

    monkeypatch.setattr(Pipeline, "thunk", spying(thunk))
    monkeypatch.setattr(ReferencePosition, "run", spying(run))
    async with using(LobbyApp(), LARGE) as person:
        await person.sees("Silent Hand")
        assert not threads
        for keys, words, leave in (
            (["?"], "Controls", "escape"),
            (["enter"], "Why not", "q"),
            (["s"], "Resume", "?"),
        ):
            await person.press(*keys)
            await person.until(lambda keys=keys: len(person.app.screen_stack) > 2 or keys == ["s"])
            await person.sees(words)
            await person.press(leave)
        await person.sees("Controls")
        await person.press("escape", "enter")
        await match_at(person)
    assert threads and threading.main_thread() not in threads


@pytest.mark.slow
@in_a_loop
async def test_a_slow_start_can_be_given_up_and_leaves_the_save_free(monkeypatch):
    path, go_on, closed = saved_game().path, threading.Event(), threading.Event()
    resume, close = Match.resume, Match.close
    monkeypatch.setattr(Match, "resume", lambda path: go_on.wait() and resume(path))
    monkeypatch.setattr(Match, "close", lambda match: close(match) or closed.set())
    async with using(LobbyApp()) as person:
        await person.press("s")
        await person.sees("after 3 moves")
        await person.press("enter")
        await person.sees("take a while")
        await person.pilot.click(offset=(0, 0))
        assert "take a while" in person.text
        await person.press("escape")
        go_on.set()
        await person.until(closed.is_set)
        assert "after 3 moves" in person.text and "take a while" not in person.text
    resume(path).close()


@in_a_loop
async def test_leaving_a_game_stops_the_work_on_its_preview(tmp_path):
    previewer = Previewer()
    write_game(tmp_path, "Own", "players: 1")
    setup = Setup(str(tmp_path / "own.yaml"), seats=["you"])
    assert (await previewer.view(setup))["title"] == "Own"
    process = previewer._process
    process.send_signal(signal.SIGSTOP)
    asking = asyncio.create_task(previewer.view(setup))
    await asyncio.sleep(0)
    asking.cancel()
    await asyncio.wait([asking])
    assert process.returncode == -signal.SIGKILL
    assert (await previewer.view(setup))["title"] == "Own"
    await previewer.stop()


@pytest.mark.slow
@in_a_loop
async def test_a_file_that_asks_for_a_vast_form_gets_a_small_one(tmp_path):
    options = "".join(f"  o{number}: 1\n" for number in range(3000))
    write_game(tmp_path, "Vast", f"players: 999999999\nabout: {'word ' * 50_000}\noptions:\n{options}")
    async with using(LobbyApp(), LARGE) as person:
        await person.click_on("Vast")
        await person.sees("These rules have a problem")
        assert len(person.app.screen.query("*")) < 500
