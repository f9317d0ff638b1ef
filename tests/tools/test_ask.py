"""`ask`: its answers are the reference's, and a position is read as a player types it."""

import json
from itertools import islice, product
from math import prod
from pathlib import Path
from random import Random

import pytest
from tablelaw.compiled.game import compiled
from tablelaw.generate.rulebook_policies import policy_names
from tablelaw.generate.selfplay import Keyed, play_on
from tablelaw.report.ask import legal_json, outcomes_json, outcomes_text
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import outside
from tablelaw.rules.options import impossible
from tablelaw.tools.ask.answers import ask_legal, ask_move
from tablelaw.tools.ask.unspecified_parts import Position
from tablelaw_reference import Interpreter, is_over

from .running import MATCH, SPITE, result, run

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
LEDUC, DESCENDING = EXAMPLES / "leduc", EXAMPLES / "descending"
FIGHT = ("board=0,2:wP 0,3:bN", "attack=wP 0 2 3 4")


def at(*parts):
    return [word for part in parts for word in ("--at", part)]


def verdicts(game, *args):
    return [(one["options"], one.get("because", True)) for one in result("ask", game, *args)["answers"]]


def readings(book, fixed, named, random, most):
    """Every open reading, or a sample if they are too many; and one for each set of options in `named`."""
    free = {name: option.open_values for name, option in book.options.items() if name not in fixed}

    def any_reading():
        return {name: random.choice(values) for name, values in free.items()}

    if prod(map(len, free.values())) <= most:
        found = [dict(zip(free, values, strict=True)) for values in product(*free.values())]
    else:
        found = [any_reading() for _ in range(most)]
    found += [any_reading() | options for options in named]
    return [one | fixed for one in found if not impossible(book, one | fixed)]


def questions(book, fixed, random, count):
    """States from play under random readings, with the move that was made or an earlier one."""
    found, made = {}, []
    for policy in policy_names(book):
        game = compiled(book, fixed).under(random.choice(readings(book, fixed, [], random, 1)))
        state = game.deal(Keyed(random.random()))[0]
        for ply in islice(play_on(game, state, [policy] * game.book.players, random.random()), 60):
            found[ply.move[0], *ply.fired] = state, ply.move
            made.append(ply.move)
            name, _, *params = random.choice(made)
            stale = (name, ply.move[1], *params)
            if not outside(game, state, stale):
                found[name, *game.objections(state, stale)[:1]] = state, stale
            state = ply.after
    return random.sample(list(found.values()), min(count, len(found)))


def fits(options, reading):
    return all(reading[name] == value for name, value in options.items())


BOOKS = [
    (SPITE, {}),
    (SPITE, {"players": 3}),
    (MATCH, {"rows": 4, "files": 2}),
    (LEDUC, {}),
    (DESCENDING, {}),
]


@pytest.mark.thorough(every=2)
@pytest.mark.parametrize(("count", "most"), [(2, 4), pytest.param(8, 128, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "fixed"), BOOKS)
def test_each_reading_has_one_answer_and_it_is_the_references(name, fixed, count, most):
    book, random = load_rulebook(name).under(fixed), Random(count)
    asked = questions(book, fixed, random, count)
    assert len(asked) > 1
    for state, move in asked:
        answer = ask_move(compiled(book, fixed), Position(state), move)
        assert outcomes_text(answer)
        answers = outcomes_json(answer)["answers"]
        for reading in readings(book, fixed, [one["options"] for one in answers], random, most):
            [given] = [one for one in answers if fits(one["options"], reading)]
            reference = Interpreter(book, reading)
            rows = reference.objections(state, move)
            assert (given["accepted"], given.get("because")) == (not rows, rows[0].clause if rows else None)
            if not rows:
                assert given["state"] == Codec(book).write_state(reference.apply(state, move, Keyed(0))[0])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "fixed"), BOOKS)
def test_the_listed_moves_are_the_references_under_each_reading(name, fixed):
    book, random = load_rulebook(name).under(fixed), Random(1)
    for state, _ in questions(book, fixed, random, 5):
        moves = legal_json(ask_legal(compiled(book, fixed), Position(state)))["moves"]
        assert moves or is_over(state)
        for reading in readings(book, fixed, [], random, 10):
            listed = [one["move"] for one in moves if any(fits(when, reading) for when in one["when"])]
            assert set(map(Codec(book).read_move, listed)) == set(Interpreter(book, reading).legal(state))


def test_only_the_option_that_matters_is_named_with_a_reason_that_holds_throughout():
    refused, allowed = result("ask", SPITE, *at("centre=4, 9", "hand=K 5 8", "stock=A"), "discard 8 0")[
        "answers"
    ]
    assert (refused["options"], refused["because"]) == ({"must_play": True}, "sm.must-play")
    assert (refused["reason"], refused["basis"]) == ("the 5 in your hand fits centre pile 0", "stated")
    assert (allowed["options"], allowed["accepted"]) == ({"must_play": False}, True)
    assert allowed["state"]["centre"][0] == ["A", "2", "3", "4"]
    assert allowed["state"]["players"][0]["discards"][0] == ["8"]


def test_a_house_value_that_changes_the_answer_is_covered_unless_its_option_is_set():
    asked = (*at("stock=7 A"), "play_stock 0")
    assert verdicts(SPITE, *asked) == [
        ({"stock_opens": False}, "sm.stock-opens"),
        ({"stock_opens": True}, True),
    ]
    assert verdicts(SPITE, *asked, "--profile", "classic") == [({}, True)]


@pytest.mark.parametrize(
    ("move", "verdict"),
    [("pd 0 0", True), ("play_discard 0 5H 0", True), ("play_discard 0 9 0", "sm.discard-top")],
)
def test_a_redundant_parameter_may_be_typed(move, verdict):
    assert verdicts(SPITE, *at("centre=4", "discards=9 5"), *move.split()) == [({}, verdict)]


def test_house_rules_are_told_apart_from_the_open_readings():
    said = run("ask", SPITE, *at("centre=6", "hand=K", "stock=8"), "discard K 0").stdout
    assert "\nREFUSED if must_play=true and must_play_wild=true\n" in said
    assert "\nREFUSED with the house rule discard_wild=false\n" in said


def test_a_card_that_fits_nowhere_needs_no_pile():
    assert verdicts(SPITE, *at("centre=4", "hand=7"), "play_hand 7") == [({}, "sm.build")]


def test_what_is_filled_in_is_harmless_and_is_named_if_it_mattered():
    asked = ("ask", SPITE, *at("centre=4, 9, 2, 7", "hand=2"), "discard 2 0", "--set", "must_play=true")
    answer = result(*asked)
    assert [one["accepted"] for one in answer["answers"]] == [True]
    assert "players.0.stock" in answer["turned_on"]
    assert "turns on what was filled in: player 0 stock" in run(*asked).stdout
    assert result("ask", SPITE, *at("centre=4", "hand=5"), "play_hand 5 0")["turned_on"] == []


def test_a_pending_attack_fills_in_the_phase_and_puts_the_defender_on_turn():
    answer = result("ask", MATCH, *at(*FIGHT, "hand=N2"), "defend N2", "--set", "defence_symbol=defender")
    assert (answer["position"]["turn"], answer["position"]["phase"]) == (1, "defend")
    squares = {one["options"]["power"]: one["state"]["board"][0][3] for one in answer["answers"]}
    assert squares == {"card": "wP", "piece": "wP", "sum": "bN"}


def test_further_moves_are_made_with_the_cards_that_they_name():
    said = run("ask", MATCH, *at(FIGHT[0]), "advance 0 2 P4", "--then", "defend N3").stdout
    assert "REFUSED if defence_symbol=attacker" in said
    assert "then, if power=piece|sum:" in said


def test_variables_are_filled_in_to_suit_those_that_are_given():
    sides = result("ask", LEDUC, *at("raises=2"), "call")["position"]["players"]
    assert [side["stake"] for side in sides] == [3, 5]


def test_a_bare_name_is_the_movers_and_other_is_the_next_seats():
    parts = at("turn=2", "hand=3", "other.stock=9", "players.1.stock=? 4")
    sides = result("ask", SPITE, "--set", "players=3", *parts)["position"]["players"]
    assert (sides[2]["hand"], sides[0]["stock"], sides[1]["stock"][1:]) == (["3"], ["9"], ["4"])


@pytest.mark.parametrize(
    ("game", "part", "said"),
    [
        (SPITE, "hand=5H 5H 5H", "too many of 5H, of which the game has 2"),
        (SPITE, "hand=JOKER", "there is no JOKER"),
        (SPITE, "hand=2 3 4 5 6 7", "hand_size=5"),
        (SPITE, "centre=A,A,A,A,A", "the centre is within its limit"),
        (SPITE, "centre=Q", "no complete pile stays in the centre"),
        (SPITE, "centre=2 5", "every centre pile is in sequence"),
        (SPITE, "hnd=3", "Did you mean hand?"),
        (SPITE, "hand", "ZONE=CARDS"),
        (SPITE, "turn=2", "turn is one of 0, 1"),
        (MATCH, "board=8,0:wP", "there is no square 8,0"),
        (MATCH, "board=0,0:wK 1,1:wK", "too many of wK"),
        (MATCH, "attack=wP 0", "attack=PIECE FILE FROM TO POWER"),
        (MATCH, "attack=wP 0 2 3 4", "mc.attack"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_what_is_wrong(game, part, said):
    done = run("ask", game, "--at", part, "pass")
    assert done.exit_code == 2
    assert said in done.stderr


def test_a_case_without_a_clause_gives_the_position_and_may_be_changed(tmp_path):
    case, out = tmp_path / "case.yaml", tmp_path / "answer.json"
    state = {"players": [{"stock": ["9C", "AH"], "hand": ["7D"]}, {"stock": ["4S"]}]}
    data = {
        "format": 1,
        "game": SPITE,
        "options": {"stock_opens": False},
        "state": state,
        "rest": {"cards": "draw"},
    }
    case.write_text(json.dumps(data))
    assert verdicts(SPITE, "--from", case, "ps 0") == [({}, "sm.stock-opens")]
    assert "ALLOWED" in run("ask", SPITE, "--from", case, *at("hand=A"), "ph A 0", "--json", out).stdout
    assert json.loads(out.read_text())["position"]["players"][0]["stock"] == ["9C", "AH"]
    assert f"a case of {SPITE}" in run("ask", MATCH, "--from", case).stderr
