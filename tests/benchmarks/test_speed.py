"""The speed benchmark's contenders all play."""

from itertools import islice
from random import Random

import pytest

from tests.benchmarks.speed import CONTENDERS, RATIOS


@pytest.mark.thorough(every=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", CONTENDERS)
def test_a_contender_keeps_playing(name):
    needs, play = CONTENDERS[name]
    if needs:
        pytest.importorskip(needs)
    assert len(list(islice(play(Random(0)), 1_500))) == 1_500


def test_the_ratios_are_of_contenders():
    assert {name for pair in RATIOS for name in pair} == set(CONTENDERS)
