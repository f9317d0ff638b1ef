"""Correct engines conform, readings are inferred, and nothing untested passes."""

import random
from functools import partial

import pytest
from tablelaw.engines import Launch
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.judge.standard import Standard
from tablelaw.option_values import parse_options
from tablelaw.report.result_json import result_json
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.check_stages import explore
from tablelaw_reference import InputError

from tests.run.checks import ENGINES, checked, clauses, inferred, named
from tests.sample_engines import spite_faults
from tests.sample_engines.dialects import FEATURES, HOUSE, MATCH, OPEN, SPITE, random_engine
from tests.sample_engines.match import Match
from tests.sample_engines.spite import CLASSIC, Spite


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize("game", ENGINES, ids=named)
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_detect_finds_no_fault_in_a_correct_engine_of_any_dialect(game, number):
    make, _, reading = random_engine(game, random.Random(number))
    result = explore(Standard(load_rulebook(game), detect=True), Launch.local(make), seed=number, games=8)
    assert not result.failures
    exact = {
        name: value for name, value in inferred(result).items() if name not in ("army", "deck", "target")
    }
    assert exact.items() <= parse_options(result.book, reading).items()


@pytest.mark.thorough(every=30)
@pytest.mark.slow
@pytest.mark.parametrize("number", range(30))
def test_undeclared_open_readings_are_inferred_rightly(number):
    chance = random.Random(number)
    reading = {name: chance.choice(values) for name, values in OPEN[MATCH].items()}
    result = checked(MATCH, partial(Match, **reading), ("seed", "load"), seed=number, games=40)
    assert (result.verdict, result.failures) == ("conforms", ())
    found = {name: value for name, value in inferred(result).items() if name in reading}
    assert len(found) >= 9
    assert found.items() <= reading.items()


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "profile"), [(SPITE, "as-written"), (MATCH, "as-written"), (MATCH, "playable")]
)
def test_the_reference_leaves_untested_only_what_its_reading_cannot_reach(game, profile):
    book = load_rulebook(game)
    options = book.profiles[profile].options
    result = explore(Standard(book, options), Launch.local(partial(ReferenceEngine, book, options)), seed=3)
    assert result.verdict == "conforms"
    assert [id for id, reason in result.untested.items() if "under" not in reason] == ["engine.malformed"]


HOUSE_RULES = [(SPITE, name, values[-1]) for name, values in (HOUSE[SPITE] | {"players": [4]}).items()]
HOUSE_RULES += [(MATCH, "retire", "far-row")]


@pytest.mark.thorough(every=5)
@pytest.mark.slow
@pytest.mark.parametrize(("game", "name", "value"), HOUSE_RULES, ids=named)
def test_a_house_rule_is_one_failure_that_names_it(game, name, value):
    make = partial(ENGINES[game], **{name: value} | ({"must_play": False} if game == SPITE else {}))
    [failure] = checked(game, make, ("seed",), games=8).failures
    assert failure.house == parse_options(load_rulebook(game), {name: value})
    assert failure.id.endswith(f"/{name}/house-rule")


@pytest.mark.thorough
@pytest.mark.slow
def test_a_target_is_found_by_detect():
    result = checked(MATCH, partial(Match, target=12), FEATURES, detect=True, games=60)
    assert (result.verdict, inferred(result)["target"]) == ("conforms", 12)


@pytest.mark.slow
def test_an_engine_that_changes_its_reading_fails_with_both_steps():
    class Fickle(Spite):
        def new(self, seed):
            self.rules["must_play"] = seed % 2 == 0
            super().new(seed)

    [failure] = checked(SPITE, Fickle, ("seed",), games=30).failures
    assert failure.clause == "sm.must-play"
    assert failure.earlier.accepted != failure.step.accepted
    assert len(failure.script.before) == 1


@pytest.mark.slow
def test_a_set_option_is_held_against_the_engine():
    result = checked(SPITE, partial(Spite, must_play=False), options={"must_play": True}, games=3)
    assert clauses(result) == {"sm.must-play"}
    assert result.options["must_play"] == (True, "set")


def test_an_option_set_one_way_and_declared_another_is_a_wrong_call():
    with pytest.raises(InputError, match="must_play is set to false, but the engine declares true"):
        checked(SPITE, Spite, options={"must_play": False}, dialect={"declare": True})


def test_an_engine_that_skips_every_illegal_move_is_inconclusive():
    class Skipper(Spite):
        def apply(self, move):
            return super().apply(move) or NotImplemented

    result = checked(SPITE, partial(Skipper, **CLASSIC), options=CLASSIC, games=4)
    assert result.verdict == "inconclusive"
    assert "never refused" in result.reasons[0]


def test_a_core_clause_that_was_not_reached_is_inconclusive():
    result = checked(SPITE, partial(Spite, stock_size=45), options={"stock_size": 45}, games=1)
    assert result.verdict == "inconclusive"
    assert {"sm.win", "sm.hidden"} <= result.untested.keys()


def test_an_engine_that_crashes_on_illegal_moves_is_told_once_and_still_judged():
    class Brittle(spite_faults.BuriedTwinRemoved):
        def apply(self, move):
            return super().apply(move) or 1 / 0

    result = checked(SPITE, Brittle, games=12)
    assert [f.id for f in result.failures if f.clause != "sm.discard-top"] == ["engine.crash/illegal-move"]
    assert "sm.discard-top" in clauses(result)


def test_a_misshapen_state_is_the_adapters_mistake():
    class Misspelt(Spite):
        def state(self):
            return super().state() | {"turn": "first"}

    result = checked(SPITE, Misspelt)
    assert [failure.clause for failure in result.failures] == ["engine.protocol"]
    assert "turn" in result.failures[0].message
    assert result.games <= 4


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "make", "games"),
    [
        (SPITE, spite_faults.BuriedDiscardPlays, 6),
        (MATCH, partial(Match, power="sum", target=9), 24),
    ],
)
def test_the_number_of_jobs_changes_nothing(game, make, games):
    runs = (checked(game, make, FEATURES, games=games, jobs=jobs, strict=True) for jobs in (1, 2))
    one, two = map(result_json, runs)
    assert one["failures"]
    assert one | {"seconds": 0, "date": 0} == two | {"seconds": 0, "date": 0}
