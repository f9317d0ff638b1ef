"""`--only`: a verdict on some clauses, for an engine that is half written."""

import pytest
import tablelaw
from tablelaw.report.result_json import result_json

from tests.cli.commands import run
from tests.run.checks import clauses
from tests.sample_engines import reported
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.dialects import SPITE, Dialect
from tests.sample_engines.spite import CLASSIC, Spite

slow = pytest.mark.slow


def check(kind, only, games=3):
    return tablelaw.check(
        SPITE, lambda: Dialect(kind(**CLASSIC), ()), options=CLASSIC, seed=1, games=games, only=only
    )


def test_the_clauses_that_are_written_conform():
    result = check(reported.HalfWritten, ["sm.hand", "SM.BUIL*"])
    assert (result.verdict, result.failures) == ("conforms", ())
    assert set(result_json(result)["coverage"]) == set(result_json(result)["only"]) == {"sm.hand", "sm.build"}


@slow
@pytest.mark.parametrize(
    "kind, only, failed",
    [
        (reported.HalfWritten, "sm.turn", "sm.turn"),
        (reported.HalfWritten, "sm.discard-top", "engine.crash"),
        (faults.CompletedPileVanishes, "sm.complete", "sm.deck"),
        (faults.DiscardedKingBecomesNumber, "sm.discard", "sm.deck"),
    ],
)
def test_a_named_clause_fails_whichever_clause_takes_the_blame(kind, only, failed):
    result = check(kind, only)
    assert (result.verdict, clauses(result)) == ("fails", {failed})


@slow
def test_a_card_that_another_clause_loses_fails_no_named_one():
    assert check(faults.CompletedPileVanishes, "sm.discard").verdict == "conforms"


@pytest.mark.parametrize("only", ["sm.hidden", "sm.must-play", ["sm.hand", "sm.hidden"]])
def test_a_named_clause_that_was_not_tested_is_inconclusive(only):
    assert check(Spite, only, games=1).verdict == "inconclusive"


def test_the_verdict_line_gives_the_limit():
    done = run(*f"check {SPITE} reference --games 1 --seed 1 --only sm.discard --only sm.draw".split())
    assert (
        done.exit_code == 0 and "CONFORMS  2 clauses passed, limited to sm.draw, sm.discard\n" in done.output
    )


def test_a_pattern_must_name_a_clause():
    with pytest.raises(tablelaw.InputError, match="no clause 'sm.discrad'. Did you mean sm.discard"):
        check(Spite, "sm.discrad")
