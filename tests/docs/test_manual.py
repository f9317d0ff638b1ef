"""The manual's pages on the table language say what the code does."""

import json
import re
from importlib.resources import files

import pytest
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.yaml_json import parse_yaml, plain
from tablelaw_reference import Seeded
from tablelaw_reference.functions import ARITY

from tests.reference.books import LEDUC, opening, toy

DOCS = LEDUC.parents[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.S | re.M)


def test_the_whole_game_on_the_page_plays_as_shown(tmp_path):
    for text in blocks("tables.md", "yaml")[:2]:
        (tmp_path / text.split()[1]).write_text(text, "utf-8")
    game, state = opening(load_rulebook(tmp_path))
    codec = Codec(game.book)
    shown, move = map(json.loads, blocks("tables.md", "json")[0].splitlines())
    state, _ = game.apply(state, ("play", 0, "2"), Seeded(0))
    assert codec.write_state(state) == shown
    assert game.legal(state) == [codec.read_move(move)]
    assert game.apply(state, codec.read_move(move), Seeded(0))[0][-1] == (1,)


def keys(schema):
    if isinstance(schema, dict):
        yield from schema["properties"] if schema.get("additionalProperties") is False else ()
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from keys(inner)


@pytest.mark.parametrize("name", ["rules", "clauses", "rulings", "hints"])
def test_every_key_and_function_is_in_the_reference(name):
    schema = json.loads((files("tablelaw_spec") / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    code = re.findall(r"```.*?```|`[^`]+`", (DOCS / "tables.md").read_text("utf-8"), re.S)
    assert {*keys(schema), *ARITY} <= set(re.findall(r"\w+", " ".join(code)))


def test_the_tutorial_quotes_the_rulebook_as_it_is():
    texts = [path.read_text("utf-8") for path in LEDUC.rglob("*.yaml")]
    quoted = blocks("examples/leduc/README.md", "yaml")
    assert quoted
    assert [block for block in quoted if not any(block in text for text in texts)] == []
    game, _ = opening(load_rulebook(LEDUC))
    state = Codec(game.book).read_state(json.loads(blocks("examples/leduc/README.md", "json")[0]))
    assert game.violations(state) == game.unsettled(state) == []


def test_the_recipes_do_what_they_say(tmp_path):
    def after(word):
        [text] = [block for block in blocks("tables.md", "yaml") if word in block]
        text = text.replace("pile", "heap").replace("deck", "bag").replace("hand", "held")
        move = {"clause": "c", "effects": plain(parse_yaml(text, "tables.md"))}
        game, state = opening(toy(tmp_path, moves={"go": move}))
        return [Codec(game.book).write_state(game.apply(state, ("go", 0), Seeded(n))[0]) for n in range(20)]

    assert all((s["heap"], sorted(s["bag"])) == (["10"], list("AABB")) for s in after("kept"))
    assert {"".join(s["players"][0]["held"]) for s in after("attempt")} == {"A", "BA"}
