"""The independent engines, their dialects and their faults do what other tests rely on."""

import json
import pickle
import random
from collections import Counter

import pytest

from tests.engines import match_faults, spite_faults
from tests.engines.dialects import CONVENTIONS, MATCH, SPITE, Dialect, random_engine
from tests.engines.match import Match
from tests.engines.spite import CLASSIC, Spite, rank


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
