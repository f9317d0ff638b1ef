"""The named properties are worked out on every step, whatever else is wrong, and shown in every report."""

import json
from xml.etree.ElementTree import fromstring

import pytest
import tablelaw
from tablelaw.compiled.game import game_for
from tablelaw.judge.record import Record
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude
from tablelaw.properties import properties
from tablelaw.report.junit import junit_xml
from tablelaw.report.result_json import result_json
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.steps import Step
from tablelaw.run.verify import verify
from tablelaw_reference import InputError

from tests.reference.books import toy
from tests.sample_engines.spite import Spite

GAME = "spite-and-malice"
BOOK = load_rulebook(GAME)
RULES = tablelaw.Rules(GAME)


class EatsOnIllegalMove(Spite):
    """The fault that the judge names is the acceptance, and not the card."""

    def apply(self, move):
        if not super().apply(move) and move["type"] == "discard":
            state = self.state()
            self.load(state | {"draw": state["draw"][1:]})
        return True


def broken(result):
    return {name for name, held in result.properties.items() if not held.holds}


@pytest.mark.slow
def test_a_correct_engine_meets_each_property_on_every_step_that_could_break_it():
    result = tablelaw.check(GAME, Spite, seed=1, games=4)
    assert not broken(result)
    assert result.properties["conservation"].steps == result.moves < result.properties["card-total"].steps
    assert 0 < result.properties["stock-only-win"].steps < 100


@pytest.mark.thorough
@pytest.mark.slow
def test_a_card_lost_in_a_step_that_is_blamed_on_something_else_is_seen_by_every_report():
    result = tablelaw.check(GAME, EatsOnIllegalMove, seed=1, games=2)
    assert {"conservation", "card-total"} <= broken(result)
    steps = result.properties["conservation"].steps
    assert result_json(result)["properties"]["conservation"] == {"steps": steps, "holds": False}
    assert f"BROKEN conservation {steps:,} steps" in " ".join(result_text(result, verbose=True).split())
    test = fromstring(junit_xml(result)).find(".//testcase[@name='conservation']")
    assert test[0].tag == "failure"


def ended(winner, stocks, draw):
    state = RULES.deal(1)
    cards = [card for side in state["players"] for card in side["stock"] + side["hand"]] + state["draw"]
    sides = [{"stock": [cards.pop() for _ in range(size)], "hand": [], "discards": []} for size in stocks]
    state |= {"players": sides, "draw": [cards.pop() for _ in range(draw)], "result": {"winner": winner}}
    sides[0]["discards"] = [cards]
    return Step(None, None, True, Codec(BOOK).read_state(state))


@pytest.mark.parametrize(
    "blocked_winner, winner, stocks, draw, holds",
    [
        ("nobody", 0, (0, 3), 20, True),
        ("nobody", 0, (2, 3), 0, False),
        ("nobody", None, (2, 3), 0, None),
        ("smaller-stock", 0, (2, 3), 0, True),
        ("smaller-stock", 1, (2, 3), 0, False),
        ("smaller-stock", 1, (3, 3), 0, False),
        # An engine may clear the table into the draw pile once a game is over.
        ("smaller-stock", 0, (2, 3), 20, True),
    ],
)
def test_who_may_win(blocked_winner, winner, stocks, draw, holds):
    game = game_for(BOOK, {"blocked_winner": blocked_winner})
    assert properties(BOOK)["stock-only-win"].test(game, ended(winner, stocks, draw)) is holds


@pytest.mark.parametrize("detect", [False, True])
def test_a_house_deck_breaks_the_card_total_unless_house_rules_are_being_detected(detect):
    record = Record(Standard(BOOK, detect=detect))
    record.add(
        Step(None, None, True, Codec(BOOK).read_state(tablelaw.Rules(GAME, options={"wilds": 4}).deal()))
    )
    assert conclude(record, "check", False).properties["card-total"].holds is detect


def test_a_trace_is_held_to_them_too(tmp_path):
    before = RULES.deal(1)
    move = RULES.legal(before)[0]
    after = RULES.apply(before, move)
    lines = [{"game": GAME, "state": before}, {"move": move, "state": after | {"draw": after["draw"][1:]}}]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    [result] = verify([str(tmp_path / "t.jsonl")])
    assert broken(result) == {"conservation", "card-total", "deck-cards"}


def test_two_properties_cannot_share_an_id(tmp_path):
    with pytest.raises(InputError, match="another property has the id conservation"):
        toy(tmp_path, invariants=[{"id": "conservation", "clause": "c", "that": "True"}])
