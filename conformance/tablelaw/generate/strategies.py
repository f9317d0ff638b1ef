"""The Hypothesis strategies for every game that is planned and every position that is loaded."""

from collections.abc import Sequence

from hypothesis import strategies as st
from tablelaw_reference import Rulebook

from tablelaw.generate.plans import Plan
from tablelaw.generate.positions import PICKS, SIZES, Change, Recipe, editable

# Hypothesis seasons larger integers with constants from whatever modules are imported, and a seed
# must give the same run wherever it is used.
picks = st.integers(0, PICKS - 1)
seeds = st.builds(lambda high, middle, low: (high * PICKS + middle) * PICKS + low, picks, picks, picks)
shares = picks.map(lambda pick: pick / PICKS)


def plans(lengths: Sequence[int]) -> st.SearchStrategy[Plan]:
    """They shrink toward the first of the lengths, with no illegal move and no straying."""
    return st.builds(
        Plan,
        length=st.sampled_from(lengths),
        seed=seeds,
        policy=shares,
        rival=st.sampled_from([0, 0, 0, 1, 2]),
        probing=st.sampled_from([0.05, 0.15, 0.3]),
        straying=st.sampled_from([0.0, 0.02, 0.1, 0.3]),
        patience=st.sampled_from([150, 60, 400]),
    )


def thinnings(book: Rulebook) -> st.SearchStrategy[dict[int, int]]:
    """How much of each zone to keep. Most keep all, and shrinking empties them."""
    zones = [slot.index for slot in book.slots if slot.field.kind]
    amounts = st.tuples(*[picks] * len(zones))
    return amounts.map(
        lambda drawn: {zone: most for zone, most in zip(zones, drawn, strict=True) if most < 12}
    )


def recipes(book: Rulebook) -> st.SearchStrategy[Recipe]:
    """Two side by side: one builds up from the emptiest position, and one changes a state from play."""
    # A grid is many places in one.
    slots = editable(book) + [slot.index for slot in book.slots if slot.field.shape == "grid"] * 4
    change = st.builds(Change, st.sampled_from(slots), st.sampled_from(SIZES), picks, picks)
    nothing = {slot.index: 0 for slot in book.slots if slot.field.kind}
    built_up = st.builds(Recipe, shares, st.just(nothing), st.lists(change, max_size=12), st.booleans())
    from_play = st.builds(Recipe, shares, thinnings(book), st.lists(change, max_size=4), st.booleans())
    return st.one_of(built_up, from_play, from_play.map(lambda recipe: recipe._replace(keep={})))
