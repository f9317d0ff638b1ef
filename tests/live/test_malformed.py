"""`--malformed`: a move that is no move must leave the game as it was."""

import json
import os
from functools import partial
from itertools import islice

import jsonschema
import pytest
import tablelaw
from tablelaw.compiled.game import game_for
from tablelaw.generate.selfplay import play_on
from tablelaw.live.malformed import malformed
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import outside
from tablelaw.rules.variants import schema_path
from tablelaw_reference import Seeded

from tests.run.checks import heads
from tests.sample_engines import reported
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.spite import CLASSIC

slow = pytest.mark.slow
CLAUSE = "engine.malformed"


def check(kind, **arguments):
    """No dialect stands between, since it would read the move itself."""
    bare = type("Bare", (kind,), dict.fromkeys(["load", "legal", "view", "seeded"]))
    return tablelaw.check(SPITE, partial(bare, **CLASSIC), options=CLASSIC, seed=1, games=1, **arguments)


@pytest.mark.parametrize("name", [SPITE, MATCH])
def test_the_schema_or_a_domain_refuses_every_malformed_move(name):
    book = load_rulebook(name)
    game, codec, ways = game_for(book, {}), Codec(book), set()
    schema = jsonschema.Draft202012Validator(json.loads(schema_path(book, "move").read_text("utf-8")))
    state, _ = game.deal(Seeded(1))
    for ply in islice(play_on(game, state, ["random"] * 2, 1), 12):
        for one in malformed(game, codec, state, ply.move):
            ways.add(one.how)
            no_seat = one.key == "player" and one.how == "too-high"
            assert no_seat or not schema.is_valid(one.data) or outside(game, state, codec.read_move(one.data))
        state = ply.after
    assert ways == {"wrong-type", "unknown", "too-low", "too-high", "fraction", "missing"}


def test_without_the_flag_it_is_untested():
    result = check(reported.TakesMinusOneForTheLastPile)
    assert not result.failures and "--malformed" in result.untested[CLAUSE]


@slow
@pytest.mark.thorough(every=2)
@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_the_reference_passes(game):
    result = tablelaw.check(game, "reference", seed=1, games=1, malformed=True)
    assert not result.failures and result.coverage[CLAUSE] > 100


@slow
def test_an_error_is_right_if_the_game_is_as_it_was():
    result = check(reported.Careful, malformed=True)
    assert not result.failures and result.coverage[CLAUSE] > 100 and CLAUSE not in result.untested


@slow
@pytest.mark.thorough(every=2)
@pytest.mark.parametrize(
    "kind, how, said",
    [
        (reported.TakesMinusOneForTheLastPile, "too-low", "accepts it"),
        (reported.CopiesACardFromPastTheEnd, "too-high", "changes the game"),
    ],
    ids=["accepted", "changed"],
)
def test_a_fault_is_found_and_its_case_passes_once_it_is_fixed(tmp_path, kind, how, said):
    result = check(kind, malformed=True, save_cases=tmp_path)
    assert heads(result) == {f"{CLAUSE}/{how}"} and said in result.failures[0].message
    assert heads(check(kind, cases=tmp_path)) == heads(result)
    assert "1 case: 1 passed, 0 failed, 0 not run." in check(reported.Careful, cases=tmp_path).notes


class Exits(reported.Careful):
    def __init__(self):
        super().__init__(**CLASSIC)

    def validate(self, move):
        if move.get("to") == -1:
            os._exit(1)
        super().validate(move)


@slow
def test_an_engine_that_exits_fails():
    run = partial(tablelaw.check, SPITE, "tests.live.test_malformed:Exits", options=CLASSIC, seed=1, games=1)
    assert heads(run(malformed=True)) == {f"{CLAUSE}/too-low"}


class SkipsEveryIllegalMove(reported.Careful):
    def apply(self, move):
        return super().apply(move) or NotImplemented


@slow
@pytest.mark.thorough
def test_it_is_inconclusive_if_nothing_shows_the_game_after_an_error():
    result = check(SkipsEveryIllegalMove, only=CLAUSE)
    assert result.verdict == "inconclusive" and CLAUSE in result.untested
