"""Programs keep working. released.json records the last release: add to it, and take nothing out."""

import pytest
import tablelaw

from tests.stored import surface
from tests.stored.surface import RELEASED

MEMBERS = {
    "Result": "verdict status seed games moves failures options untested coverage",
    "Failure": "id clause message house case steps known",
}


def test_every_public_name_is_kept():
    assert set(RELEASED["names"]) <= set(tablelaw.__all__)


def test_every_parameter_is_kept_and_a_new_one_has_a_default():
    now = surface.signatures()
    for name, parameters in RELEASED["signatures"].items():
        assert set(parameters) <= set(now[name]), name
        assert all("=" in one for one in set(now[name]) - set(parameters)), name


@pytest.mark.parametrize("name", MEMBERS)
def test_every_member_of_a_result_is_kept(name):
    kind = getattr(tablelaw, name)
    assert set(MEMBERS[name].split()) <= {*dir(kind), *kind.__annotations__}


def test_every_flag_is_kept():
    now = surface.flags()
    for command, flags in RELEASED["flags"].items():
        assert set(flags) <= set(now[command]), command


@pytest.mark.slow
@pytest.mark.parametrize("output", RELEASED["json"])
def test_every_json_key_is_kept(output, tmp_path):
    assert set(RELEASED["json"][output]) <= set(surface.json_keys(output, tmp_path))
