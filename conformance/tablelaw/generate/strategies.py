"""Hypothesis strategies for the plans of games and for the positions to load."""

from collections.abc import Sequence
from functools import lru_cache, partial

from hypothesis import strategies as st
from tablelaw_reference import State

from tablelaw.generate.edit_positions import PICKS, SIZES, Change, Editor, Recipe, editable
from tablelaw.generate.exploration_rates import EXPLORING, PATIENCE, PROBING, RIVALS, Plan
from tablelaw.rulebook import Rulebook

THINNED = 5
"""`thinnings` draws a number below PICKS for each zone, and cuts the zone to that many cards only if the
number is below this. A drawn position therefore keeps most of its zones whole."""
FROM_EMPTY, FROM_PLAY = 12, 4
"""The most changes in a recipe that starts from an emptied position, and in one that starts from a played
state. The first needs many to fill it, while many would spoil the second."""

picks = st.integers(0, PICKS - 1)
seeds = st.builds(lambda high, middle, low: (high * PICKS + middle) * PICKS + low, picks, picks, picks)
shares = picks.map(lambda pick: pick / PICKS)


def plans(lengths: Sequence[int]) -> st.SearchStrategy[Plan]:
    """Plans of games. Shrinking leads to the first of `lengths`, fewer probes and less exploring."""
    return st.builds(
        Plan,
        length=st.sampled_from(lengths),
        seed=seeds,
        policy=picks,
        rival=st.sampled_from(RIVALS),
        probing=st.sampled_from(PROBING),
        exploring=st.sampled_from(EXPLORING),
        patience=st.sampled_from(PATIENCE),
    )


def parts_of(editor: Editor, state: State) -> st.SearchStrategy[State]:
    """The state with some cards taken out of play. Most examples keep nearly all; shrinking removes more."""
    piles = (st.tuples(*[picks] * size) for size in editor.sizes(state).values())
    return st.tuples(*piles).map(partial(editor.keeping, state))


def thinnings(book: Rulebook) -> st.SearchStrategy[dict[int, int]]:
    """How many cards to keep in each zone. Most examples keep all, and shrinking empties the zones."""
    zones = [slot.index for slot in book.slots if slot.field.kind]
    amounts = st.tuples(*[picks] * len(zones))
    return amounts.map(
        lambda drawn: {zone: most for zone, most in zip(zones, drawn, strict=True) if most < THINNED}
    )


@lru_cache(maxsize=16)
def recipes(book: Rulebook) -> st.SearchStrategy[Recipe]:
    """Recipes of two kinds: one builds up from the emptiest position, and one edits a state from play."""
    # A grid has many squares, so it is picked more often than other slots.
    slots = editable(book) + [slot.index for slot in book.slots if slot.field.shape == "grid"] * 4
    change = st.builds(Change, st.sampled_from(slots), st.sampled_from(SIZES), picks, picks)
    keep, doubtful = thinnings(book), st.booleans()
    built_up = st.builds(
        Recipe, shares, st.just(False), st.lists(change, max_size=FROM_EMPTY), keep, doubtful
    )
    from_play = st.builds(Recipe, shares, st.just(True), st.lists(change, max_size=FROM_PLAY), keep, doubtful)
    return st.sampled_from([built_up, from_play, from_play]).flatmap(lambda strategy: strategy)
