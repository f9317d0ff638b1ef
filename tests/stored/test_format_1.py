"""Files that were stored in format 1 keep opening. Add to the folder, and never change what is in it."""

from functools import partial
from pathlib import Path

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.cases.known_failures_file import read_known
from tablelaw.cases.migration import migrated
from tablelaw.cli.configuration import read_configuration
from tablelaw.engines.engine_argument import launch_of
from tablelaw.judge.result import Known
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.replay import Replayer
from tablelaw.run.verify import verify

from tests.run.checks import ENGINES
from tests.sample_engines import match_faults, spite_faults
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.named import Fickle, Forgetful
from tests.sample_engines.spite import CLASSIC
from tests.stored import engines

STORED = Path(__file__).parent / "format-1"
FAULTY = {
    "position": match_faults.DefendingCardVanishes,
    "seed": spite_faults.RefusalEatsCard,
    "recorded": partial(spite_faults.TwoOpensPile, **CLASSIC),
    "game-before": spite_faults.SecondDealCrashes,
    "legal": spite_faults.LegalAnswersForPlayerZero,
    "view": spite_faults.TextViewShowsOtherHand,
    "repeat": Forgetful,
    "fair": spite_faults.NoKingsInStocks,
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_case_still_shows_its_fault(name):
    case = read_case(STORED / "cases" / f"{name}.yaml")
    again = Replayer(partial(launch_of, FAULTY[name], case.book), {}).replay(case)
    assert case.clause in {failure.clause for failure in again.result.failures}


def test_a_case_of_a_changed_reading_holds_both_steps_and_still_fails():
    case = read_case(STORED / "cases/changed-reading.yaml")
    assert (case.earlier.answer["accepted"], case.answer["accepted"]) == (True, False)
    # Its steps turn on an ace that could start a pile, which is a duty only under must_open.
    replayer = Replayer(partial(launch_of, Fickle, case.book), {"must_open": True})
    assert replayer.replay(case).result.verdict == "fails"


def test_a_trace():
    [result] = verify([str(STORED / "trace.jsonl")])
    assert (result.verdict, result.moves) == ("conforms", 5)


def test_a_list_of_known_failures():
    [entry] = read_known(STORED / "known-failures.yaml", load_rulebook("spite-and-malice")).entries
    assert read_case(entry.case).ids == (entry.id,) == ("engine.refusal/state",)


def test_a_configuration():
    configuration = read_configuration(str(STORED / "tablelaw.toml"))
    options = configuration.options(configuration.rulebook(), None, {})
    assert (options, configuration.values["cases"]) == (CLASSIC | {"stock_size": 30}, str(STORED / "cases"))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "engine"), ENGINES.items())
def test_a_rulebook(game, engine):
    result = tablelaw.check(STORED / "rulebooks" / game, engine, seed=1, games=3)
    assert result.moves and not result.failures


@pytest.mark.thorough(every=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", engines.FAULTY)
@pytest.mark.parametrize("release", ["adb0f77", "2c9ef7f"])
def test_a_list_still_excuses_its_engine_and_no_other_fault(release, name):
    known = STORED / "lists" / release / name / "known.yaml"
    run = partial(tablelaw.check, SPITE, options=engines.RULES, seed=1, games=4, known_failures=known)
    result = run(engines.engine(name, spite_faults.MovesOutOfTurn))
    # The first release listed no lost card for this engine, since its run met none.
    new = {f.id for f in result.failures if not f.known and (release, f.clause) != ("adb0f77", "sm.deck")}
    assert new == {"sm.turn/always-1/accepted"} and not any("fixed" in reason for reason in result.reasons)


@pytest.mark.parametrize(
    "game, old, new",
    [
        (SPITE, "sm.open/require-2/play_stock/accepted", "sm.open/require-1/accepted"),
        (SPITE, "sm.stock/play_stock/refused", "sm.hand/refused"),
        (SPITE, "sm.stock/*", "sm.hand/skipped"),
        (SPITE, "sm.deck/conservation/discard/loses-in-hand", "sm.deck/conservation/loses"),
        (MATCH, "mc.cards/conservation/defend/discard-lost", "mc.cards/conservation/loses"),
        (SPITE, "sm.win/effect-1/play_stock/undue", "sm.win/ends-early"),
        (SPITE, "sm.win/state", "sm.win/wrong-winner"),
        (SPITE, "sm.discard/effect-1/discard/state", "sm.discard/to/ignored"),
        (SPITE, "sm.deal/effect-1/deal/state", "sm.deal/deal"),
        (SPITE, "sm.exhaustion/short_draw/convention", "sm.exhaustion/short_draw/convention/*"),
        (SPITE, "engine.crash/discard", "engine.crash/legal-move"),
        (SPITE, "engine.legal/play_hand/missing", "engine.legal/missing"),
    ],
)
def test_an_old_id_becomes_one_that_stays(game, old, new):
    book = load_rulebook(game)
    assert new in [entry.id for entry in migrated(book, Known(old))]
    assert [entry.id for entry in migrated(book, Known(new))] == [new]
