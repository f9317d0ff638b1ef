"""A value that grows from step to step is refused at a stated limit, by both implementations alike."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tablelaw.compiled.game import Game
from tablelaw_reference import Interpreter, RulebookError, Seeded
from tablelaw_reference.sizes import MAX_LIST, OverLimit, size

from tests.compiled.test_compiled import toy_book
from tests.reference.books import TOY, toy

LIMIT = r"rules(\.yaml)?:\d+: .*(more than|over|at most) [\d,]+"
NAMES = {"table": {f"k{n}": [n, n] for n in range(300)}, "text": ["x" * 4000]}
LISTS = ["[1]", "[n]", "heap", "line", "mat", "[table]", "text", "text[n - 1]", "[make(cards, 'A')]", "cards"]
LIST_STEPS = [
    *["pairs(@, @)", "[@, @]", "join(@, @)", "repeat(@, 3)", "repeat([@], 3)", "[@ for i in range(3)]"],
    *["[[[[[[[[@]]]]]]]]", "[[i, i] for i in @]", "flat([@, @])", "[@, @][0:]", "[top([@]), max(@, @)]"],
    *["[i for i in pairs(@, @) for j in seats]", "sorted([@, @])", "distinct([[@, 0], [@, 1]])"],
]
NUMBER_STEPS = ["@ * @ + 1", "@ + @ + @", "@ - -@", "sum(repeat([@], 900))", "sum(@ for i in range(900))"]
CHAINS = st.one_of(
    st.tuples(st.sampled_from(firsts), st.lists(st.sampled_from(steps), min_size=4, max_size=14))
    for firsts, steps in [(LISTS, LIST_STEPS), (["99999", "n * 99999"], NUMBER_STEPS)]
)


def by_let(first, steps):
    return {"after": [{"let": {"a": text.replace("@", "a")}} for text in [first, *steps]]}


def by_each(first, steps):
    rows = [{"add": {"m": 1}}]
    for text in reversed([first, *steps[:10]]):
        rows = [{"each": {"a": f"[{text.replace('@', 'a')}]"}, "effects": rows}]
    return {"after": rows}


def by_arguments(first, steps):
    procedures = {f"p{n}(a)": [{"do": f"p{n + 1}({text.replace('@', 'a')})"}] for n, text in enumerate(steps)}
    last = {f"p{len(steps)}(a)": [{"add": {"m": 1}}]}
    return {"procedures": procedures | last, "after": [{"do": f"p0({first})"}]}


def loops(first, steps):
    turns = [f"for a{n + 1} in [{text.replace('@', f'a{n}')}]" for n, text in enumerate(steps)]
    return f"[a{len(steps)} for a0 in [{first}] {' '.join(turns)}]"


def by_loops(first, steps):
    return {"after": [{"let": {"a": loops(first, steps)}}]}


def by_names(first, steps):
    names = {f"x{n + 1}": f"top({loops(f'x{n}', [text])})" for n, text in enumerate(steps[:10])}
    return {"names": NAMES | names | {"x0": first}, "after": [{"let": {"a": f"x{len(names)}"}}]}


WAYS = [by_let, by_each, by_arguments, by_loops, by_names]


def refusals(sections, moves=1):
    """What the reference, the folded code and the other code say against some moves, or None."""
    book = toy_book(**{"names": NAMES} | sections)
    found = []
    for game in Interpreter(book, book.defaults), Game(book, book.defaults), Game(book, {}):
        try:
            state = game.deal(Seeded(0))[0]
            for _ in range(moves):
                state = game.apply(state, game.legal(state)[0], Seeded(0))[0]
            found.append(None)
        except RulebookError as error:
            found.append(str(error))
    return found


def assert_refused(found, limit=""):
    assert all(one and re.match(LIMIT, one) and limit in one for one in found), found


@pytest.mark.parametrize("examples", [20, pytest.param(150, marks=pytest.mark.slow)])
def test_both_implementations_refuse_the_same_chains(examples):
    refused = set()

    @settings(max_examples=examples)
    @given(st.sampled_from(WAYS), CHAINS)
    def run(way, chain):
        found = refusals(way(*chain))
        refused.add(any(found))
        if any(found):
            assert_refused(found)

    run()
    assert refused == {True, False}


@pytest.mark.parametrize("way", [by_let, by_arguments, by_loops])
@pytest.mark.parametrize(
    ("first", "step", "limit"),
    [
        ("[1]", "pairs(@, @)", "5,000 items"),
        ("heap", "pairs(@, @)", "5,000 items"),
        ("[n]", "[[[[[@]]]]]", "64 deep"),
        ("1", "sum(repeat([@], 99))", "a number is over"),
        ("n", "sum(repeat([@], 99))", "a number is over"),
    ],
)
def test_a_chain_is_refused_at_its_limit(way, first, step, limit):
    assert_refused(refusals(way(first, [step] * 14)), limit)


@pytest.mark.parametrize("text", ["repeat([table], 5)", "repeat(text, 99)", "flat([text[0], text[n - 1]])"])
def test_mappings_and_long_texts_count_in_full(text):
    assert_refused(refusals(by_let(text, [])), "5,000 items")


def test_a_list_may_be_as_long_as_the_limit():
    assert refusals(by_let("range(n, 5001)", [])) == [None] * 3
    assert_refused(refusals(by_let("range(n, 5002)", [])), "5,000 items")


def test_measuring_stops_at_the_limit():
    value = (1,)
    for _ in range(60):
        value = (value, value)
    with pytest.raises(OverLimit, match="5,000 items"):
        size(value, MAX_LIST)


ONWARD = {"move": "top", "from": "line[len(line) - 2]", "to": "line[len(line) - 1]"}
ON_THE_LINE = [*TOY["setup"], {"clause": "c", "create": ["A"], "to": "line[0]"}]
MORE_CARDS = {"clause": "c", "each": {"i": "range(3)"}, "create": "repeat(['A'], 2000)", "to": "bag"}
STATES = {
    "number": ({"after": [{"set": {"n": "n + n"}}]}, "a number is over"),
    "constant": ({"after": [{"set": {"note": {"card": None, "from": f"{10**18} + 1"}}}]}, "a number is over"),
    "row": ({"setup": ON_THE_LINE, "after": [{"each": {"i": "range(20)"}, **ONWARD}]}, "1,000 piles"),
    "create": ({"setup": [MORE_CARDS]}, "5,000 items"),
}


@pytest.mark.parametrize("name", STATES)
def test_a_state_cannot_grow_without_end(name):
    sections, limit = STATES[name]
    assert_refused(refusals(sections, moves=70), limit)


def test_a_key_is_no_longer_than_other_text(tmp_path):
    with pytest.raises(RulebookError, match=LIMIT):
        toy(tmp_path, names={"x": {"x" * 4001: 1}})


def test_a_row_that_may_have_no_answer_cannot_hide_that_the_work_ran_out():
    require = [{"clause": "c", "that": "b < 0"}, {"clause": "c", "that": "range(a + 6000)"}]
    book = toy_book(
        moves={"go": {"clause": "c", "params": {"a": "range(99)", "b": "[]"}, "require": require}}
    )
    game = Game(book, book.defaults)
    with pytest.raises(RulebookError, match=LIMIT):
        game.legal(game.deal(Seeded(0))[0])


def test_a_list_in_a_move_is_paid_for_in_each_move():
    params = {"a": "[range(4000)]", "b": "range(50)", "c": "range(50)"}
    book = toy_book(moves={"go": {"clause": "c", "params": params}})
    game = Game(book, book.defaults)
    with pytest.raises(RulebookError, match=LIMIT):
        game.legal(game.deal(Seeded(0))[0])
