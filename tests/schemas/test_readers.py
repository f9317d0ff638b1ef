"""The schemas of known failures and of the configuration take what their readers take."""

import json

import pytest
from tablelaw.cases import known_failures_file as known
from tablelaw.cli import configuration
from tablelaw.rules.loading import load_rulebook
from tablelaw.schema_errors import problem
from tablelaw.yaml_json import plain, read_yaml
from tablelaw_reference import InputError

from tests.tools.running import SPITE

from .samples import packaged

KNOWN, CONFIGURATION = packaged("known-failures"), packaged("configuration")
ENTRY = KNOWN["$defs"]["entry"]["properties"]
VALUES = [-1, 0, 1, 2, 0.5, True, False, "", "True", [], ["a"], [1], {}]
"""The one text that is not empty is an expression, so it is a good `when` too."""
LIST = {"format": 1, "game": SPITE, "failures": []}


def is_read(reader, *arguments):
    try:
        reader(*arguments)
    except InputError:
        return False
    return True


def test_the_schema_of_known_failures_has_the_keys_of_its_reader():
    assert set(KNOWN["properties"]) == set(known._KEYS)
    assert set(ENTRY) == {*known._ENTRY, "loose"}


@pytest.mark.parametrize("key", [*CONFIGURATION["properties"], "nonsense"])
def test_a_configuration_is_read_exactly_if_it_fits(tmp_path, key):
    path = tmp_path / "tablelaw.toml"
    for value in VALUES:
        path.write_text(f"{key} = {json.dumps(value)}\n")
        fits = problem({key: value}, CONFIGURATION) is None
        assert is_read(configuration.read_configuration, str(path)) == fits, value


def lists():
    yield from (None, [], {}, {"format": 1}, LIST | {"nonsense": 1})
    loose = [{"zones": ["hand"], "rate": 0.5}, {"zones": []}, {"zones": "hand", "rate": 1}]
    for value in [*VALUES, None, *loose]:
        yield LIST | {"format": value}
        yield LIST | {"failures": value}
        yield LIST | {"failures": [value]}
        for key in [*ENTRY, "nonsense"]:
            # The reader takes any `flaky` but true for false.
            if key != "flaky" or isinstance(value, bool | None):
                yield LIST | {"failures": [{"id": "sm.turn", key: value}]}


def test_known_failures_are_read_exactly_if_they_fit(tmp_path):
    path, book = tmp_path / "known.yaml", load_rulebook(SPITE)
    for data in lists():
        path.write_text(json.dumps(data))
        assert is_read(known.read_known, path, book) == (problem(data, KNOWN) is None), data


def test_written_known_failures_fit(tmp_path):
    path = tmp_path / "known.yaml"
    entry = known.Known("sm.turn", "True", 3, 0.25, str(tmp_path / "case.yaml"), "Wrong.", "Later.", True)
    known.write_known(path, load_rulebook(SPITE), known.KnownFailures([entry], {"wild_not": ("A",)}, 7))
    written = plain(read_yaml(path))
    assert {key for one in written["failures"] for key in one} == set(ENTRY) - {"loose"}
    assert problem(written, KNOWN) is None
