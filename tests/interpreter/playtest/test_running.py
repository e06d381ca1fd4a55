"""However the work is shared out, and whoever dies doing it, a run comes out the same."""

import multiprocessing
import pickle
import random
from importlib import metadata

import pytest

from interpreter.playtest import cluster
from interpreter.playtest.batches import Batch, play_batch
from interpreter.playtest.plan import PlaytestError
from interpreter.playtest.running import Run, play_runs
from interpreter.playtest.study import design, read_sweep
from interpreter.playtest.workers import LocalPool
from tests.interpreter.playtest.support import played, race


class UnrulyPool:
    """Returns batches in any order, and loses some of them once."""

    batch_seconds, workers = 0.001, 3

    def __init__(self, plans, seed):
        self.plans, self.chance, self.held, self.lost = plans, random.Random(seed), [], set()

    def has_room(self, is_slow):
        return len(self.held) < 6

    def submit(self, batch):
        self.held.append(batch)

    def collect(self, seconds_left):
        batch = self.held.pop(self.chance.randrange(len(self.held)))
        if batch.numbers not in self.lost and self.chance.random() < 0.3:
            self.lost.add(batch.numbers)
            return [(batch, None)]
        return [(batch, play_batch(self.plans[batch.plan], batch))]

    def close(self):
        self.held.clear()


@pytest.mark.slow
@pytest.mark.parametrize("crash", ["never", "sometimes"])
def test_late_and_lost_batches_change_nothing(crash):
    plans, texts = design(race(crash=crash), 1).plans, set()
    for seed in range(8):
        rows = []
        run, pool = Run(plans[0], 1500, rows.append), UnrulyPool(plans, seed)
        play_runs([run], pool)
        assert run.tally == played(plans[0], 1500).tally
        assert pool.lost
        texts.add("".join(rows))
    assert len(texts) == 1


def test_a_run_cut_short_is_a_shorter_run_on_every_side():
    plans = design(race(), 1, changed=race(head_start=1)).plans
    runs = [Run(plan, 10**6) for plan in plans]
    play_runs(runs, UnrulyPool(plans, 1), lambda: runs[0].tally.games < 500)
    for run in runs:
        assert 0 < run.tally.games < 10**6
        assert run.tally == played(run.plan, run.tally.games).tally


def test_games_that_kill_every_worker_stop_the_run_and_are_not_skipped():
    plans = design(race(), 1).plans
    pool = UnrulyPool(plans, 1)
    pool.collect = lambda _: [(pool.held.pop(0), None)]
    with pytest.raises(PlaytestError, match="3 workers in turn died"):
        play_runs([Run(plans[0], 100)], pool)


def test_a_killed_worker_is_replaced_and_its_games_are_played_again():
    (plan,) = design(race(), 1).plans
    run, pool, killed = Run(plan, 30_000), LocalPool([plan], 1, plays_here=False), []
    others = set(multiprocessing.active_children())

    def kill_it_once():
        if run.tally.games > 50 and not killed:
            killed.extend(set(multiprocessing.active_children()) - others)
            killed[0].kill()
        return True

    play_runs([run], pool, kill_it_once)
    assert [type(process).__name__ for process in killed] == ["SpawnProcess"]
    assert run.tally == played(plan, 30_000).tally
    assert set(multiprocessing.active_children()) <= others


def test_a_cluster_worker_compiles_each_run_of_a_wide_sweep_once(monkeypatch):
    rules = race()
    plans = [
        pickle.dumps(plan)
        for skill in (False, True)
        for plan in design(rules.with_options({"skill": skill}), 1, sweep=read_sweep("players", rules)).plans
    ]
    work = [(metadata.version("rulesdsl"), plan, pickle.dumps(Batch(range(1, 2)))) for plan in plans]
    first = [cluster._play(*each).tally for each in work]
    monkeypatch.setattr("interpreter.engine.game.load_bundle", None)
    assert [cluster._play(*each).tally for each in work] == first
