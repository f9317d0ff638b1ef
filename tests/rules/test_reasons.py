"""Every refusal has a reason, filled in from its position."""

from random import Random

import pytest
import tablelaw
from tablelaw.compiled.game import game_for
from tablelaw.generate.rulebook_policies import choose, policy_names
from tablelaw.report.result_json import result_json
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.loading import check_expressions, load_rulebook
from tablelaw.rules.refusal_reasons import in_words, reason
from tablelaw.rules.wording import headline
from tablelaw_reference import Seeded

from tests.reference.books import LEDUC, edited
from tests.run.checks import checked
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.spite_faults import TwoOpensPile

READINGS = [
    (SPITE, {"wild_not": ("A", "2"), "discard_wild": False}),
    (MATCH, {"draw": "each-turn", "files": 2, "rows": 4, "one_of_type": True, "defence_symbol": "either"}),
]


@pytest.mark.parametrize(("name", "options"), READINGS, ids=["spite", "match"])
def test_each_row_gives_its_own_reason_wherever_it_refuses(name, options):
    book, random, met = load_rulebook(name), Random(0), set()
    check_expressions(book)
    game = game_for(book, options)
    rows = [(move_type, row) for move_type in book.moves for row in book.moves[move_type].require]
    assert all(row.reason and "{" not in in_words(book, row) for _, row in rows)
    for seed, policy in enumerate(policy_names(book)):
        state, _ = game.deal(chance := Seeded(seed))
        for _ in range(120):
            for move_type, row in rows:
                for move in game.near(state, move_type, row)[:1]:
                    said = reason(game, state, move, row)
                    assert said != headline(book, row.clause, options) and "{" not in said
                    met.add(row)
            if moves := game.legal(state):
                state, _ = game.apply(state, choose(game, policy, state, moves, random), chance)
    assert len(met) > len(rows) / 2


def test_the_api_names_the_play_that_is_owed():
    rules = tablelaw.Rules(SPITE)
    state = rules.deal() | {"centre": [["AS", "2S", "3S", "4S"]], "turn": 0}
    state["players"][0] |= {"hand": ["8D", "5H"], "stock": ["9C"]}
    discard = {"type": "discard", "player": 0, "card": "8D", "to": 0}
    assert rules.reason(state, discard) == "the 5 in your hand fits centre pile 0"
    assert rules.reason(state, discard | {"type": "play_hand", "card": "5H"}) is None
    with pytest.raises(tablelaw.IllegalMove, match="breaks sm.hand: there is no 5♣ in your hand"):
        rules.apply(state, discard | {"type": "play_hand", "card": "5C"})


def test_a_failure_says_why_the_move_is_illegal():
    result = checked(SPITE, TwoOpensPile, fail_fast=True)
    why = "the 2 is neither an ace nor wild, and cannot start a pile"
    assert f"expected   refused: {why}" in result_text(result)
    assert result_json(result)["failures"][0]["reason"] == why


def test_a_row_without_a_reason_quotes_its_clause():
    rules = tablelaw.Rules(LEDUC)
    state = rules.deal()
    late = {"type": "call", "player": 1 - state["turn"]}
    assert rules.reason(state, late) == headline(load_rulebook(LEDUC), "lp.turn")


@pytest.mark.parametrize("keys", ["reason: 'you owe {owe}'", "reason: x, witness: {cal: true}"])
def test_a_mistake_in_a_reason_is_refused_with_its_line(tmp_path, keys):
    with pytest.raises(tablelaw.InputError, match=r"rules.yaml:\d+: .*Did you mean"):
        load_rulebook(
            edited(LEDUC, tmp_path, "that: raises < raise_limit}", f"that: raises < raise_limit, {keys}}}")
        )
