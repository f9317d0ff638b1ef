"""A list keeps an unchanged engine green, and excuses nothing else."""

from dataclasses import replace
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.run.replay import Replayer

from tests.run.checks import heads, named
from tests.sample_engines import combined as more
from tests.sample_engines import listed as pairs
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import SPITE, Dialect
from tests.sample_engines.lifelike import Subject
from tests.sample_engines.spite import CLASSIC, Spite

slow = pytest.mark.slow
RULES = {"stock_opens": True, "discard_opens": True, "stock_size": 8}


def bare(kind, first_deal=0, must_play=False):
    lives = count(first_deal, 10_000)
    return lambda: Dialect(kind(must_play=must_play, **RULES), (), first_deal=next(lives))


def listed(tmp_path, first, later, games=10):
    """A run on the later engine, with other deals, under the list that the first gives."""
    run, known = partial(tablelaw.check, SPITE, options=RULES), tmp_path / "known.yaml"
    run(bare(first), seed=1, games=3 * games, write_known_failures=known)
    return run(bare(later, 900), seed=2, games=games, known_failures=known)


@pytest.mark.thorough(every=4)
@slow
@pytest.mark.parametrize(
    "fault",
    [
        pairs.LosesNowAndThen,
        more.NeverOver,
        more.NoKingOnKing,
        pairs.CrashesAsAPileCompletes,
        more.ShortOfOne,
        faults.FirstFittingPileUsed,
        faults.DiscardLandsElsewhere,
        faults.MisplacedCardRedirected,
    ],
)
def test_a_list_keeps_an_unchanged_engine_green(tmp_path, fault):
    result = listed(tmp_path, fault, fault)
    assert (result.verdict, len(heads(result))) == ("conforms", 1)


@pytest.mark.thorough(every=4)
@slow
@pytest.mark.parametrize(
    "first, later",
    [
        *pairs.WIDER,
        (faults.FirstFittingPileUsed, combined(faults.FirstFittingPileUsed, more.PileFromHandStays)),
        (more.NoKingOnKing, combined(more.NoKingOnKing, faults.TwoOpensPile)),
    ],
    ids=lambda kind: named(kind)[:24],
)
def test_a_list_excuses_no_new_or_wider_fault(tmp_path, first, later):
    assert listed(tmp_path, first, later, 24).verdict == "fails"


@pytest.mark.thorough(every=2)
@slow
@pytest.mark.parametrize(
    "fault, clause", [(pairs.CrashesAtEveryRefusal, "sm.open"), (pairs.LosesCardsAtEveryWin, "sm.win")]
)
def test_a_clause_that_a_listed_failure_blocks_leaves_the_run_green(tmp_path, fault, clause):
    result = listed(tmp_path, fault, fault, 20)
    [failure] = result.failures
    assert (result.verdict, result.untested[clause]) == (
        "conforms",
        f"it is blocked by the failure {failure.id}",
    )


def test_a_list_holds_its_engine_to_its_reading_and_has_its_seed(tmp_path):
    run, known = partial(tablelaw.check, SPITE, options=RULES, games=3), tmp_path / "known.yaml"
    run(bare(Spite, must_play=True), seed=77, write_known_failures=known)
    same, changed = (run(bare(Spite, 900, duty), known_failures=known) for duty in (True, False))
    assert (same.seed, same.failures, run(bare(Spite), known_failures=known, seed=3).seed) == (77, (), 3)
    assert (changed.verdict, {failure.clause for failure in changed.failures}) == ("fails", {"sm.must-play"})


@slow
def test_a_listed_reading_makes_no_departure_binding(tmp_path):
    (tmp_path / "k.yaml").write_text("format: 2\nreading: {short_draw: play-on}")
    rules = CLASSIC | {"copies": 3, "wilds": 4, "stock_size": 6}
    engine = partial(faults.StuckAfterTwoPasses, **rules)
    result = tablelaw.check(SPITE, engine, options=rules, seed=1, games=6, known_failures=tmp_path / "k.yaml")
    assert result.departures and not result.failures


@pytest.mark.parametrize(
    "entry, known",
    [
        ("sm.open/*", True),
        ("sm.open/require-3/play_discard/accepted", True),
        ("sm.build/require-1/play_hand/accepted", False),
        ("{id: sm.open/*, when: \"card.rank == '2'\"}", True),
        ("{id: sm.open/*, when: \"card.rank == '3'\"}", False),
        ("{id: sm.open/*, when: \"pile > 9 or card.rank == '2'\"}", True),
    ],
)
def test_patterns_conditions_and_ids_of_format_1(tmp_path, entry, known):
    (tmp_path / "k.yaml").write_text(f"format: 1\nfailures: [{entry}]")
    engine = bare(faults.TwoOpensPile)
    result = tablelaw.check(SPITE, engine, options=RULES, seed=1, games=2, known_failures=tmp_path / "k.yaml")
    assert {failure.known for failure in result.failures} == {known}


def test_a_condition_with_a_mistake_has_its_line(tmp_path):
    (tmp_path / "k.yaml").write_text("format: 1\nfailures:\n  - id: a\n    when: crad.rank == 'K'")
    with pytest.raises(tablelaw.InputError, match="k.yaml:4: when: .*unknown name crad"):
        tablelaw.check(SPITE, Spite, known_failures=tmp_path / "k.yaml")


def replayed(engine, case):
    return Replayer(partial(launch_of, engine, case.book), {}, seek_in_games=True).replay(case)


@pytest.mark.thorough
@slow
def test_a_bare_engines_case_fails_again_and_passes_once_fixed_under_any_reading(tmp_path):
    result = tablelaw.check(
        SPITE, bare(faults.TwoOpensPile), options=RULES, games=3, seed=1, save_cases=tmp_path
    )
    case = read_case(result.failures[0].case)
    fixed = bare(Spite, must_play=True)
    verdicts = [replayed(engine, case).result.verdict for engine in (bare(faults.TwoOpensPile), fixed)]
    assert verdicts == ["fails", "conforms"]


@slow
def test_a_rare_faults_case_does_not_pass_by_luck(tmp_path):
    engine = Subject(SPITE, (), {"stock_opens": True})
    faulty = engine._replace(faults=(faults.TwoOpensPile,))
    result = tablelaw.check(SPITE, faulty.engine(), detect=True, games=2, seed=1, save_cases=tmp_path)
    with patch("tablelaw.run.replay.MOST_REQUESTS", 500), patch("tablelaw.run.rounds.BUDGET", 500):
        again = replayed(engine.engine(), replace(read_case(result.failures[0].case), every=10**6))
    assert (again.result.verdict, again.passed) == ("inconclusive", False)
