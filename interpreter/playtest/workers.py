"""Plays batches on this machine's cores.

`ProcessPoolExecutor` will not do: one death breaks the whole pool, and before Python 3.14 it cannot stop a
busy worker.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from dataclasses import dataclass, field
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from interpreter.playtest.batches import Job
from interpreter.playtest.lineup import with_policies
from interpreter.playtest.plan import Plan, PlaytestError
from interpreter.playtest.playing import Stop, Stopped

# Windows waits on at most 63 handles.
MOST_JOBS = 61 if sys.platform == "win32" else 1024
# A new process must import and compile, so it is worth starting only for this much work.
_SECONDS_WORTH_A_WORKER = 1.0
_MOST_FALSE_STARTS = 3
_SPAWN = multiprocessing.get_context("spawn")


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_JOBS)


@dataclass(eq=False)
class _Worker:
    connection: Connection
    process: BaseProcess | None  # None for the thread in this process
    is_ready: bool = False
    batches: deque[Job] = field(default_factory=deque)


class LocalPool:
    """A thread here is the first of the `jobs`, so that play starts at once, unless `plays_here` is off.

    With no `jobs`, there are as many as there are cores, but each starts only if it will pay for itself.
    """

    batch_seconds = 0.2

    def __init__(self, plans: Sequence[Plan], jobs: int | None = None, plays_here: bool = True) -> None:
        self._plans, self._plays_here = list(map(with_policies, plans)), plays_here
        self._most = jobs or available_cores()
        self._wanted = self._most if jobs or not all(plan.is_quick for plan in plans) else 1
        self._workers: list[_Worker] = []
        self._false_starts = 0
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def workers(self) -> int:
        return len(self._workers)

    def has_room(self, is_slow: bool) -> bool:
        return any(each.is_ready and len(each.batches) < (1 if is_slow else 2) for each in self._workers)

    def submit(self, batch: Job) -> None:
        worker = min((each for each in self._workers if each.is_ready), key=lambda each: len(each.batches))
        worker.batches.append(batch)
        with suppress(OSError):  # `collect` will find that it has died
            worker.connection.send(batch)

    def collect(self, seconds_left: float) -> list[tuple[Any, Any]]:
        self._wanted = max(self._wanted, min(self._most, int(seconds_left / _SECONDS_WORTH_A_WORKER)))
        if self._plays_here and not self._thread:
            self._start_thread()
        while len(self._workers) < self._wanted and self._false_starts < _MOST_FALSE_STARTS:
            self._start_process()
        if not self._workers:
            raise PlaytestError("no worker process could be started")
        ready = wait([worker.connection for worker in self._workers], 0.1)
        return [news for each in self._workers[:] if each.connection in ready for news in self._hear(each)]

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers[:]:
            self._dismiss(worker)
        if self._thread:
            self._thread.join(1)

    def _hear(self, worker: _Worker) -> list[tuple[Any, Any]]:
        try:
            message = worker.connection.recv()
            if message == "started":
                worker.connection.send_bytes(pickle.dumps(self._plans))
                return []
        except (EOFError, OSError):
            self._dismiss(worker)
            self._false_starts += not worker.is_ready
            return [(batch, None) for batch in worker.batches]
        if isinstance(message, Exception):
            raise message
        if message == "ready":
            worker.is_ready, self._false_starts = True, 0 if worker.process else self._false_starts
            return []
        return [(worker.batches.popleft(), message)]

    def _dismiss(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        if worker.process:
            worker.process.kill()
            worker.process.join()
        worker.connection.close()

    def _start_thread(self) -> None:
        ours, theirs = _SPAWN.Pipe()
        arguments = theirs, self._plans, self._closed.is_set
        self._thread = threading.Thread(target=_serve, args=arguments, name="playtest", daemon=True)
        self._thread.start()
        self._workers.append(_Worker(ours, None))

    def _start_process(self) -> None:
        try:
            ours, theirs = _SPAWN.Pipe()
            process = _SPAWN.Process(target=_work, args=(theirs,), daemon=True)
            with theirs, _ready_to_spawn():
                process.start()
                self._workers.append(_Worker(ours, process))
        except OSError:
            self._false_starts += 1


@contextmanager
def _ready_to_spawn() -> Iterator[None]:
    """A child inherits a blocked Ctrl-C, which would otherwise print a traceback while it is starting."""
    if sys.platform == "win32":
        yield
        return
    # The tracker needs a real standard error, which a Textual app has replaced.
    with redirect_stderr(sys.__stderr__):
        resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a plug-in bot prints must not end up in a report.
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        # The rules are asked for, since sending them to a process that is still importing could block.
        connection.send("started")
        _serve(connection, pickle.loads(connection.recv_bytes()), bool)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(connection: Connection, plans: Sequence[Plan], stop: Stop) -> None:
    with connection, suppress(EOFError, OSError, Stopped):
        connection.send("ready")
        while True:
            batch = connection.recv()
            try:
                connection.send(batch.play(plans[batch.plan], stop))
            except Exception as error:
                if stop():
                    return
                connection.send(error)
