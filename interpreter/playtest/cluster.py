"""Plays batches on a Dask cluster. The rules travel with each batch, so workers need no files."""

from __future__ import annotations

import logging
import pickle
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import metadata
from typing import Any

from interpreter.playtest.batches import Job
from interpreter.playtest.lineup import with_policies
from interpreter.playtest.plan import Plan, PlaytestError
from interpreter.playtest.study import MOST_SWEPT

CONNECT_SECONDS = 10
SECONDS_WITHOUT_WORKERS = 60
_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?[^\s/]+:[0-9]{1,5}")


class ClusterPool:
    batch_seconds = 0.5

    def __init__(self, plans: Sequence[Plan], address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise PlaytestError(
                "--scheduler needs Dask. Install rulesdsl with its `cluster` extra, here and on each worker."
            ) from None
        address = address.strip()
        if not _ADDRESS.fullmatch(address):
            raise PlaytestError(
                f"`{address}` will not do for --scheduler. Give the address that `dask scheduler` prints, "
                "such as tcp://127.0.0.1:8786"
            )
        self._dask: Any = distributed
        # Dask's own refusal leaves a half-made client, which hangs at exit.
        if address.startswith(("tls:", "wss:")) and not self._dask.Security().tls_ca_file:
            raise PlaytestError(
                f"{address} needs certificates. Set `distributed.comm.tls` in Dask's settings."
            )
        # Its log has a traceback for each lost connection, which is reported here in plain words.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._version = address, metadata.version("rulesdsl")
        self._plans = [pickle.dumps(with_policies(plan)) for plan in plans]
        self._futures: dict[Any, Job] = {}
        self.workers = 0
        self._counted_at, self._staffed_at = 0.0, time.monotonic()
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise PlaytestError(
                f"cannot reach a Dask scheduler at {address}: {error}\nStart one with `dask scheduler`."
            ) from None

    def has_room(self, is_slow: bool) -> bool:
        return len(self._futures) < 3 * self.workers

    def submit(self, batch: Job) -> None:
        work = self._version, self._plans[batch.plan], pickle.dumps(batch)
        try:
            self._futures[self._client.submit(_play, *work, pure=False)] = batch
        except Exception:
            raise self._lost() from None

    def collect(self, seconds_left: float) -> list[tuple[Any, Any]]:
        self._count_workers()
        time.sleep(0.02)
        done = [future for future in self._futures if future.status in ("finished", "error", "cancelled")]
        return [news for future in done for news in self._hear(future)]

    def close(self) -> None:
        self._futures.clear()
        with suppress(Exception):
            self._client.close(timeout=2)

    def _hear(self, future: Any) -> list[tuple[Any, Any]]:
        try:
            played = future.result(timeout=CONNECT_SECONDS)
        except TimeoutError:
            return []  # its worker died just now, and Dask is playing it again
        except self._dask.KilledWorker:
            played = None
        except PlaytestError:
            raise
        except Exception as error:
            if future.status != "error":
                raise self._lost() from None
            advice = f"Each worker needs rulesdsl {self._version}, and any plug-in bots."
            raise PlaytestError(f"a worker failed: {error}\n{advice}") from None
        return [(self._futures.pop(future), played)]

    def _count_workers(self) -> None:
        now = time.monotonic()
        if now - self._counted_at < 1:
            return
        if self._client.status != "running":
            raise self._lost()
        try:
            self.workers = sum(self._client.nthreads(callback_timeout=CONNECT_SECONDS).values())
        except Exception:
            raise self._lost() from None
        self._counted_at = now
        if self.workers:
            self._staffed_at = now
        elif now - self._staffed_at > SECONDS_WITHOUT_WORKERS:
            raise PlaytestError(
                f"the scheduler has had no workers for {SECONDS_WITHOUT_WORKERS} seconds. "
                f"Start some with `dask worker {self._address}`."
            )

    def _lost(self) -> PlaytestError:
        return PlaytestError(f"lost the connection to the Dask scheduler at {self._address}")


@lru_cache(maxsize=2 * MOST_SWEPT)
def _unpickled(plan: bytes) -> Any:
    """A study's runs take turns, so a worker keeps them all, or it would compile for every batch."""
    return pickle.loads(plan)


def _play(version: str, plan: bytes, batch: bytes) -> Any:
    if (installed := metadata.version("rulesdsl")) != version:
        raise PlaytestError(f"a worker has rulesdsl {installed}, but this is {version}. Install the same.")
    return pickle.loads(batch).play(_unpickled(plan), bool)
