"""Runs tablelaw's test vectors under pytest. Copy it, and change the lines above the rule."""

import json
from collections import Counter
from pathlib import Path

import pytest
from adapter import Adapter as Engine  # has new(seed), load(state), apply(move) and state()

FILE = json.loads(Path(__file__).with_name("spite-and-malice.json").read_text(encoding="utf-8"))
READING = {"must_play": True, "must_open": True, "must_play_wild": True, "ace_rank": "low"}
READING |= {"king_rank": "high", "stock_order": "fixed", "short_draw": "play-on"}
SKIP = []  # ids
STRICT = False  # whether a departure from a convention fails

# --------------------------------------------------------------------------------------------------


def differences(want, got, name, path):
    shape = FILE["shapes"].get(name) if isinstance(got, list) else None
    if isinstance(want, dict) and isinstance(got, dict):
        return [one for key in want for one in differences(want[key], got.get(key), key, f"{path}.{key}")]
    if name == "players" and isinstance(got, list) and len(got) == len(want):
        return [one for at in range(len(want)) for one in differences(want[at], got[at], "", f"{path}[{at}]")]
    if shape == "pile":
        same = len(want) == len(got) and all(a in (None, b) for a, b in zip(want, got, strict=True))
    elif shape == "bag":
        same = len(want) == len(got) and Counter(card for card in want if card is not None) <= Counter(got)
    elif shape == "row":
        same = sorted(filter(None, want)) == sorted(filter(None, got))
    else:
        same = want == got
    return [] if same else [f"{path}: expected {json.dumps(want)}, got {json.dumps(got)}"]


def problems(engine, vector):
    engine.new(0)
    engine.load(json.loads(json.dumps(vector["state"])))
    for step in vector["steps"]:
        move = f"move {json.dumps(step['move'])}"
        if (engine.apply(dict(step["move"])) is True) != step["accepted"]:
            return [move, "was refused" if step["accepted"] else f"was accepted, but {step['reason']}"]
        if found := differences(step["expect"], json.loads(json.dumps(engine.state())), "", "state"):
            return [move, *found]
    return []


@pytest.mark.parametrize("name", sorted({name for vector in FILE["vectors"] for name in vector["needs"]}))
def test_reading(name):
    assert any(READING[name] in vector["needs"].get(name, ()) for vector in FILE["vectors"]), "unknown value"


@pytest.mark.parametrize("vector", FILE["vectors"], ids=lambda vector: vector["id"])
def test_vector(vector):
    if vector["id"] in SKIP or any(READING[name] not in values for name, values in vector["needs"].items()):
        pytest.skip("listed, or for another reading")
    if found := problems(Engine(), vector):
        text = "\n".join(
            [f"{vector['clause']}: {vector['about']}", f"in {json.dumps(vector['state'])}", *found]
        )
        if vector["convention"] and not STRICT:
            pytest.xfail(text)
        pytest.fail(text, pytrace=False)
