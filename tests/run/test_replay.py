"""Failures are saved as cases, which fail again on the faulty engine and pass on the fixed one."""

from functools import partial
from pathlib import Path

import pytest
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.rules.loading import builtin_games
from tablelaw.run.check import check
from tablelaw.run.replay import Replayer, summary

from tests.cases.test_examples import CASE
from tests.cli.commands import MATCH, SPITE, reported, run
from tests.sample_engines import match_faults, spite_faults
from tests.sample_engines.dialects import FEATURES, Dialect
from tests.sample_engines.match import Match
from tests.sample_engines.named import Fickle, OpensWithTwo, OtherShuffle, Right, classic
from tests.sample_engines.spite import CLASSIC, Spite

pytestmark = pytest.mark.usefixtures("project")


def replay(path, engine, **options):
    case = read_case(path)
    return Replayer(partial(launch_of, engine, case.book), options).replay(case)


def written(text):
    Path("mine.yaml").write_text(text)
    return "mine.yaml"


def fails_then_passes(game, faulty, fixed, **arguments):
    result = check(game, faulty, seed=1, save_cases="cases", **arguments)
    assert result.failures
    for failure in result.failures:
        again = replay(failure.case, faulty).result.failures
        assert failure.clause in {one.clause for one in again}, failure.id
        assert replay(failure.case, fixed).passed, failure.id
    return result


def of_fault(fault, features, **dialect):
    game, right = (SPITE, Spite) if issubclass(fault, Spite) else (MATCH, Match)
    engines = (
        lambda kind=kind: Dialect(kind(**fault.reading), features, **dialect) for kind in (fault, right)
    )
    return fails_then_passes(game, *engines, options=fault.settings | fault.reading, fail_fast=True)


@pytest.mark.parametrize("features", [("load",), ("seed",)])
def test_a_case_fails_again_and_passes_once_fixed(features):
    dialect = {"features": features, "cards": "numbers", "drop_empty": True}
    fails_then_passes(
        SPITE, classic(spite_faults.TwoOpensPile, **dialect), classic(**dialect), fail_fast=True
    )
    case = read_case("cases/sm.open.yaml")
    assert (case.state is not None, case.moves[-1].because) == ("load" in features, "sm.open")


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "features"),
    [
        (spite_faults.CompletedPileVanishes, ("seed",)),
        (spite_faults.SecondDealCrashes, ("seed",)),
        (spite_faults.UnevenStocks, FEATURES),
        (spite_faults.StockOpensPile, ("seed",)),
        (spite_faults.RefusalEatsCard, ("seed",)),
        (spite_faults.TextViewShowsOtherHand, FEATURES),
        (spite_faults.LegalAnswersForPlayerZero, FEATURES),
        (spite_faults.LaterShufflesUnseeded, ("seed",)),
        (spite_faults.LoadForgetsTurn, FEATURES),
        (match_faults.DefendingCardVanishes, ("load",)),
        (match_faults.RetiringScoresOne, ("seed",)),
    ],
)
def test_so_does_a_case_of_every_kind(fault, features):
    of_fault(fault, features)


@pytest.mark.thorough
@pytest.mark.slow
def test_a_change_of_reading_keeps_both_steps():
    def engine(kind=Fickle, **options):
        return lambda: Dialect(kind(**options), ("seed",))

    result = check(SPITE, engine(), seed=1, games=30, save_cases="cases")
    path = next(failure.case for failure in result.failures if failure.earlier)
    assert read_case(path).earlier.moves
    assert replay(path, engine()).result.failures
    assert [replay(path, engine(Spite, must_play=value)).passed for value in (True, False)] == [True, True]


def test_with_neither_feature_the_case_is_the_recorded_step_and_is_not_run():
    bare = classic(spite_faults.TwoOpensPile, features=())
    path = check(SPITE, bare, seed=1, fail_fast=True, save_cases="cases").failures[0].case
    case, again = read_case(path), replay(path, bare)
    assert ([play.accepted for play in case.moves], case.answer["accepted"]) == ([False], True)
    assert "no `load`" in again.not_run
    assert summary([again]).verdict == "inconclusive"
    assert replay(path, OpensWithTwo).result.failures


def test_a_seed_that_gives_another_game_is_not_a_pass():
    faulty = classic(spite_faults.TwoOpensPile, features=("seed",))
    path = check(SPITE, faulty, seed=1, fail_fast=True, save_cases="cases").failures[0].case
    assert "no longer gives" in replay(path, classic(OtherShuffle, features=("seed",))).not_run


def test_an_edited_case_is_never_replaced():
    def paths():
        return [
            f.case for f in check(SPITE, OpensWithTwo, seed=1, fail_fast=True, save_cases="cases").failures
        ]

    first = paths()
    assert (first[0], paths()) == (str(Path("cases/sm.open.yaml")), first)
    edited = Path(first[0]).read_text() + "about: Mine.\n"
    Path(first[0]).write_text(edited)
    assert paths() == first
    assert Path(first[0]).read_text() == edited


@pytest.mark.parametrize("dialect", [{}, {"cards": "numbers", "drop_empty": True}, {"reorder_rows": True}])
def test_a_written_case_is_put_in_the_engines_own_terms(dialect):
    assert replay(written(CASE), lambda: Dialect(Spite(), **dialect)).passed


@pytest.mark.parametrize(
    ("old", "new", "line"), [("turn == 0", "turn == 1", 13), ("card: AS", "card: 5D", 12)]
)
def test_a_written_expectation_binds_the_engine(old, new, line):
    [failure] = replay(written(CASE.replace(old, new)), Spite).result.failures
    assert (failure.clause, failure.place) == ("sm.open", f"mine.yaml:{line}")


def test_a_case_is_judged_under_its_options_unless_the_engine_declares_others():
    path = builtin_games()[SPITE] / "examples/sm.stock-opens-true.yaml"
    assert replay(path, partial(Spite, **CLASSIC)).passed
    assert replay(path, Spite).result.failures
    assert "another value of stock_opens" in replay(path, lambda: Dialect(Spite(), declare=True)).not_run


def test_an_option_that_does_not_bear_on_a_case_leaves_it_binding():
    assert replay(written(CASE), Right).passed
    assert replay(written(CASE.replace("turn == 0", "turn == 1")), Right).result.failures


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize("game", [MATCH, SPITE])
def test_every_example_passes_on_the_reference(game):
    folder = builtin_games()[game] / "examples"
    count = len(list(folder.iterdir()))
    status, result = reported("replay", folder, "reference")
    assert (status, result["notes"]) == (0, [f"{count} cases: {count} passed, 0 failed, 0 not run."])


def test_check_runs_a_folder_of_cases_first():
    check(SPITE, OpensWithTwo, seed=1, fail_fast=True, save_cases="cases")
    result = check(SPITE, OpensWithTwo, cases="cases", fail_fast=True)
    assert result.verdict == "fails"
    assert all(Path(failure.case).parent.name == "cases" for failure in result.failures)
    count = len(list((result.book.folder / "examples").iterdir()))
    notes = " ".join(check(SPITE, Right, seed=1, games=1, cases="cases").notes)
    assert ("0 failed, 0 not run" in notes, f"of the rulebook's {count} examples" in notes) == (True, True)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["mine.yaml"], "no engine is named"),
        (["reference"], "name a case"),
        (["nowhere.yaml", "reference"], "nowhere.yaml: no such file"),
        (["mine.yaml", "refrence"], "Did you mean reference"),
        (["mine.yaml", "node", "engine.js"], "Did you mean -- node engine.js"),
    ],
)
def test_a_wrong_call(words, told):
    written(CASE)
    done = run("replay", *words)
    assert (done.exit_code, told in done.stderr) == (2, True), done.stderr
