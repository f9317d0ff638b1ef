"""Faults that show only in a rare position are found only by the positions that Hypothesis draws."""

import pytest
from tablelaw.engines import Launch
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.rounds import explore

from tests.benchmarks.subjects import by_id, readings
from tests.engines.dialects import MATCH, Dialect

AT_THE_FAR_EDGE = [
    "table/advance/drop-7aef29",
    "table/advance/compare-5a1b3b",
    "table/surprise/number-b9ab37",
]
TOO_LONG = {"rows": 12}
"""No play gets a piece across this board."""


@pytest.mark.slow
@pytest.mark.parametrize("name", AT_THE_FAR_EDGE)
def test_without_drawn_positions_the_fault_is_missed(name, monkeypatch):
    book, (house, reading) = load_rulebook(MATCH), readings(MATCH)[0]
    make = by_id(MATCH)[name].build()
    engine = Launch.local(lambda: Dialect(make(reading | TOO_LONG), ("seed", "load")))

    def failures():
        return explore(book, engine, settings(book, options=house), seed=0, games=20, fail_fast=True).failures

    assert failures()
    monkeypatch.setattr("tablelaw.run.game.try_positions", lambda *_: None)
    assert not failures()
