"""Engines written from the sources alone, with choices of their own, fail only what the sources say."""

import pytest

from tests.run.checks import checked, heads, inferred
from tests.sample_engines import outsider_match, outsider_spite
from tests.sample_engines.dialects import MATCH, SPITE

pytestmark = pytest.mark.slow


def test_spite_and_malice_has_one_house_rule():
    result = checked(SPITE, outsider_spite.Spite, None, detect=True, games=8)
    assert (result.verdict, result.failures) == ("conforms", ())
    house = {k: v for k, v in inferred(result).items() if v not in result.book.options[k].open_values}
    assert house == {"blocked_winner": "smaller-stock"}


@pytest.mark.thorough
def test_match_of_the_century_fails_only_for_a_yield_that_step_5_forbids():
    result = checked(MATCH, outsider_match.Match, None)
    assert {failure.id for failure in result.failures} == heads(result) == {"mc.defend/require-3/accepted"}
    assert "mc.draw" in {departure.clause for departure in result.departures}
