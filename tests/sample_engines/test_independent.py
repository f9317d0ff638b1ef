"""The independent engines, their dialects and their faults do what other tests rely on."""

import json
import pickle
import random
from collections import Counter

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.generate import rulebook_policies
from tablelaw.option_values import parse_options
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import canonical

from tests.benchmarks.oracle_states import Following, meaning
from tests.sample_engines import match_faults, spite_faults
from tests.sample_engines.dialects import (
    CONVENTIONS,
    HOUSE,
    MATCH,
    OPEN,
    SPITE,
    Dialect,
    build,
    random_engine,
)
from tests.sample_engines.match import Match
from tests.sample_engines.spite import CLASSIC, Spite, rank


def choose(moves, rng):
    eager = [move for move in moves if move["type"] not in ("discard", "exchange", "retire")]
    return rng.choice([move for move in eager if move["type"] == "play_stock"] or eager or moves)


def spite_cards(state):
    piles = [state["draw"], state.get("aside", []), *state["centre"]]
    for player in state["players"]:
        piles += [player["stock"], player["hand"], *player["discards"]]
    return Counter(card for pile in piles for card in pile)


def match_material(state):
    items = state["draw"] + state["discard"] + state["spent"]
    items += [piece for file in state["board"] for piece in file if piece]
    for colour, player in zip("wb", state["players"], strict=True):
        items += player["hand"] + player["specials"]
        items += [colour + symbol for zone in ("reserve", "scored", "lost") for symbol in player[zone]]
    return Counter(items)


def test_the_worked_example():
    engine = Spite()
    engine.new(0)
    state = engine.state() | {"turn": 0}
    state["players"][0] |= {"stock": ["9C"], "hand": ["AS", "2C", "JS", "7C", "8H"]}
    engine.load(state)
    moves = [("discard", "JS"), ("play_hand", "2C"), ("play_hand", "AS"), ("play_hand", "2C")]
    moves += [("play_hand", "7C"), ("discard", "JS")]
    answers = [engine.apply({"type": kind, "player": 0, "card": card, "to": 0}) for kind, card in moves]
    assert answers == [False, False, True, True, False, True]
    assert engine.state()["turn"] == 1


def test_a_winning_attacker_presses_on_with_its_spare_power():
    engine = Match(files=1, rows=4)
    engine.new(0)
    state = engine.state() | {"turn": 0, "board": [["wN", "bP", None, None]]}
    state["players"][0]["hand"], state["players"][1]["hand"] = ["N6"], ["P1"]
    engine.load(state)
    assert engine.apply({"type": "advance", "player": 0, "card": "N6", "file": 0, "row": 0})
    assert not engine.apply({"type": "yield", "player": 1})
    assert engine.apply({"type": "defend", "player": 1, "card": "P1", "solid": True})
    assert engine.state()["attack"] == {"piece": "wN", "file": 0, "from": 1, "to": 2, "power": 3}


@pytest.mark.parametrize("game", [SPITE, MATCH])
@pytest.mark.parametrize("seed", range(12))
def test_a_random_engine_accepts_its_legal_moves_and_keeps_its_material(game, seed):
    rng = random.Random(seed)
    factory, to_set, reading = random_engine(game, rng)
    engine = pickle.loads(pickle.dumps(factory))(features=("load", "legal", "view"))
    assert to_set.items() <= reading.items()
    assert engine.engine.rules == reading
    material = spite_cards if game == SPITE else match_material
    engine.new(seed)
    dealt = material(engine.state())
    for step in range(80):
        if step % 10 == 0 and not engine.state()["result"]:
            engine.load(json.loads(json.dumps(engine.state())))
            assert engine.view(0) != engine.view(1)
        if moves := engine.legal():
            assert engine.apply(choose(moves, rng)) is True
        assert material(engine.state()) == dealt
        assert bool(engine.state()["result"]) != bool(engine.legal())


@pytest.mark.parametrize("game", [SPITE, MATCH])
def test_random_engines_take_every_open_value_and_vary_every_option(game):
    for name, option in load_rulebook(game).options.items():
        if option.kind == "open":
            assert set(OPEN[game][name] if name in OPEN[game] else option.open_values[:1]) == set(
                option.open_values
            )
        elif option.kind == "house":
            assert name in HOUSE[game]


FEW_CARDS = {"copies": 2, "wilds": 6, "stock_size": 3, "hand_size": 3}
VARIANTS = [
    (SPITE, {"must_open": False, "king_rank": "low", "stock_order": "drawn", "stock_opens": True}),
    (SPITE, FEW_CARDS | {"must_play_wild": False, "discard_wild": False, "wild_not": ["A", "3"]}),
    (SPITE, FEW_CARDS | {"top_rank": "K", "jokers": 9, "wild_not": ["K"], "ace_rank": "high"}),
    (SPITE, FEW_CARDS | {"players": 3, "first_hand": "at-deal", "blocked_winner": "smaller-stock"}),
    (SPITE, FEW_CARDS | {"players": 6, "jokers": 8, "refill": "turn-end"}),
    (MATCH, match_faults.FIGHTS | {"draw": "replace", "defence_symbol": "either", "solid_bonus": 6}),
    (MATCH, match_faults.FIGHTS | {"draw": "replace", "empty_deck": "end-on-need", "one_of_type": True}),
    (MATCH, match_faults.FIGHTS | {"empty_deck": "end-on-need", "solid_bonus": 4}),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_an_engine_plays_a_variant_as_the_tables_do(name, options):
    book, engine, rng = load_rulebook(name), build(name, options), random.Random(0)
    game = game_for(book, parse_options(book, engine.engine.rules))
    codec = Codec(game.book)
    for seed, policy in enumerate(rulebook_policies.policy_names(book)):
        engine.new(seed)
        state = codec.read_state(engine.state())
        assert meaning(game, game.deal(Following(game.book, state))[0]) == meaning(game, state)
        for _ in range(80):
            moves, theirs = game.legal(state), map(codec.read_move, engine.legal())
            assert {canonical(game, state, m) for m in moves} == {canonical(game, state, m) for m in theirs}
            if not moves:
                break
            move = canonical(game, state, rulebook_policies.choose(game, policy, state, moves, rng))
            assert engine.apply(codec.write_move(move))
            before, state = state, codec.read_state(engine.state())
            expected = game.apply(before, move, Following(game.book, state))[0]
            assert meaning(game, expected, before) == meaning(game, state, before)


@pytest.mark.parametrize("cards", CONVENTIONS[SPITE]["cards"])
@pytest.mark.parametrize("drop_empty", [False, True])
def test_a_move_names_piles_as_they_were_last_reported(cards, drop_empty):
    engine = Dialect(Spite(**CLASSIC), cards=cards, drop_empty=drop_empty, reorder_rows=True, lower_case=True)
    rng = random.Random(1)
    engine.new(1)
    for _ in range(60):
        before, move = engine.state(), choose(engine.legal(), rng)
        piles = before["players"][move["player"]]["discards"]
        assert engine.apply(move)
        if move["type"] == "play_discard":
            assert piles[move["pile"]][-1] == move["card"]
        if move["type"] == "discard":
            assert [*[*piles, []][move["to"]], move["card"]] in engine.state()["players"][move["player"]][
                "discards"
            ]


def test_a_dialect_has_only_its_features():
    first, second = (Dialect(Spite(), features=("legal",)) for _ in range(2))
    assert [hasattr(first, name) for name in ("load", "legal", "view", "options")] == [
        False,
        True,
        False,
        False,
    ]
    assert not first.seeded
    first.new(1)
    second.new(2)
    assert first.state() == second.state()
    second.new(2)
    assert first.state() != second.state()


def test_a_view_hides_what_it_should():
    engine = Spite(first_hand="at-deal")
    engine.new(0)
    shown = spite_cards(engine.view(0))
    assert shown.total() - shown[None] == 7


def test_the_biased_deal_keeps_kings_out_of_the_stocks():
    engine = spite_faults.NoKingsInStocks()
    engine.new(0)
    assert "K" not in {rank(card) for stock in engine.stocks for card in stock}


def test_every_match_clause_has_a_fault():
    first = {fault.clauses[0] for fault in match_faults.FAULTS}
    assert len({clause for clause in first if clause.startswith("mc.")}) == 28


@pytest.mark.parametrize("fault", spite_faults.FAULTS + match_faults.FAULTS)
def test_a_faulty_engine_plays_the_same_game_in_every_instance(fault):
    def game():
        engine, rng = fault(), random.Random(0)
        engine.new(0)
        for _ in range(20):
            if moves := engine.legal():
                engine.apply(choose(moves, rng))
        return engine.state()

    assert fault.clauses
    assert game() == game()
