from tests.rulesdsl.reading.conftest import in_empty_folder  # noqa: F401
