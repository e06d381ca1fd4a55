import os
import signal

import pytest
from hypothesis import settings

# No test waits for a full training.
os.environ["RULESDSL_TRAINING"] = "0.02"
# Under `nohup`, each process that a test starts would ignore a hang-up too. A handler is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RULESDSL_HOME", str(tmp_path_factory.mktemp("home")))
