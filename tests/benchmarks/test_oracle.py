"""The oracle and the baseline tell faults from what only looks different."""

from dataclasses import replace
from functools import partial

import pytest

from tests.benchmarks import oracle
from tests.benchmarks.baseline import baseline
from tests.benchmarks.source_mutants import engine, source_mutants
from tests.benchmarks.subjects import live_reading, readings
from tests.benchmarks.test_mutators import find
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite

DEFAULT = readings(SPITE)[0][1]


class OtherDice:
    def reseed(self, seed):
        super().reseed(f"other {seed}")


class OtherSpite(OtherDice, Spite):
    pass


class OtherMatch(OtherDice, Match):
    pass


class Unshuffled(Spite):
    def reshuffle(self):
        pass


class SameDeal(Spite):
    def shuffle_deck(self):
        pass


class Leaky(Spite):
    def view(self, player):
        return self.state()


class Forgetful(Spite):
    def load(self, state):
        super().load(state | {"turn": 0})


class Unseeded(Spite):
    def reseed(self, seed):
        pass


class Lax(Spite):
    def on_turn(self, player):
        return True


class Vanishing(Spite):
    def recycle(self, pile):
        pass


def compare(kind, game=SPITE, number=0):
    original = source_mutants(game)[0].original
    return oracle.compare(game, partial(engine, kind), original, readings(game)[number][1], oracle.SHORT)


@pytest.mark.parametrize(("game", "kind"), [(SPITE, OtherSpite), (MATCH, OtherMatch)])
def test_another_use_of_the_generator_is_no_difference(game, kind):
    finding = compare(kind, game, number=2)
    assert finding.kind == oracle.SAME
    assert "chance" in finding.detail


@pytest.mark.parametrize(
    ("kind", "finding"),
    [
        (Unshuffled, oracle.PLAY),
        (SameDeal, oracle.PLAY),
        (Lax, oracle.PLAY),
        (Vanishing, oracle.PLAY),
        (Leaky, f"{oracle.FEATURE} view"),
        (Forgetful, f"{oracle.FEATURE} load"),
        (Unseeded, f"{oracle.FEATURE} seed"),
    ],
)
def test_a_fault_is_seen_where_it_lies(kind, finding):
    assert compare(kind).kind == finding


def test_a_fault_that_play_does_not_reach_is_seen_from_a_position():
    class Endless(Match):
        def reached_target(self, score):
            return False

    # Five cards bring on too few pieces to score 100.
    reading = {"draw": "never", "scored_pieces": "reserve", "target": 100}
    finding = oracle.compare(MATCH, partial(engine, Endless), partial(engine, Match), reading, rounds=3)
    assert finding.kind == oracle.LOADED


def test_another_open_value_is_a_legal_reading_and_a_house_value_is_not():
    def examined(**values):
        mutant = source_mutants(SPITE)[0]
        return oracle.examine(mutant, lambda reading: Spite(**reading | values), DEFAULT, oracle.SHORT)

    assert examined(ace_rank="high")[:2] == (oracle.LEGAL, "ace_rank=high")
    assert examined(stock_opens=True).kind == oracle.PLAY


@pytest.mark.slow
def test_reordering_buried_cards_is_a_legal_reading_and_changing_the_top_is_not():
    class Reversing(Spite):
        def do_discard(self, player, move):
            self.stocks[player][:-1] = self.stocks[player][-2::-1]
            super().do_discard(player, move)

    class Turning(Spite):
        def do_discard(self, player, move):
            self.stocks[player].reverse()
            super().do_discard(player, move)

    def examined(kind):
        return oracle.examine(source_mutants(SPITE)[0], partial(engine, kind), DEFAULT, oracle.SHORT)

    assert examined(Reversing)[:2] == (oracle.LEGAL, "stock_order=drawn")
    assert examined(Turning).kind == oracle.PLAY


def test_a_mutant_gets_a_reading_under_which_it_shows():
    mutant = replace(find(SPITE, "new", "self.fill_hand(player) -> pass"), live=None)
    house, _ = readings(SPITE)[live_reading(mutant, mutant.build())]
    assert house["first_hand"] == "at-deal"


@pytest.mark.parametrize(("kind", "found"), [(Spite, False), (Lax, False), (Vanishing, True), (object, True)])
def test_the_baseline_sees_only_lost_cards_and_crashes(kind, found):
    seen = baseline(SPITE, partial(engine, kind), partial(engine, Spite), DEFAULT, moves=500)
    assert bool(seen) == found
