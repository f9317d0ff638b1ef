"""An engine may give null for each card that no player can see."""

import json
import re
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import pytest
import tablelaw
from hypothesis import given, settings
from hypothesis import strategies as st
from tablelaw.compiled.game import game_for
from tablelaw.generate.rulebook_policies import policy_names
from tablelaw.generate.selfplay import play_on
from tablelaw.judge.compare_step import examine
from tablelaw.judge.standard import Standard
from tablelaw.judge.state_reader import StateReader
from tablelaw.option_values import parse_options
from tablelaw.report.result_html import result_html
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.steps import Step
from tablelaw_reference import Seeded

from tests.reference.books import toy
from tests.run.checks import checked, clauses, inferred, named
from tests.sample_engines import match_faults, spite_faults
from tests.sample_engines.dialects import MATCH, SPITE, Dialect, random_engine
from tests.sample_engines.face_down import FaceDown, hidden
from tests.sample_engines.match import Match
from tests.sample_engines.spite import CLASSIC, Spite
from tests.tools.running import run

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
FEW_CARDS = CLASSIC | {"copies": 3, "wilds": 4, "stock_size": 6}
RESHUFFLING = [
    (SPITE, FEW_CARDS | {"recycle": "when-empty"}),
    (SPITE, FEW_CARDS | {"refill": "turn-end"}),
    (MATCH, {"draw": "refill-both", "empty_deck": "reshuffle", "files": 2, "rows": 4}),
    (MATCH, {"draw": "replace", "empty_deck": "reshuffle"}),
]


def face_down(make, features=(), **dialect):
    return lambda: FaceDown(Dialect(make(), features, **dialect))


def wrong_when_hidden(book, options, seed, hide, length=300):
    game, codec = game_for(book, options), Codec(book.under(options))
    reader, state = StateReader(Standard(book, options)), game.deal(Seeded(seed))[0]
    steps = [reader.deal(hide(codec.write_state(state)))]
    policy = Random(seed).choice(policy_names(book))
    for ply in islice(play_on(game, state, [policy] * game.book.players, seed), length):
        step = Step(steps[-1].after, ply.move, True, None)
        steps.append(reader.answered(hide(codec.write_state(ply.after)), step))
    assert steps[-1].face_down
    return [step for step in steps if examine(game, step).fault]


@settings(max_examples=40)
@given(st.sampled_from([*RESHUFFLING, (SPITE, None), (MATCH, None)]), st.integers(0, 2**31), st.booleans())
def test_hiding_the_face_down_cards_of_a_right_step_never_makes_it_wrong(setting, seed, discards):
    book = load_rulebook(setting[0])
    options = parse_options(book, setting[1] or random_engine(book.id, Random(seed))[2])
    assert wrong_when_hidden(book, options, seed, partial(hidden, discards=discards)) == []


def test_cards_may_come_off_the_top_of_a_face_down_pile(tmp_path):
    zones = {
        "deck": {"clause": "c", "holds": "cards", "shape": "pile", "visible": "nobody"},
        "box": {"clause": "c", "holds": "cards", "shape": "bag"},
        "own": {"clause": "c", "holds": "cards", "shape": "bag", "owner": "player", "visible": "owner"},
    }
    kinds = {"cards": {"clause": "c", "attributes": {"rank": {"values": list("ABCDEF")}}}}
    setup = [{"clause": "c", "create": str(list("ABCDEF" * 2)), "to": "box"}]
    setup.append({"clause": "c", "draw": 12, "from": "box", "to": "deck"})
    deal = [{"move": "top", "from": "deck", "to": f"{side}.own"} for side in ("me", "other", "me")]
    moves = {
        "go": {"clause": "c", "require": [{"clause": "c", "that": "deck and player == 0"}], "effects": deal}
    }
    book = toy(tmp_path, kinds=kinds, zones=zones, setup=setup, moves=moves)
    for seed in range(10):
        assert (
            wrong_when_hidden(book, {}, seed, lambda state: state | {"deck": [None] * len(state["deck"])})
            == []
        )


@pytest.mark.parametrize(
    "features", [(), pytest.param(("seed", "load", "legal", "view"), marks=pytest.mark.slow)]
)
def test_a_correct_engine_conforms_and_is_told_what_was_not_tested(features):
    result = checked(SPITE, face_down(partial(Spite, **FEW_CARDS), features), None, FEW_CARDS, games=8)
    assert (result.verdict, result.findings, result.face_down) == ("conforms", (), ("stock", "draw"))
    assert result.untested["sm.shuffle"] == "cards are face down" and "stock_order" not in inferred(result)
    assert "stock, draw" in result_text(result)


@pytest.mark.parametrize(
    "game, fault",
    [
        (SPITE, spite_faults.CompletedPileVanishes),
        (SPITE, spite_faults.BuriedTwinRemoved),
        pytest.param(MATCH, match_faults.AttackerWinsTies, marks=pytest.mark.slow),
    ],
    ids=named,
)
def test_a_fault_is_found(game, fault):
    result = checked(game, face_down(fault), None, fault.settings, fail_fast=True)
    assert result.verdict == "fails" and clauses(result) <= set(fault.clauses)


@pytest.mark.slow
def test_no_guess_is_drawn_or_saved_and_the_case_runs_again(tmp_path):
    engine = face_down(spite_faults.CompletedPileVanishes)
    result = tablelaw.check(SPITE, engine, seed=1, fail_fast=True, save_cases=tmp_path)
    [failure] = result.failures
    assert failure.message.endswith("the game loses 12 cards")
    text, case = result_text(result), Path(failure.case).read_text(encoding="utf-8")
    assert re.search(r"engine +draw +\d+ (cards|hidden)\n", text) and "missing" not in text + result_html(
        result
    )
    assert all(
        re.fullmatch(r"(null, )*\w+", cards)
        for cards in re.findall(r"stock: \[(.*?)\]", " ".join(case.split()))
    )
    for make, verdict in ((spite_faults.CompletedPileVanishes, "fails"), (Spite, "conforms")):
        again = tablelaw.check(SPITE, face_down(make, ("load",)), cases=tmp_path, games=1, only="sm.deck")
        assert again.verdict == verdict


def test_a_deal_that_does_not_fit_says_which_options_to_set():
    [failure] = checked(SPITE, face_down(partial(Spite, copies=12)), None).failures
    assert failure.clause == "sm.deck" and "152 cards, and the options give 104" in failure.message
    assert "copies, wilds, jokers, without_rank" in failure.message
    deck = [f"{symbol}{number}" for symbol in "KQRBN" for number in (1, 2, 3)] * 3 + ["P1"] * 5
    with pytest.raises(tablelaw.InputError, match="--set deck="):
        checked(MATCH, face_down(partial(Match, deck=deck)), None)
    assert checked(MATCH, face_down(partial(Match, deck=deck)), None, {"deck": deck}, games=6).findings == ()


def test_a_card_that_a_player_can_see_may_not_be_null():
    class Shy(Spite):
        def state(self):
            state = hidden(super().state())
            state["players"][0]["stock"][-1] = None
            return state

    [failure] = checked(SPITE, Shy, None).failures
    assert "state.players.0.stock: null is only for a card that no player can see" in failure.message


@pytest.mark.slow
def test_a_trace_and_under_test_take_face_down_cards(tmp_path):
    engine, random = FaceDown(spite_faults.CompletedPileVanishes()), Random(1)
    engine.new(1)
    lines = [{"game": SPITE, "state": engine.state()}]
    while len(lines) < 150 and (moves := engine.legal()):
        engine.apply(move := random.choice(moves))
        lines.append({"move": move, "state": engine.state()})
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert "the game loses 12 cards" in run("verify", tmp_path / "t.jsonl").stdout
    with tablelaw.under_test(SPITE, face_down(Spite, ("load",)), seed=1) as tested:
        assert tested.holds("conservation") and tested.holds(lambda step: not any(step.after["draw"]))


@pytest.mark.slow
@pytest.mark.parametrize("flags, status", [("", 0), ("--lose-piles", 1)])
def test_the_example_server(flags, status, monkeypatch, tmp_path):
    monkeypatch.setenv("SERVER_FLAGS", flags)
    monkeypatch.chdir(tmp_path)
    done = run(
        "check",
        SPITE,
        f"{EXAMPLES}/server_adapter.py:Adapter",
        "--only",
        "sm.deck",
        "--games",
        2,
        "--seed",
        1,
    )
    assert done.exit_code == status, done.stdout


@pytest.mark.parametrize("players", [2, 3])
def test_two_players_may_draw_across_one_reshuffle(players):
    book = load_rulebook(SPITE)
    few = {"copies": 3 * players, "wilds": 4, "stock_size": 18, "hand_size": 6, "players": players}
    options = parse_options(book, few | {"refill": "turn-end", "recycle": "when-empty", "stock_opens": True})
    assert [step for seed in range(25) for step in wrong_when_hidden(book, options, seed, hidden)] == []
