"""A schema mismatch is told in plain words, at its line."""

import json
from importlib.resources import files

import pytest
from tablelaw.rules.loading import TABLES, builtin_games, read_table
from tablelaw.schema_errors import problem, validate
from tablelaw.yaml_json import read_yaml
from tablelaw_reference.errors import InputError

GAMES = files("tablelaw_spec") / "games"
HEAD = "format: 1\ngame: g\nclause: c\n"
SEATS = "0, 1, 2, 3, 4 or 5"


def schema_of(game, name):
    return json.loads((GAMES / game / f"{name}.schema.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nmoevs: []", '5: unknown key "moevs". Did you mean moves?'),
        ("sede: 1", '4: unknown key "sede". Did you mean seed?'),
        ("about: x", '1: the key "state" or "seed" is missing.'),
        ("seed: -1", "4: seed: expected at least 0, got -1."),
        ("seed: 1\nid: 12", "5: id: expected text, got 12. Put it in quotes."),
        ("seed: 1\nviews:\n  0: 3", "6: views.0: expected a mapping, got 3."),
        ("seed: 1\nmoves:\n  - accepted: true", '6: moves[0]: the key "move" is missing.'),
        (
            "seed: 1\nmoves:\n  - move: {type: go}\n    accepted: no",
            '7: moves[0].accepted: expected true or false, got "no".',
        ),
        ('seed: "\\e[2J\\x9b"', '4: seed: expected a whole number, got "\\u001b[2J\\x9b".'),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, message):
    path = tmp_path / "case.yaml"
    path.write_text(HEAD + text)
    with pytest.raises(InputError) as caught:
        validate(read_yaml(path), "case", str(path))
    assert str(caught.value) == f"{path}:{message}"


def test_data_without_lines_takes_the_given_place():
    validate({"format": 1, "game": "g", "state": {}}, "trace", "t:1")
    validate({"move": {"type": "go"}, "state": {}, "clock": 3}, "trace", "t:2")
    with pytest.raises(InputError, match='^t:3: the key "state" is missing'):
        validate({"move": {"type": "go"}}, "trace", "t:3")
    with pytest.raises(InputError, match="^t:4: expected a mapping, got null"):
        validate(None, "trace", "t:4")


def test_a_choice_is_explained_by_the_branch_that_was_meant():
    moves = schema_of("spite-and-malice", "move")
    assert problem({"type": "discard", "player": 0, "card": "AS"}, moves) == '$: the key "to" is missing.'
    assert problem({"type": "pass", "player": True}, moves) == f"$.player: expected {SEATS}, got true."
    assert problem({"player": 0}, moves) == '$: the key "type" is missing.'
    assert problem({"type": "fold", "player": 0}, moves) == (
        '$: expected "type" to be "play_hand", "play_stock", "play_discard", "discard" or "pass", got "fold".'
    )
    assert (
        problem(3, {"anyOf": [{"type": "null"}, {"type": "array"}]}) == "$: expected null or a list, got 3."
    )


@pytest.mark.parametrize("card", ["AS", "as", "10h", "Td", "t", "Q♦", "K", "13", "1", 1, 13])
def test_every_spelling_of_a_card_fits(card):
    move = {"type": "discard", "player": 1, "card": card, "to": 0, "note": "ignored"}
    assert problem(move, schema_of("spite-and-malice", "move")) is None


@pytest.mark.parametrize(
    "card", ["", "S", "JOKERS", "SBS", "AS\n", "AX", "0", "14", 0, 14, True, None, ["A"]]
)
def test_what_is_no_card_is_told_what_a_card_looks_like(card):
    move = {"type": "discard", "player": 1, "card": card, "to": 0}
    assert problem(move, schema_of("spite-and-malice", "move")).startswith("$.card: expected a card such as")


@pytest.mark.parametrize(
    "game, move, flaw",
    [
        ("spite-and-malice", {"type": "discard", "card": "AS", "to": 3}, {"to": 10**30}),
        ("match-of-the-century", {"type": "enter", "card": "N3", "file": 11}, {"file": 999}),
        ("match-of-the-century", {"type": "retire", "file": 0, "row": 11}, {"row": 12}),
        ("match-of-the-century", {"type": "exchange", "card": "n3"}, {"card": "N3\n"}),
    ],
)
def test_a_move_that_no_game_can_have_does_not_fit(game, move, flaw):
    move, schema = move | {"player": 0}, schema_of(game, "move")
    assert problem(move, schema) is None and problem(move | flaw, schema)


def test_a_reference_outside_the_schema_is_bad_input():
    with pytest.raises(InputError, match="refers to 'other.json'"):
        problem({}, {"$ref": "other.json"})


def test_a_finished_game_needs_only_its_cards_and_result():
    states = schema_of("spite-and-malice", "state")
    side = {"stock": [], "hand": [], "discards": []}
    state = {"turn": None, "players": [side, side], "centre": [], "draw": []}
    assert problem({**state, "result": {"winner": 0}}, states) is None
    assert problem({**state, "result": None}, states) == f"$.turn: expected {SEATS}, got null."
    assert problem({**state, "turn": 0}, states) == '$: the key "result" is missing.'


@pytest.mark.parametrize("game", builtin_games())
def test_each_shipped_table_fits_its_schema(game):
    """Loading takes this on trust."""
    assert all(read_table(builtin_games()[game], name) for name in TABLES)
