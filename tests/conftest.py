import os

import pytest
from hypothesis import settings

# No test waits for a full training.
os.environ["RULESDSL_TRAINING"] = "0.02"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RULESDSL_HOME", str(tmp_path_factory.mktemp("home")))
