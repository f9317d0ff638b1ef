"""Views of every shape: only real leaks fail."""

import itertools
import random

import pytest

from tests.run.checks import checked, clauses, named
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite, rank


class OwnSeatFirst(Spite):
    def view(self, player):
        view = super().view(player)
        view["players"] = view["players"][player:] + view["players"][:player]
        return view


class TopsOnly(Spite):
    def view(self, player):
        view = super().view(player)
        for side in view["players"]:
            side["stock"], side["discards"] = side["stock"][-1:], [pile[-1:] for pile in side["discards"]]
        return view


class CardBacks(Spite):
    def view(self, player):
        view = super().view(player)
        view["players"][1 - player]["hand"] = ["??"] * len(self.hands[1 - player])
        return view | {"draw": len(self.draw)}


class ListsTheUnseen(Spite):
    def view(self, player):
        unseen = self.draw + self.hands[1 - player] + self.stocks[0][:-1] + self.stocks[1][:-1]
        return {"hand": sorted(self.hands[player]), "unseen": sorted(unseen)}


class NoisyText(Spite):
    def __init__(self):
        super().__init__()
        self.noise, self.ticks = random.Random(5), itertools.count()

    def view(self, player):
        return f"tick {next(self.ticks) % 2} coin {self.noise.randrange(2)}: {sorted(self.hands[player])}"


class CountsHiddenKings(NoisyText):
    def view(self, player):
        return f"{super().view(player)} {sum(rank(card) == 'K' for card in self.hands[1 - player])}"


class ShowsSecondStockCard(Spite):
    def view(self, player):
        return {"hint": {"next": self.stocks[player][-2:-1]}}


class ShowsTheWrongSeat(Spite):
    def view(self, player):
        return super().view(0)


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize("engine", [OwnSeatFirst, TopsOnly, CardBacks, ListsTheUnseen, NoisyText], ids=named)
def test_an_honest_view_passes(engine):
    result = checked(SPITE, engine, None, games=4)
    assert not result.failures
    assert result.coverage["sm.hidden"]


@pytest.mark.slow
@pytest.mark.parametrize("engine", [CountsHiddenKings, ShowsSecondStockCard, ShowsTheWrongSeat], ids=named)
def test_a_leak_is_found(engine):
    assert clauses(checked(SPITE, engine, None, fail_fast=True)) == {"sm.hidden"}


@pytest.mark.slow
def test_the_failure_shows_the_part_of_the_view_that_changed():
    [failure] = checked(SPITE, ShowsSecondStockCard, None, fail_fast=True).failures
    assert "view.hint.next.0" in failure.message


def test_a_view_that_cannot_be_compared_is_untested():
    assert "sm.hidden" in checked(SPITE, NoisyText, ("view",), games=2).untested


@pytest.mark.slow
def test_a_board_turned_toward_its_player_passes():
    class Turned(Match):
        def view(self, player):
            view = super().view(player)
            return view | {"board": [line[::-1] for line in view["board"][::-1]]} if player else view

    assert not checked(MATCH, Turned, None, games=6).failures


@pytest.mark.slow
def test_a_leak_of_one_bit_in_the_middle_of_a_fight_is_found():
    class Tells(Match):
        def view(self, player):
            answers = [move["type"] for move in self.legal()] if self.phase == "defend" else []
            return super().view(player) | {"must_yield": answers == ["yield"]}

    assert clauses(checked(MATCH, Tells, None, fail_fast=True)) == {"mc.hidden"}
