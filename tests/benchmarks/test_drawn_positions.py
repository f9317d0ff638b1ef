"""Faults that show only in a rare position are found only by the positions that Hypothesis draws."""

import pytest
from tablelaw.engines import Launch
from tablelaw.judge.standard import Standard
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.exploring import explore

from tests.benchmarks.subjects import by_id, readings
from tests.engines.dialects import MATCH, Dialect

AT_THE_FAR_EDGE = ["table/advance/drop-f96051", "table/surprise/drop-5c283b"]
TOO_LONG = {"rows": 12}
"""No play gets a piece across this board."""


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize("name", AT_THE_FAR_EDGE)
def test_without_drawn_positions_the_fault_is_missed(name, monkeypatch):
    book, (house, reading) = load_rulebook(MATCH), readings(MATCH)[0]
    make = by_id(MATCH)[name].build()
    engine = Launch.local(lambda: Dialect(make(reading | TOO_LONG), ("seed", "load")))

    def failures():
        options = settings(book, options=house)
        return explore(
            Standard(book, options, strict=True), engine, seed=0, games=20, fail_fast=True
        ).failures

    assert failures()
    monkeypatch.setattr("tablelaw.run.game.try_positions", lambda *_: None)
    assert not failures()
