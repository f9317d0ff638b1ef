"""A rulebook means the same after another YAML writer has sorted its keys or put them in quotes."""

import json
from itertools import islice

import pytest
import yaml
from tablelaw.compiled.game import game_for
from tablelaw.generate.selfplay import play_on
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import TABLES, load_rulebook
from tablelaw.rules.wording import clause_text
from tablelaw.yaml_json import dump_yaml, plain, read_yaml
from tablelaw_reference import Seeded

from tests.reference.books import toy
from tests.sample_engines.dialects import MATCH, SPITE


def quoted(path):
    """JavaScript has only text for keys, and puts those that are numbers first."""

    def as_object(pairs):
        numbers = sorted((pair for pair in pairs if pair[0].isdecimal()), key=lambda pair: int(pair[0]))
        return dict(numbers) | dict(pairs)

    return dump_yaml(json.loads(json.dumps(plain(read_yaml(path))), object_pairs_hook=as_object))


def by_pyyaml(path):
    return yaml.safe_dump(yaml.safe_load(path.read_text("utf-8")), sort_keys=True)


def meaning(book):
    """With `repr`, since True equals 1."""
    options = {
        name: (repr(o.default), sorted(map(repr, o.meanings.items())), repr(o.house), repr(sorted(o.also)))
        for name, o in book.options.items()
    }
    readings = [book.defaults | {name: value} for name, o in book.options.items() for value in o.values]
    texts = {
        repr(sorted(reading.items())): {name: clause_text(book, name, reading) for name in book.clauses}
        for reading in readings
    }
    profiles = {name: repr(sorted(profile.options.items())) for name, profile in book.profiles.items()}
    kinds = {
        name: (
            kind.cards,
            [
                (one.values, one.notation.get("also"), one.notation.get("shown"))
                for one in kind.attributes.values()
            ],
        )
        for name, kind in book.kinds.items()
    }
    return options, texts, profiles, kinds


def answers(game, state, move):
    codec = Codec(game.book)
    before = codec.read_state(state)
    legal = sorted(json.dumps(codec.write_move(one), sort_keys=True) for one in game.legal(before))
    return legal, codec.write_state(game.apply(before, codec.read_move(move), Seeded(0))[0])


@pytest.mark.slow
@pytest.mark.parametrize("writer", [quoted, by_pyyaml])
@pytest.mark.parametrize("name", [SPITE, MATCH])
def test_a_shipped_rulebook_means_the_same(tmp_path, name, writer):
    book = load_rulebook(name)
    for table in TABLES:
        (tmp_path / f"{table}.yaml").write_text(writer(book.folder / f"{table}.yaml"), "utf-8")
    copy, codec = load_rulebook(tmp_path), Codec(book)
    assert meaning(copy) == meaning(book)
    last = {key: option.values[-1] for key, option in book.options.items() if option.kind == "open"}
    for options in ({}, last):
        ours, theirs = game_for(book, options), game_for(copy, options)
        state, _ = ours.deal(Seeded(1))
        assert Codec(copy).write_state(theirs.deal(Seeded(1))[0]) == codec.write_state(state)
        for ply in islice(play_on(ours, state, ["random"] * book.players, 1), 120):
            step = codec.write_state(state), codec.write_move(ply.move)
            assert answers(theirs, *step) == answers(ours, *step)
            state = ply.after


@pytest.mark.parametrize(
    "keys, given, values",
    [
        ([True, False], {}, (True, False)),
        ([3, 1, 2], {}, (3, 1, 2)),
        (["late", "early"], {}, ("late", "early")),
        (["false", "true"], {}, (False, True)),
        (["3", "1"], {}, (3, 1)),
        (["early", "late"], {"default": "late"}, ("late", "early")),
        (["true", "false"], {"default": False}, (False, True)),
        (["1", "3"], {"default": 3}, (3, 1)),
        (["1", "3"], {"default": "3"}, ("3", "1")),
        # The toy has a card '10'.
        (["none", "10"], {}, ("none", "10")),
    ],
)
def test_the_default_is_the_one_named_or_else_the_first(tmp_path, keys, given, values):
    option = {"kind": "open", "clause": "c", "question": "?", "values": dict.fromkeys(keys, "So."), **given}
    book = toy(tmp_path, {"options": {"way": option}})
    assert repr((book.defaults["way"], tuple(book.options["way"].values))) == repr((values[0], values))
