"""The language is as the manual defines it, and the reference and the compiler refuse the same."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from tablelaw_reference import Expression, RulebookError, Seeded
from tablelaw_reference.functions import ARITY

from tests.compiled.test_compiled import toy_book, trio
from tests.reference.generated import NAMES, SETUP

MANUAL = (Path(__file__).parents[2] / "docs" / "tables.md").read_text("utf-8")
EXAMPLES = re.findall(r"`([^`]+)` → (?:`([^`]+)`|no value)", MANUAL)

LEAVES = """0; 2; -1; True; None; 'A'; '10'; ''; []; [1, 2]; ['A', 'B']; [[1], [2, 0]]; 1.5; b'A'; n; bag;
heap; line; mat; line[0]; mat[0]; me; me.held; note; mood; seats; cards; size; player; worth; nowhere; held;
result; players; twice; go"""
FUNCTIONS = [*ARITY, "next", "everywhere", "make", "can", "twice", "mine", "nowhere"]
FORMS = [
    *(
        f"(@ {sign} @)"
        for sign in ("+", "-", "*", "//", "%", "/", "**", "|", "==", "<", "in", "not in", "is")
    ),
    *(
        "(-@)",
        "(+@)",
        "(not @)",
        "(@)[@]",
        "(@)[@:]",
        "(@)[::@]",
        "(@).rank",
        "(@).held",
        "(@).card",
        "(@).n",
    ),
    *("[@, @]", "{@: @}", "[x for x in @]", "[x for x, y in @]", "[x for [x] in @]", "[1 for x, x in @]"),
    *("players[@].held", "mat[@][@]", "make(cards, @)", "len(x=@)", "len(*@)"),
    *(f"{name}({', '.join('@' * count)})" for name in FUNCTIONS for count in range(4)),
]


def filled(inner):
    def fill(form, parts):
        return re.sub("@", lambda _: next(parts), form)

    return st.builds(fill, st.sampled_from(FORMS), st.tuples(inner, inner, inner).map(iter))


@cache
def games():
    book = toy_book(names=NAMES | {"worth": {"A": 1, "B": 2}}, setup=SETUP)
    reference, compiled = trio(book, {})
    return reference.deal(Seeded(1))[0], [reference, *compiled]


def answers(text):
    """Each value as it is written, or the reason for none."""
    state, each = games()
    for game in each:
        try:
            yield repr(game.evaluate(Expression(text, "here"), state))
        except RulebookError as error:
            yield "can never be" if "can never be" in str(error) else "no value"


def test_the_manual_has_examples():
    assert len(EXAMPLES) > 25


@pytest.mark.parametrize("text, value", EXAMPLES)
def test_an_example_of_the_manual(text, value):
    wanted = ast.literal_eval(value) if value else None
    wanted = repr(tuple(wanted) if isinstance(wanted, list) else wanted) if value else "no value"
    assert set(answers(text)) == {wanted}


leaves = st.sampled_from([leaf.strip() for leaf in LEAVES.split(";")])


@settings(max_examples=600)
@given(filled(leaves | filled(leaves)))
@example("range(0, 9, 3)")
@example("join()")
@example("mine()")
@example("[x for [x] in seats]")
@example("(me).n")
@example("(None).n")
def test_both_refuse_the_same_expressions(text):
    found = set(answers(text))
    assume("can never be" not in found)
    assert len(found) == 1
