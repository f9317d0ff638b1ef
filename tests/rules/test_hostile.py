"""A stranger's rulebook can neither run code nor work without bound, and fails only with our errors."""

import copy
import dis
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tablelaw.compiled.expressions import Translator
from tablelaw.compiled.folding import compiled, local
from tablelaw.compiled.game import game_for
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.yaml_json import dump_yaml, plain, read_yaml
from tablelaw_reference import Expression, InputError, RulebookError, Seeded
from tablelaw_reference.functions import ARITY

from tests.reference.books import LEDUC, TOY, edited, opening, toy

FOREIGN = [
    "__import__",
    "open",
    "eval",
    "getattr",
    "type",
    "__builtins__",
    "Exception",
    "spend",
    "meter",
    "s",
    "O",
]
ATOMS = [*TOY["zones"], *TOY["variables"], *FOREIGN, "me", "players", "cards", "seats", "x", "go", "options"]
ATOMS += [
    "0",
    "1",
    "-1",
    "999999999999",
    "'A'",
    "'{0.__class__}'",
    "'%s'",
    "'\\n'",
    "None",
    "[]",
    "1.5",
    "b''",
]
FIELDS = ["rank", "held", "from", "__class__", "__globals__", "format", "gi_frame", "count"]
FORMS = [
    *(f"(@ {sign} @)" for sign in ["+", "-", "*", "//", "%", "**", "<<", "==", "<", "in", "is", "and", "or"]),
    *(f"(@).{field}" for field in FIELDS),
    *(f"{name}({arguments})" for name in [*ARITY, "can", "make", "open"] for arguments in ["@", "@, @"]),
    *["(@)[@]", "(@)[@:@]", "[@, @]", "(not @)", "(@ if @ else @)", "[@ for x in @]", "(@)(@)", "(x := @)"],
    *["any(@ for x, s in @ if @)", "(lambda: @)", "f'{@}'", "{@: @}", "[*@]", "(yield @)", "@) + (@"],
]


def fill(form, parts):
    first, *others = form.split("@")
    return first + "".join(part + text for part, text in zip(parts, others, strict=False))


EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(fill, st.sampled_from(FORMS), st.tuples(inner, inner, inner)),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return opening(toy(tmp_path_factory.mktemp("toy")))


def instructions(code):
    for instruction in dis.get_instructions(code):
        yield instruction
        if hasattr(instruction.argval, "co_code"):
            yield from instructions(instruction.argval)


def is_data(value):
    if isinstance(value, tuple | range):
        return all(map(is_data, value))
    return value is None or isinstance(value, int | str)


def check_expression(table, text):
    game, state = table
    translator = Translator(game.book, {}, lambda name, player: player)
    with suppress(RulebookError):
        source = translator.translate(Expression(text, "here"), {"player": local("player")}).text
        for instruction in instructions(compiled(source, "", "eval")):
            assert not any(word in instruction.opname for word in ("ATTR", "METHOD", "IMPORT", "FORMAT"))
            if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                assert instruction.argval in {*translator.namespace, "s", "player"} - {
                    "__builtins__",
                    "meter",
                }
        assert translator.namespace["__builtins__"] == {}
        assert is_data(game.evaluate(Expression(text, "here"), state))


@pytest.mark.parametrize("examples", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_an_expression_gives_data_or_our_error_and_reads_no_attribute(table, examples):
    @settings(max_examples=examples)
    @given(EXPRESSIONS | EXPRESSIONS | st.text(max_size=20))
    def run(text):
        check_expression(table, text)

    run()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_safe_with_each_kind_of_value(table, form):
    for atom in ["heap", "line", "note", "me", "n", "'{0.__class__}'", "open"]:
        check_expression(table, form.replace("@", atom))


@pytest.mark.parametrize("name", FOREIGN)
def test_the_names_of_python_and_of_the_compiled_code_are_unknown(table, name):
    for text in (name, f"{name}(heap)", f"heap.{name}"):
        with pytest.raises(RulebookError, match="unknown|no card has"):
            table[0].evaluate(Expression(text, "here"), table[1])


@pytest.mark.parametrize(
    "text",
    [
        "(" * 500 + "1" + ")" * 500,
        "-" * 3000 + "1",
        "n" + "+n" * 1500,
        "n" + "**n" * 900,
        "0x" + "f" * 3900,
        "1" * 5000,
        "range(1000000000000)",
        "repeat(heap, 1000000000000)",
        "999999999999 * 999999999999 * n",
        "[[a for a in range(4000)] for b in range(n + 9)]",
        "sum(1 for a in range(4000) for b in range(4000) for c in range(4000))",
        "any(-n in range(4999) for a in range(200) for b in range(200))",
        "any(range(4999)[n:] == [] for a in range(200) for b in range(200))",
        "any(x != [range(4000)] for x in [[range(4000)]] for a in range(200) for b in range(n, 200))",
        "any(started(range(4999)[:4999]) < n or started(x) < 0 for x in [range(4000)] for a in range(4000))",
        "any(" + " or ".join(["a + b < -n"] * 200) + " for a in range(400) for b in range(400))",
    ],
    ids=lambda text: text[:30],
)
def test_an_expression_past_a_limit_is_refused(table, text):
    with pytest.raises(RulebookError, match="too long|deep|nested|over|more than|at most|not part of"):
        table[0].evaluate(Expression(text, "here"), table[1])


def spots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from spots(value)


ODD = [None, True, 0, -1, 2.0, 10**30, "", "turn", "result", "cards", "deck", "me", "(", [], [[]], [None], {}]
ODD += [
    "grid",
    "row",
    "record",
    "choice",
    "player",
    "read",
    "top",
    "stake",
    {"turn": 1},
    {1: 1},
    {"use": "x"},
]


def play(book):
    game, chance, codec = game_for(book), Seeded(0), Codec(book)
    state = game.deal(chance)[0]
    for _ in range(6):
        codec.write_state(game.view(state, 0))
        assert codec.read_state(codec.write_state(state)) == state
        game.violations(state)
        if moves := game.legal(state):
            state = game.apply(state, moves[-1], chance)[0]


@pytest.mark.parametrize("examples", [20, pytest.param(200, marks=pytest.mark.slow)])
def test_a_damaged_rulebook_plays_or_gives_our_error(tmp_path, examples):
    folder = edited(LEDUC, tmp_path)
    tables = {name: plain(read_yaml(folder / f"{name}.yaml")) for name in ("rules", "clauses", "rulings")}

    @settings(max_examples=examples)
    @given(st.randoms(use_true_random=True))
    def run(random):
        changed = copy.deepcopy(tables)
        places = [spot for table in changed.values() for spot in spots(table)]
        (holder, key), (donor, other) = random.sample(places, 2)
        how = random.randrange(5)
        if how == 0:
            del holder[key]
        elif how == 1 and isinstance(holder, dict):
            holder[random.choice([other, True, "turn", "if"])] = holder.pop(key)
        else:
            holder[key] = copy.deepcopy(donor[other] if how == 2 else random.choice(ODD))
        for name, table in changed.items():
            (folder / f"{name}.yaml").write_text(dump_yaml(table), "utf-8")
        with suppress(InputError):
            play(load_rulebook(folder))

    run()


def doubling(first, step, levels):
    return {"x0": first} | {f"x{n + 1}": step(f"x{n}") for n in range(levels)}


def invariants(text, count=1):
    return [{"clause": "c", "that": text}] * count


def many_values(count):
    return {"values": [f"{n}_" for n in range(count)]}


def kinds(**attributes):
    return {"kinds": TOY["kinds"] | {"more": {"clause": "c", "attributes": attributes}}}


def nested_loops(rows):
    return [{"each": {"a": "range(500)"}, "effects": [{"each": {"b": "range(500)"}, "effects": rows}]}]


OPEN = {"kind": "open", "clause": "c", "question": "?", "values": {"a": "a", "b": "b"}}
BOMBS = {
    "names": (
        {"names": doubling("n", lambda x: f"{x} + {x}", 25), "invariants": invariants("x25")},
        "too long",
    ),
    "terms": (
        {"names": doubling("n", lambda x: f"{x} + {x}", 11), "invariants": invariants("x11", 200)},
        "over 200,000 terms",
    ),
    "procedures": (
        {
            "procedures": doubling([{"clause": "c"}], lambda x: [{"do": f"{x}()"}] * 2, 30),
            "after": [{"do": "x30()"}],
        },
        "over 20,000 rows",
    ),
    "values": ({"names": {f"x{n}": list(range(5000)) for n in range(11)}}, "at most 50,000 values"),
    "cards": (kinds(a=many_values(100), b=many_values(100)), "at most 5,000 different cards"),
    "spellings": (
        kinds(**{name: {"values": [name], "also": dict.fromkeys(range(99), name)} for name in "abcdef"}),
        "at most 50,000 spellings",
    ),
    "readings": ({"rulings": {"options": {f"o{n}": OPEN for n in range(40)}}}, "over 1,000,000 readings"),
    "grid": ({"zones": TOY["zones"] | {"mat": TOY["zones"]["mat"] | {"size": [10**9, 10**9]}}}, "up to 200"),
    "moves": (
        {"moves": {"go": {"clause": "c", "params": dict.fromkeys("abcde", "range(999)")}}},
        "more than 300,000 items",
    ),
    "loops": ({"after": nested_loops([{"add": {"n": 1}}] * 200)}, "more than 300,000 items"),
    "nesting": ({"always": invariants("n > 0", 200)}, "nested too deeply"),
}


def refuse_bombs(folder):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    for name, (sections, cause) in BOMBS.items():
        (folder / name).mkdir()
        with pytest.raises(RulebookError, match=rf"\.yaml:\d+: .*{cause}"):
            play(toy(folder / name, **sections))
        print(name)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_a_rulebook_past_a_limit_is_refused_within_a_gigabyte(tmp_path):
    command = [sys.executable, "-m", "tests.rules.test_hostile", str(tmp_path)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert done.stdout.split() == list(BOMBS), done.stderr


if __name__ == "__main__":
    refuse_bombs(Path(sys.argv[1]))
