"""What the manual says that a check does not do is so."""

import json
import runpy

import pytest
import tablelaw
from jsonschema import Draft202012Validator
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.variants import schema_path

from tests.docs.test_docs import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("game", builtin_games())
def test_no_negative_or_malformed_move_is_sent(game):
    book, sent = load_rulebook(game), set()

    class Recorder(ReferenceEngine):
        def apply(self, move):
            sent.add(json.dumps(move))
            return super().apply(move)

    tablelaw.check(game, lambda: Recorder(book), seed=1, games=4)
    validator = Draft202012Validator(json.loads(schema_path(book, "move").read_text(encoding="utf-8")))
    assert len(sent) > 100
    for move in map(json.loads, sent):
        validator.validate(move)
        assert all(value >= 0 for value in move.values() if isinstance(value, int)), move


@pytest.mark.slow
def test_textarena_lets_a_player_draw_in_mid_turn():
    pytest.importorskip("textarena")
    adapter = runpy.run_path(str(ROOT / "docs" / "examples" / "textarena_adapter.py"))["Adapter"]()
    adapter.new(1)
    hand = adapter.env.players[0]["hand"]
    hand[0] = "K♠"
    assert adapter.apply({"type": "play_hand", "player": 0, "card": "K♠", "to": 0})
    assert len(hand) == 4
    adapter.env.step("[draw]")
    assert (len(hand), adapter.state()["turn"]) == (5, 0)
