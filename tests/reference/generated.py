"""Hypothesis strategies for small rulebooks that use every verb and every form of expression."""

from hypothesis import strategies as st

from tests.reference.books import TOY

RULINGS = {
    "options": {
        "loud": {"kind": "open", "clause": "c", "question": "?", "values": {True: "yes", False: "no"}},
        "size": {"kind": "house", "clause": "c", "question": "?", "default": 2, "range": [1, 3]},
    }
}
NAMES = {"twice(x)": "2 * x", "rich(side)": "len(side.held)", "mine": "me.held", "spot(y)": "mat[0][y]"}
SETUP = [
    {"clause": "c", "create": ["A", "A", "B", "10", "B", "A", "10", "B"], "to": "bag"},
    {"clause": "c", "each": {"seat": "seats"}, "draw": "size", "from": "bag", "to": "players[seat].held"},
    {"clause": "c", "draw": 2, "from": "bag", "to": "heap"},
    {"clause": "c", "draw": 1, "from": "bag", "to": "mat[0][1]"},
]

# N is a number, T a truth, C a card or None, L a list of cards, and M a list of numbers.
LEAVES = {
    "N": ["0", "1", "2", "3", "-1", "n", "m", "turn", "player", "size", "k", "rich(other)", "started(line)"],
    "T": [
        "True",
        "False",
        "loud",
        "options.loud",
        "over",
        "mood == 'calm'",
        "note == None",
        "winner == None",
    ],
    "C": ["top(heap)", "card", "'A'", "make(cards, 'B')", "top(line[0])"],
    "L": [
        "bag",
        "heap",
        "mine",
        "other.held",
        "line[0]",
        "flat(line)",
        "flat(mat)",
        "everywhere(cards)",
        "cards",
    ],
    "M": ["seats", "slots(line)", "piles(line)", "range(3)"],
}
FORMS = {
    "N": [
        *("(@N + @N)", "(@N - @N)", "(@N * @N)", "(@N // 2)", "(@N % 3)", "(-@N)", "abs(@N)", "twice(@N)"),
        *("len(@L)", "sum(@M)", "count(@L, @C)", "min(@N, @N)", "max(join(@M, [0]))", "(@N if @T else @N)"),
        *("(@N or @N)", "(@N and @N)", "sum(@T for k in @M)", "index(join(@L, ['A']), 'A')"),
        "next(@N % 2)",
        "sum(n * k for n, k in pairs(@M, @M))",
    ],
    "T": [
        *(
            "(@N < @N)",
            "(@N <= @N)",
            "(@N > @N)",
            "(@N >= @N)",
            "(@N == @N)",
            "(@N != @N)",
            "(@N < @N <= @N)",
        ),
        *("(@C in @L)", "(@C not in @L)", "(not @T)", "(@T and @T)", "(@T or @T)", "(not @L)", "(@C == @C)"),
        *(
            "((@C).rank == 'A')",
            "same(@L, @L)",
            "any(@T for card in @L)",
            "all(@T for k in @M)",
            "(@M == @M)",
        ),
    ],
    "C": ["top(@L)", "mat[0][@N]", "spot(@N)", "(@C or @C)"],
    "L": [
        *("sorted(@L)", "distinct(@L)", "join(@L, @L)", "repeat(@L, 2)", "(@L)[@N:]", "(@L)[:@N]"),
        *("[card for card in @L if @T]", "players[@N % 2].held"),
    ],
    "M": ["[@N, @N]", "range(@N % 4)", "[@N for k in @M]", "sorted(@M)"],
}


@st.composite
def filled(draw, form, depth=2):
    """A form with an expression of the right sort for each @."""
    head, *parts = form.split("@")
    for part in parts:
        inner = draw(st.sampled_from(LEAVES[part[0]] + (FORMS[part[0]] * 2 if depth else [])))
        head += draw(filled(inner, depth - 1)) + part[1:]
    return head


def row(**forms):
    return st.fixed_dictionaries(
        {key.rstrip("_"): filled(v) if isinstance(v, str) else v for key, v in forms.items()}
    )


TARGETS = st.sampled_from(["bag", "heap", "me.held", "other.held", "line[0]", "line[to]", "mat[0][0]"])
VERBS = st.one_of(
    row(move="top", from_=st.sampled_from(["heap", "line[0]", "mat[0][1]"]), to=TARGETS, when="heap"),
    row(move="card", from_="me.held", to=TARGETS, when="card in mine"),
    row(move="all", from_=st.sampled_from(["heap", "line[to]"]), to=TARGETS),
    row(draw="@N", from_="bag", to=TARGETS),
    row(set=row(n="@N", m="@N")),
    row(set=row(n="m", m="n", mood="wild", turn="@N % 2")),
    row(set=row(note=row(card="@C", from_="@N"))),
    row(set=row(turn="next(turn)")),
    row(add=row(n="@N", m="n")),
    row(choose="m", among="join(@M, [7])"),
    row(winner="@N % 2", when="@T"),
    row(do="bump(@N, n)"),
    row(effects=st.tuples(row(let=row(k="n + @N")), row(add=row(n="1")), row(set=row(m="k"))).map(list)),
)
PROCEDURES = {"bump(n2, k)": [{"add": {"n": "n2"}}, {"set": {"m": "k + n2"}}]}


def blocks(inner):
    rows = st.lists(inner | row(let=row(k="@N")), min_size=1, max_size=3)
    return st.one_of(row(when="@T", effects=rows, else_=rows), row(each=row(k="@M"), when="@T", effects=rows))


EFFECTS = st.lists(VERBS | blocks(VERBS) | blocks(blocks(VERBS)), min_size=1, max_size=4)


def conditions(*forms):
    return st.lists(st.one_of([row(clause="c", that=form) for form in forms]), max_size=3)


# In the condition of `can`, the parameters of the move that is asked about hide the caller's.
CAN = (
    "can(go, @T)",
    "can(go, player=next(player))",
    "not can(go, k == @N and card == @C)",
    "any(can(go, to == j or @T) for j in @M)",
)
# The rows of `after` follow every move, so they see no parameters.
AFTER = st.lists(
    st.sampled_from(
        [
            {"add": {"m": "n"}},
            {"when": "n > 1", "set": {"turn": "next(player)"}},
            {"when": "not mine", "draw": 1, "from": "bag", "to": "me.held"},
            {"when": "can(go, card == 'A' and k)", "set": {"mood": "wild"}},
            {"when": "m > 4", "winner": "next(turn)"},
        ]
    ),
    max_size=3,
)


def move(*forms):
    params = st.just({"k": "range(2)", "card": "cards", "to": "slots(line)"})
    return row(
        clause="c",
        params=params,
        require=conditions("@T", "card in @L", "card == @C", *forms),
        effects=EFFECTS,
    )


SECTIONS = row(
    names=st.just(NAMES),
    procedures=st.just(PROCEDURES),
    setup=st.just(SETUP),
    always=st.sampled_from([TOY["always"], []]),
    moves=row(go=move(), stay=move("not can(go)", "can(go) or @T", *CAN)),
    after=AFTER,
    invariants=st.lists(
        row(clause="c", when="n < m", that="any(@T for player in seats for k in [1] for card in ['B'])"),
        max_size=2,
    ),
)
