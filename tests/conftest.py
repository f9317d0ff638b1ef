"""Settings for every test: Hypothesis is seeded and keeps no database."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder of its own to run commands in. The search for a configuration ends at a repository's root."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Also run the cases that CI has no time for.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--thorough"):
        return
    seen, kept, left_out = Counter(), [], []
    for item in items:
        mark = item.get_closest_marker("slow") and item.get_closest_marker("thorough")
        every, test = mark and mark.kwargs.get("every"), item.nodeid.partition("[")[0]
        (kept if not mark or (every and seen[test] % every == 0) else left_out).append(item)
        seen[test] += bool(mark)
    items[:] = kept
    config.hook.pytest_deselected(items=left_out)
