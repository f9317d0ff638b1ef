"""Play gets each seat to the far edge of a full board, on an engine with only `new` and `apply`."""

import pytest

from tests.run.checks import checked, clauses
from tests.sample_engines.dialects import MATCH
from tests.sample_engines.match import Match, ahead


def wrapping(kind, squares, seat):
    """An engine in which one type of move takes one seat's piece round the far edge."""

    class Wraps(Match):
        def allows(self, move):
            return super().allows(move) or self.wraps(move)

        def wraps(self, move):
            if (move["type"], move["player"], self.turn, self.phase) != (kind, seat, seat, "action"):
                return False
            symbol = self.own_symbol(seat, move["file"], move["row"])
            if (
                self.is_over()
                or not symbol
                or ahead(seat, move["row"], squares) not in (-1, self.rules["rows"])
            ):
                return False
            if kind == "surprise":
                return self.has_special(seat, "surprise")
            return self.holds(seat, move["card"]) and self.card_moves(move["card"], symbol)

        def go(self, piece, file, start, to, power):
            super().go(piece, file, start, to % self.rules["rows"], power)

    return Wraps


class TenthMoveBurnsCard(Match):
    moves = 0

    def count_passes(self, move):
        super().count_passes(move)
        self.moves += 1
        if self.moves % 10 == 0 and len(self.draw) > 1:
            self.discard.append(self.draw.pop())


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize(("kind", "squares", "seat"), [("advance", 1, 1), ("surprise", 2, 0)])
def test_a_piece_that_wraps_round_is_found(kind, squares, seat):
    [failure] = checked(MATCH, wrapping(kind, squares, seat), fail_fast=True, strict=True).failures
    assert (failure.clause, *failure.step.move[:2]) == ("mc.blocked", kind, seat)


@pytest.mark.slow
def test_it_is_found_behind_a_fault_in_every_tenth_move():
    class Both(TenthMoveBurnsCard, wrapping("advance", 1, 0)):
        pass

    found = clauses(checked(MATCH, Both, games=70))
    assert "mc.blocked" in found
    assert len(found) > 1
