"""Work is repeated only over the options that it reads."""

from tablelaw.compiled.game import Game
from tablelaw.judge.reading_masks import readings_of
from tablelaw.rules.loading import load_rulebook
from tablelaw_reference import Expression

BOOK = load_rulebook("match-of-the-century")
READINGS = readings_of(BOOK)


def branches(source, mask=READINGS.every):
    game = Game(BOOK, {})
    return list(
        READINGS.branches(
            game, lambda game: game.evaluate(Expression(source, "test"), ()), mask, {"target": 100}
        )
    )


def test_there_is_one_bit_for_each_reading():
    assert READINGS.every.bit_count() == 248832


def test_the_branches_part_the_readings_by_what_was_read():
    found = branches("solid_bonus + target if press_on else 0")
    assert [branch.result for branch in found] == [102, 101, 103, 104, 105, 106, 0]
    assert [branch.mask.bit_count() for branch in found] == [20736] * 6 + [124416]
    assert sum(branch.mask for branch in found) == READINGS.every
    assert READINGS.decided(found[1].mask) == {"press_on": True, "solid_bonus": 1}


def test_a_ruled_out_value_is_not_tried():
    assert [branch.result for branch in branches("power", READINGS.masks["power"]["sum"])] == ["sum"]
