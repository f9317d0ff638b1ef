"""Status 0 needs evidence, and an engine's fault is never the rulebook's error."""

import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.diff import compare
from tablelaw.run.replay import Replayer, summary

from tests.cli.commands import reported
from tests.engines.rigs import PATIENCE, eventually
from tests.run.checks import checked, clauses, heads
from tests.sample_engines import combined as more
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import FEATURES, SPITE
from tests.sample_engines.named import Right, classic
from tests.sample_engines.spite import CLASSIC, Spite

ROOT = Path(__file__).parents[2]
slow = pytest.mark.slow
CASE = {
    "format": 1,
    "game": SPITE,
    "clause": "sm.open",
    "options": CLASSIC,
    "state": {"players": [{"stock": ["9C"], "hand": ["2S", "7D"]}, {"stock": ["4S"]}]},
    "rest": {"cards": "draw"},
    "moves": [{"move": {"type": "play_hand", "player": 0, "card": "2S", "to": 0}, "accepted": False}],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))


def cases(**changes):
    Path("cases").mkdir()
    Path("cases/two.yaml").write_text(json.dumps(CASE | changes))
    return "cases"


@slow
@pytest.mark.parametrize("detect", [False, True])
def test_an_ace_that_is_low_at_some_seeds_and_high_at_others_fails(detect):
    class Fickle(Spite):
        def new(self, seed):
            self.rules["ace_rank"] = ("low", "high")[seed % 2]
            super().new(seed)

    result = checked(SPITE, partial(Fickle, **CLASSIC), ("seed",), CLASSIC, games=10, detect=detect)
    assert heads(result) == {"sm.starter/ace_rank/changed-reading"}


@slow
def test_a_state_that_the_tables_have_no_answer_for_loses_no_finding():
    engine = combined(faults.FirstFittingPileUsed, more.PileFromHandStays, **CLASSIC)
    assert {"sm.build", "sm.complete"} <= clauses(checked(SPITE, engine, FEATURES, CLASSIC, games=8))


def test_a_view_whose_secrecy_was_not_tested_is_inconclusive():
    class OwnShape(Spite):
        def view(self, player):
            return f"They hold {[self.deck().index(card) for card in self.hands[1 - player]]}."

    result = checked(
        SPITE, partial(OwnShape, **CLASSIC, stock_size=5), ("view",), CLASSIC | {"stock_size": 5}, games=2
    )
    assert result.verdict == "inconclusive" and any("`load`" in reason for reason in result.reasons)


def test_an_illegal_move_that_is_accepted_with_an_unreadable_state_says_both():
    class Garbles(Spite):
        garbled = False

        def apply(self, move):
            self.garbled = move["player"] != self.turn
            return super().apply(move) or self.garbled

        def state(self):
            garbled, self.garbled = self.garbled, False
            return super().state() | ({"passes": "many"} if garbled else {})

    result = checked(SPITE, Garbles, games=2)
    assert (heads(result), clauses(result)) == ({"sm.turn/always-1/accepted"}, {"sm.turn", "engine.protocol"})
    assert "accepted, with a state that cannot be read" in result_text(result)


@slow
def test_two_protocol_faults_do_not_stop_the_examples():
    replies = iter(range(10**9))

    class TwiceGarbled(Spite):
        def state(self):
            return super().state() | ({"turn": "?"} if next(replies) in (30, 60) else {})

    result = tablelaw.check(SPITE, TwiceGarbled, seed=1, games=3)
    assert clauses(result) == {"engine.protocol"} and not any("kept crashing" in n for n in result.notes)


@slow
def test_a_steady_fault_that_a_house_value_partly_fits_is_not_flaky():
    class RefillsAfterTheLastCard(Spite):
        def put_on_discards(self, player, card, to):
            super().put_on_discards(player, card, to)
            if not self.hands[player]:
                self.fill_hand(player)

    result = tablelaw.check(
        SPITE, classic(RefillsAfterTheLastCard), detect=True, seed=1, games=5, save_cases="c"
    )
    assert [(one.flaky, one.house) for one in result.failures] == [(False, {})]


@slow
def test_a_replay_prints_no_refusal_that_did_not_happen():
    engine = classic(faults.CompletedPileVanishes, features=("seed",))
    [failure] = tablelaw.check(SPITE, engine, seed=1, games=2, save_cases="c").failures
    case = read_case(failure.case)
    text = result_text(summary([Replayer(partial(launch_of, engine, case.book), {}).replay(case)]))
    assert (
        all(play.accepted for play in case.moves) and "FAIL sm.deck" in text and "refused move:" not in text
    )


@slow
def test_a_property_does_not_hold_where_the_engine_dies():
    class Dies(Spite):
        def recycle(self, pile):
            raise RuntimeError("no room")

    with (
        tablelaw.under_test(SPITE, classic(Dies), seed=1) as engine,
        pytest.raises(AssertionError, match="no room"),
    ):
        engine.holds("conservation")


def test_a_diff_with_no_move_that_both_answered_is_inconclusive():
    class Broken(Spite):
        def apply(self, move):
            raise RuntimeError

    book = load_rulebook(SPITE)
    assert compare(book, *[launch_of(Broken, book, {})] * 2, {}, 1, games=2).status == 3


def test_a_case_that_cannot_run_makes_a_check_inconclusive():
    result = tablelaw.check(SPITE, classic(features=()), seed=1, games=1, cases=cases())
    assert result.verdict == "inconclusive" and "1 case could not be run" in " ".join(result.reasons)


def test_a_case_that_cannot_run_makes_a_replay_inconclusive():
    Path(cases(), "deal.yaml").write_text(f"format: 1\ngame: {SPITE}\nclause: sm.deal\nseed: 1")
    status, result = reported("replay", "cases", "tests.sample_engines.named:Right")
    assert status == 0
    status, result = reported("replay", "cases", "tests.sample_engines.named:Seeded")
    assert (status, result["notes"][0]) == (3, "2 cases: 1 passed, 0 failed, 1 not run.")


def test_a_folder_with_no_case_of_the_game_is_inconclusive():
    Path("cases").mkdir()
    assert "holds no case" in " ".join(tablelaw.check(SPITE, Right, seed=1, games=1, cases="cases").reasons)


def test_the_cases_of_a_parent_run_under_its_variant():
    Path("mine").mkdir()
    Path("mine/rules.yaml").write_text(f"format: 1\nid: mine\ntitle: Mine\nextends: {SPITE}")
    result = tablelaw.check("mine", classic(faults.TwoOpensPile), seed=1, games=1, cases=cases())
    assert "1 case: 0 passed, 1 failed, 0 not run." in result.notes


@slow
def test_fairness_that_the_time_cut_short_is_inconclusive():
    result = tablelaw.check(
        SPITE, "tests.run.slow_engines:slow_to_deal", profile="classic", seed=1, max_time=6
    )
    assert result.verdict == "inconclusive" and any("fairness" in reason for reason in result.reasons)


def started(prelude, *flags):
    code = f"import os, signal, sys, tablelaw.cli; {prelude}; tablelaw.cli.main()"
    words = [
        "check",
        SPITE,
        "tests.sample_engines.named:OpensWithTwo",
        "--seed",
        "1",
        "--json",
        "r.json",
        *flags,
    ]
    return subprocess.Popen(
        [sys.executable, "-c", code, *words], stdout=subprocess.DEVNULL, start_new_session=True
    )


@pytest.mark.thorough
@slow
def test_under_nohup_a_hang_up_changes_nothing():
    results = []
    for hang_up in (False, True):
        Path("log").unlink(missing_ok=True)
        flags = ["--jobs", "2", "--games", "6", "--log", "log", "--save-cases", ""]
        with started("signal.signal(signal.SIGHUP, signal.SIG_IGN)", *flags) as process:
            assert eventually(lambda: Path("log").exists() and Path("log").stat().st_size > 200_000)
            if hang_up:
                os.killpg(process.pid, signal.SIGHUP)
            assert process.wait(4 * PATIENCE) == 1
        results.append(json.loads(Path("r.json").read_text()) | {"seconds": 0, "date": 0})
    assert results[0] == results[1]


def test_a_signal_during_start_up_leaves_no_earlier_report():
    Path("r.json").write_text('{"verdict": "conforms"}')
    at_import = "event == 'import' and args[0] == 'hypothesis' and os.kill(os.getpid(), 15)"
    with started(f"sys.addaudithook(lambda event, args: {at_import})") as process:
        assert process.wait(PATIENCE) == 143
    assert json.loads(Path("r.json").read_text())["verdict"] == "inconclusive"


@pytest.mark.slow
def test_a_reshuffle_that_only_a_long_game_reaches_is_tested():
    reading = {"recycle": "when-empty", "stock_size": 1, "centre_piles": 1, "must_play": False}
    make = partial(faults.CompletedPileUnshuffled, **reading)
    assert clauses(checked(SPITE, make, ("load",), reading, fail_fast=True)) == {"sm.shuffle"}


class CompletedPileStaysTogether(Spite):
    def recycle(self, pile):
        at = self.rng.randrange(len(self.draw) + 1)
        self.draw[at:at] = self.rng.sample(pile, len(pile))


def test_a_pile_that_goes_back_as_a_block_is_not_shuffled_in():
    make = partial(CompletedPileStaysTogether, **CLASSIC)
    assert clauses(checked(SPITE, make, (), CLASSIC, fail_fast=True)) == {"sm.shuffle"}
