"""The reference conforms to rulebooks whose draws cannot be read off its states one by one."""

import pytest
import tablelaw

from tests.reference.books import toy

SETUP = [{"clause": "c", "create": "repeat(['A', 'B', '10'], 6)", "to": "bag"}]
PROPERTIES = {"result": "c", "fair": "d"}
LAST = {"when": "len(bag) < 6", "winner": None}


def checked(folder, setup, *effects):
    moves = {"go": {"clause": "c", "effects": [*effects, LAST]}}
    toy(folder, setup=SETUP + setup, properties=PROPERTIES, moves=moves)
    return tablelaw.check(folder, "reference", seed=1, games=60)


@pytest.mark.slow
def test_drawing_until_a_card_fits_is_followed(tmp_path):
    until = {"each": {"i": "range(18)"}, "when": "bag and 'A' not in me.held", "draw": 1}
    away = {"move": "all", "from": "me.held", "to": "other.held"}
    result = checked(tmp_path, [], away, until | {"from": "bag", "to": "me.held"})
    assert (result.verdict, result.failures) == ("conforms", ())


@pytest.mark.slow
def test_a_bias_that_the_tables_seem_to_have_themselves_is_no_failure(tmp_path):
    turn_up = {"clause": "c", "draw": 1, "from": "bag", "to": "heap"}
    put_back = {"move": "top", "from": "heap", "to": "bag"}
    again = {
        "clause": "c",
        "each": {"i": "range(9)"},
        "when": "top(heap) == 'A'",
        "effects": [put_back, turn_up],
    }
    result = checked(tmp_path, [turn_up, again], {"draw": 6, "from": "bag", "to": "me.held"})
    assert not result.failures
    assert "d" in result.untested


def test_a_pile_in_no_known_order_is_refused(tmp_path):
    with pytest.raises(tablelaw.InputError, match="a bag has no order"):
        checked(tmp_path, [], {"move": "all", "from": "me.held", "to": "heap"})
