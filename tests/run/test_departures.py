"""What the source leaves unsaid fails no engine, unless somebody asks for it."""

import json
from functools import partial
from pathlib import Path

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.report.junit import junit_xml
from tablelaw.report.result_html import result_html
from tablelaw.report.result_json import result_json
from tablelaw.report.result_messages import check_command, replay_command
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.replay import Replayer

from tests.run.checks import checked, clauses
from tests.sample_engines import match_faults
from tests.sample_engines.dialects import MATCH, SPITE, Dialect
from tests.sample_engines.fair import RefillsBeforeAPileReturns, YieldsByItself
from tests.sample_engines.match import Match
from tests.sample_engines.spite import CLASSIC, Spite
from tests.sample_engines.spite_faults import FirstFittingPileUsed, StuckAfterTwoPasses

slow = pytest.mark.slow
SHORT = CLASSIC | {"copies": 3, "wilds": 4, "stock_size": 6}
"""So few cards that they soon run out."""
EXHAUSTION = "sm.exhaustion/short_draw/convention"


class NoPass(Spite):
    def allows_pass(self, player, move):
        return False


class SkipsPass(Spite):
    def apply(self, move):
        return NotImplemented if move["type"] == "pass" else super().apply(move)


class PassChangesNothing(Spite):
    def apply(self, move):
        return self.allows(move) if move["type"] == "pass" else super().apply(move)


class EndsAfterIdleTurns(Spite):
    idle = 0

    def begin_turn(self, player):
        self.idle = 0 if self.draw else self.idle + 1
        super().begin_turn(player)
        if self.idle >= 4:
            self.block()


class SkipsAPlayerWithNoHand(NoPass):
    def begin_turn(self, player):
        super().begin_turn(player)
        if not self.hands[player]:
            self.turn = 1 - player
            if not self.hands[self.turn]:
                self.block()

    def hand_ran_out(self, player):
        super().hand_ran_out(player)
        if not self.hands[player]:
            self.begin_turn(1 - player)


class TakesTheDiscardsBack(Spite):
    def fill_hand(self, player):
        if len(self.draw) < self.rules["hand_size"] - len(self.hands[player]):
            for pile in (pile for piles in self.discards for pile in piles):
                self.draw += pile
                pile.clear()
            self.reshuffle()
        super().fill_hand(player)


class PassesWithACard(Spite):
    def allows_pass(self, player, move):
        return not self.draw


class LosesCardsInAShortDraw(Spite):
    def fill_hand(self, player):
        if len(self.draw) < self.rules["hand_size"] - len(self.hands[player]):
            self.draw = []
        super().fill_hand(player)


class BlockedGameHasAWinner(Spite):
    def block(self):
        self.result = {"winner": 0}


def spite(engine, features=(), options=None, **arguments):
    make = partial(engine, **SHORT)
    return checked(SPITE, make, features, SHORT | (options or {}), **{"games": 14, **arguments})


def ids(findings):
    return [one.id for one in findings]


@pytest.mark.parametrize(
    "engine, features, symptom",
    [
        (StuckAfterTwoPasses, (), "plays-on"),
        (EndsAfterIdleTurns, (), "ends-early"),
        pytest.param(TakesTheDiscardsBack, ("load",), "state", marks=slow),
    ],
)
def test_an_engine_with_its_own_way_when_cards_run_out_conforms_with_one_departure(engine, features, symptom):
    result = spite(engine, features)
    assert (result.verdict, result.failures) == ("conforms", ())
    assert ids(result.departures) == [f"{EXHAUSTION}/{symptom}"]


@pytest.mark.parametrize("features", [(), pytest.param(("seed", "load", "legal"), marks=slow)])
def test_an_engine_that_needs_no_pass_conforms(features):
    result = spite(SkipsAPlayerWithNoHand, features)
    assert (result.verdict, {one.clause for one in result.departures}) == ("conforms", {"sm.exhaustion"})


@pytest.mark.parametrize("engine", [NoPass, SkipsPass, PassChangesNothing])
@pytest.mark.parametrize("dialect", [{}, {"omit_passes": True}])
def test_a_game_that_cannot_go_on_is_stuck(engine, dialect):
    result = spite(engine, games=6, dialect=dialect)
    assert (result.verdict, ids(result.failures)) == ("fails", ["engine.stuck/no-move"])


@slow
def test_a_hand_may_be_refilled_before_the_pile_that_emptied_it_returns():
    assert spite(RefillsBeforeAPileReturns, ("load",)).verdict == "conforms"


@pytest.mark.parametrize("how", [{"strict": True}, {"options": {"short_draw": "play-on"}}])
def test_a_departure_fails_under_strict_or_when_its_option_is_set(how):
    result = spite(StuckAfterTwoPasses, games=6, **how)
    assert (result.verdict, ids(result.failures), result.departures) == (
        "fails",
        [f"{EXHAUSTION}/plays-on"],
        (),
    )


@pytest.mark.parametrize(
    "engine, clause",
    [
        (PassesWithACard, "sm.exhaustion"),
        (LosesCardsInAShortDraw, "sm.deck"),
        (BlockedGameHasAWinner, "sm.win"),
    ],
)
def test_what_the_source_says_still_fails_when_cards_run_out(engine, clause):
    assert clause in clauses(spite(engine, games=8))


class BlocksWithCardsAside(Spite):
    def hand_ran_out(self, player):
        if len(self.draw) < self.rules["hand_size"]:
            self.hands[player], self.draw = self.draw, []
            self.block()
        else:
            super().hand_ran_out(player)


class AttackerMayNotLoseTheQueen(Match):
    def lose(self, piece, file, row):
        if piece == self.attack["piece"] and piece[1] == "Q":
            self.result = {"winner": self.turn}
        return super().lose(piece, file, row)


@slow
def test_a_convention_excuses_nothing_outside_the_situation_that_it_is_about():
    reading = CLASSIC | {"recycle": "when-empty"}
    blocks = checked(
        SPITE, partial(BlocksWithCardsAside, short_draw="block", **reading), (), reading, games=30
    )
    reading = match_faults.FIGHTS | {"power": "card"}
    loses = checked(MATCH, partial(AttackerMayNotLoseTheQueen, **reading), (), reading, games=20)
    for result in (blocks, loses):
        assert [id.rpartition("/")[2] for id in ids(result.failures)] == ["ends-early"]


class CountsDiscardsAsPasses(Spite):
    def do_discard(self, player, move):
        super().do_discard(player, move)
        self.passes = 1


class AlsoKeepsTheTurn(CountsDiscardsAsPasses):
    def apply(self, move):
        idle, accepted = self.passes, super().apply(move)
        if accepted and idle and move["type"] == "discard" and move["card"].startswith("7"):
            self.turn = move["player"]
        return accepted


class CountsSixesAsPasses(YieldsByItself):
    def play_card(self, player, card):
        self.passes = int(card.endswith("6"))
        return super().play_card(player, card)


class AlsoScoresSixes(CountsSixesAsPasses):
    def play_card(self, player, card):
        self.players[player]["score"] += card.endswith("6")
        return super().play_card(player, card)


@pytest.mark.parametrize(
    "game, reading, fair, faulty",
    [
        (SPITE, CLASSIC, CountsDiscardsAsPasses, AlsoKeepsTheTurn),
        pytest.param(MATCH, match_faults.FIGHTS, CountsSixesAsPasses, AlsoScoresSixes, marks=slow),
    ],
)
def test_a_departure_hides_no_fault_in_the_same_step(game, reading, fair, faulty):
    departs, fails = (checked(game, partial(one, **reading), (), reading, games=3) for one in (fair, faulty))
    assert departs.departures and not departs.failures
    assert fails.verdict == "fails"


class SurpriseHasPowerSix(Match):
    def surprise_power(self, piece):
        return 6


class SolidAddsTen(Match):
    def solid_bonus(self):
        return 10


class JumpsOnlyKings(Match):
    def may_cross(self, file, row):
        return (self.board[file][row] or "K").endswith("K")


class KingSurvivesItsOwnAttack(Match):
    def kings_fell(self, losers):
        super().kings_fell([loser for loser in losers if loser == self.turn])


@pytest.mark.thorough(every=2)
@slow
@pytest.mark.parametrize(
    "engine, departure",
    [
        (SurpriseHasPowerSix, "mc.surprise/convention"),
        (SolidAddsTen, "mc.solid/solid_bonus/convention"),
        (JumpsOnlyKings, "mc.surprise/surprise_jumps/convention"),
        (KingSurvivesItsOwnAttack, "mc.king-lost/convention"),
        (match_faults.PressKeepsWholePower, "mc.press/convention"),
        (match_faults.TieHasWinner, "mc.points/convention"),
        (partial(Match, target=6), "mc.target/target/house-rule"),
    ],
)
def test_each_convention_of_a_fight_or_an_ending_is_one_departure(engine, departure):
    reading = match_faults.FIGHTS | {"power": "piece"}
    result = checked(MATCH, partial(engine, **reading), options=reading, games=80)
    assert (result.verdict, result.failures) == ("conforms", ())
    # Where two kings fall on a tie, the convention on ties holds as well.
    others = [one.id for one in result.departures if not one.id.startswith(departure)]
    assert len(others) < len(result.departures) and all(id.startswith("mc.points/") for id in others)


def test_a_departure_from_a_number_names_its_option():
    reading = match_faults.FIGHTS | {"power": "piece", "solid_bonus": 2}
    [failure] = checked(MATCH, partial(SolidAddsTen, **reading), options=reading, fail_fast=True).failures
    assert failure.message.endswith("the engine plays as if solid_bonus were not 2")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def make(**arguments):
        engine = lambda: Dialect(StuckAfterTwoPasses(**SHORT), ("seed", "load"))  # noqa: E731
        return tablelaw.check(SPITE, engine, options=SHORT, seed=1, games=5, **arguments)

    make.folder = tmp_path_factory.mktemp("departures")
    make.first = make(detect=True, save_cases=make.folder)
    return make


def test_every_report_shows_a_departure_with_its_position(run):
    result = run.first
    text, data = result_text(result, verbose=True), result_json(result)
    assert "DEPARTS   sm.exhaustion" in result_text(result)
    assert "DEPARTS sm.exhaustion" in text and "player 0   stock" in text and "1 departure" in text
    assert (data["failures"], data["departures"][0]["id"]) == ([], f"{EXHAUSTION}/plays-on")
    assert f'<skipped message="departure {EXHAUSTION}' in junit_xml(result)
    assert ">departure</span>" in result_html(result)
    assert "short_draw" not in " ".join(check_command(result))
    assert "--strict" not in replay_command(result, result.departures[0])


@slow
@pytest.mark.parametrize("strict", [False, True])
def test_a_released_entry_for_what_is_now_a_departure_stays_green(run, strict):
    entry = {"id": "sm.exhaustion/effect-2/pass/missed", "case": Path(run.first.departures[0].case).name}
    (run.folder / "known.json").write_text(json.dumps({"format": 1, "failures": [entry]}))
    result = run(known_failures=run.folder / "known.json", strict=strict)
    assert result.verdict != "fails" and not any("not met" in note for note in result.notes)


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_every_released_id_names_the_row_that_it_did(game):
    def rows(book):
        tables = {name: move.require for name, move in book.moves.items()} | {"": book.invariants}
        return {(name, row.clause, row.id) for name, table in tables.items() for row in table}

    released = load_rulebook(Path(__file__).parents[1] / "stored/format-1/rulebooks" / game)
    assert rows(released) <= rows(load_rulebook(game))


def test_a_card_on_another_pile_is_no_departure_even_as_the_cards_run_out(tmp_path):
    case = {
        "format": 1,
        "game": SPITE,
        "clause": "sm.build",
        "state": {
            "centre": [["AH", "2H"], ["AS"]],
            "players": [{"stock": ["9C"], "hand": ["KH"]}, {"stock": ["9D"]}],
            "draw": ["5C"],
        },
        "rest": {"cards": "players.1.discards"},
        "moves": [{"move": {"type": "play_hand", "player": 0, "card": "KH", "to": 1}}],
    }
    (tmp_path / "case.yaml").write_text(json.dumps(case))
    read = read_case(tmp_path / "case.yaml")
    replayer = Replayer(partial(launch_of, FirstFittingPileUsed, read.book), {})
    assert ids(replayer.replay(read).result.findings) == ["sm.build/to/ignored"]
