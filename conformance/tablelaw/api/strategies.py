"""Hypothesis strategies for valid positions, legal moves and illegal moves."""

from hypothesis import strategies as st
from tablelaw_reference import Seeded, State

from tablelaw.api.rules import Json, Rules
from tablelaw.generate.edit_positions import Editor, Recipe
from tablelaw.generate.probes import grouped_misses
from tablelaw.generate.strategies import picks, recipes
from tablelaw.generate.table_walk import played_bases
from tablelaw.rules.valid_positions import is_position


def positions(rules: Rules) -> st.SearchStrategy[Json]:
    """States of unfinished games that satisfy every invariant. They shrink toward few cards in play."""
    game = rules._game
    editor = Editor(game, lambda state: is_position(game, state))

    def build(recipe: Recipe, moves: list[int]) -> State | None:
        """Build a position, then play a few moves from it. Some actions take several moves, and only playing
        can reach a state in the middle of one."""
        state = editor.built(recipe, played_bases(game))
        for pick in moves:
            if state and (legal := game.legal(state)):
                after, _ = game.apply(state, legal[pick % len(legal)], Seeded(pick))
                state = after if is_position(game, after, played=True) else state
        return editor.thinned(state, recipe.keep) if state and editor.valid(state) else state

    states = st.builds(build, recipes(game.book), st.lists(picks, max_size=3))
    return states.filter(lambda state: state is not None).map(rules._writer.write_state)  # type: ignore[arg-type]


def legal_moves(rules: Rules, state: Json) -> st.SearchStrategy[Json]:
    """The legal moves of a state. There are none once the game is over."""
    return _by_group([rules.legal(state)])


def illegal_moves(rules: Rules, state: Json) -> st.SearchStrategy[Json]:
    """Moves that break exactly one row of the tables, and that every correct engine refuses."""
    groups = grouped_misses(rules._game, rules._reader.read_state(state))
    return _by_group([list(map(rules._writer.write_move, moves)) for moves in groups])


def _by_group(groups: list[list[Json]]) -> st.SearchStrategy[Json]:
    """Draw a group, then a move in it. A small group is thus drawn as often as a large one."""
    return st.one_of([st.sampled_from(moves).map(dict) for moves in groups if moves])
