"""Each test that runs a command does so in a project of its own."""

import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    # The search for a configuration ends at a repository's root.
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path
