"""The codec reads every spelling, writes it back, and accepts what the games' schemas accept."""

import copy
import json

import pytest
from jsonschema import Draft202012Validator
from tablelaw.rules.json_codec import Codec, ShapeError
from tablelaw.rules.moves import outside

from tests.reference.books import TOY, toy
from tests.reference.test_interpreter import book_of, each_game, played
from tests.sample_engines.dialects import MATCH, SPITE

ABSENT = object()
ODD_VALUES = [
    ABSENT,
    None,
    True,
    0,
    1.0,
    2,
    5,
    6,
    -1,
    14,
    1.5,
    "",
    "0",
    "as",
    "K",
    "wN",
    "n3",
    "trim",
    [],
    [[]],
    {},
]


def schema(book, name):
    return Draft202012Validator(json.loads((book.folder / f"{name}.schema.json").read_text("utf-8")))


def fullest(book):
    """The schemas serve every number of players, so they allow each seat of the greatest."""
    return book.seated(max(book.seat_counts, default=book.players))


def paths(data, path=()):
    entries = (
        data.items() if isinstance(data, dict) else enumerate(data[:1]) if isinstance(data, list) else ()
    )
    for key, value in entries:
        yield (*path, key)
        yield from paths(value, (*path, key))


def damaged(data):
    """Copies of the data with one value replaced or removed."""
    for path in paths(data):
        for value in ODD_VALUES:
            holder = changed = copy.deepcopy(data)
            for key in path[:-1]:
                holder = holder[key]
            if value is ABSENT:
                del holder[path[-1]]
            else:
                holder[path[-1]] = value
            yield path, value, changed


def read(reader, data):
    try:
        return reader(data)
    except ShapeError:
        return None


@each_game
def test_what_is_written_fits_the_schemas_and_reads_back(game_id):
    game, states = played(game_id, 1)
    codec, state_schema, move_schema = Codec(game.book), schema(game.book, "state"), schema(game.book, "move")
    for state in states[::50]:
        state_schema.validate(codec.write_state(state))
        assert Codec(game.book).read_state(json.loads(json.dumps(codec.write_state(state)))) == state
    for move in {move[0]: move for state in states for move in game.legal(state)}.values():
        move_schema.validate(codec.write_move(move))
        assert codec.read_move(codec.write_move(move)) == move


@each_game
def test_a_damaged_state_is_read_exactly_if_it_fits_the_schema(game_id):
    book = fullest(book_of(game_id))
    cards = {name: next(iter(kind.cards)) for name, kind in book.kinds.items()}
    sample = {"number": 1, "seat": 1, "result": None, "choice": "defend", "record": ("wN", 0, 1, 2, 3)}
    state = []
    for slot in book.slots:
        card = slot.field.kind and cards[slot.field.kind.name]
        if slot.field.implies:
            card = "wb"[slot.owner] + "K"
        zones = {"bag": (card,), "pile": (card,), "row": ((card,), ()), "grid": ((card, None),)}
        state.append((sample | zones)[slot.field.shape])
    codec, validator = Codec(book), schema(book, "state")
    for path, value, data in damaged(codec.write_state(tuple(state))):
        is_seat_gone = (path, value) == (("players", 0), ABSENT) and book.seat_counts
        reader = Codec(book.seated(book.players - 1)) if is_seat_gone else codec
        accepted, valid = read(reader.read_state, data) is not None, validator.is_valid(data)
        if path[0] == "attack" and len(path) == 2 and (value is None or (value == -1 and path[1] != "piece")):
            # The tables type a record's fields no closer, so these are left to the comparison of states.
            assert accepted
        elif path[0] == "board" and len(path) < 3 and value in ([], ABSENT):
            # The schema does not say that a board has a file.
            assert valid or not accepted
        elif value is None and valid and not accepted:
            # Only the tables say which cards are face down. The schema cannot tell the top of a pile.
            is_on_top = path[-2] == "stock"
            assert (read(Codec(book, face_down=True).read_state, data) is None) == is_on_top, path
        else:
            assert accepted == valid, (path, value)


@each_game
def test_a_damaged_move_is_read_if_it_fits_the_schema_and_is_otherwise_no_move_of_the_game(game_id):
    game, states = played(game_id, 1)
    codec, validator = Codec(fullest(game.book)), schema(game.book, "move")
    one_of_each = {move[0]: (state, move) for state in states for move in game.legal(state)}
    for state, move in one_of_each.values():
        defaults = game.book.moves[move[0]].defaults
        for path, value, data in damaged(codec.write_move(move)):
            found = read(codec.read_move, data)
            if validator.is_valid(data) or (value is None and path[0] in defaults):
                assert found, data
            else:
                assert not found or outside(game, state, found), data


SPELLINGS = [
    *[
        ("AS", "AS"),
        ("as", "AS"),
        ("10H", "10H"),
        ("TH", "10H"),
        ("t♦", "10D"),
        ("Q♣", "QC"),
        ("K♠\ufe0f", "KS"),
    ],
    *[("2♥", "2H"), ("A", "A"), ("k", "K"), ("T", "10"), (1, "A"), ("1", "A"), (10, "10"), ("11", "J")],
    *[(12, "Q"), (13, "K"), ("13", "K"), (7.0, "7"), ("12s", "QS")],
]


@pytest.mark.parametrize("spelled, card", SPELLINGS)
def test_a_card_is_read_in_any_spelling_and_written_back_in_it(spelled, card):
    codec = Codec(book_of(SPITE))
    data = {"type": "discard", "player": 0, "card": spelled, "to": 0}
    assert codec.read_move(data) == ("discard", 0, card, 0)
    assert codec.write_move(("discard", 0, card, 0)) == data


def test_true_is_no_ace_even_beside_one():
    with pytest.raises(ShapeError, match="True is none of the cards"):
        Codec(book_of(SPITE)).kinds["cards"].pile([1, True])


def test_a_zone_that_implies_an_attribute_leaves_it_out():
    game, states = played(MATCH, 0)
    data = Codec(game.book).write_state(states[0])
    assert "K" in data["players"][1]["reserve"]
    assert "bK" in states[0][game.book.fields["reserve"].base + 1]


def test_letter_case_counts_where_it_tells_cards_apart(tmp_path):
    ranks = {"values": ["A", "B", "10", "a", "Ab", "aB"], "also": {"B": "A"}}
    book = toy(tmp_path, kinds={"cards": TOY["kinds"]["cards"] | {"attributes": {"rank": ranks}}})
    spelling = Codec(book).kinds["cards"]
    assert spelling.pile(["a", "A", "b", "B", "aB"]) == ("a", "A", "B", "B", "aB")
    with pytest.raises(ShapeError):
        spelling.one("ab")


def test_an_omitted_variable_is_carried_and_a_mistake_has_its_path():
    game, states = played(SPITE, 0)
    codec, at = Codec(game.book), game.book.fields["passes"].base
    data = codec.write_state(states[0])
    del data["passes"]
    assert codec.read_state(data, (*states[0][:at], 1, None))[at] == 1
    assert codec.omitted == {at}
    data["players"][1]["hand"] = ["ZZ"]
    with pytest.raises(ShapeError, match=r"^state\.players\.1\.hand: 'ZZ' is none of the cards"):
        codec.read_state(data)
