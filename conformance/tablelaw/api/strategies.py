"""Hypothesis strategies for valid positions, legal moves and illegal moves."""

from random import Random

from hypothesis import strategies as st
from tablelaw_reference import Move, Seeded, State, is_over

from tablelaw.api.rules import Json, Rules
from tablelaw.compiled.game import Game
from tablelaw.generate.policies import choose, policy_names
from tablelaw.generate.positions import SIZES, Edit, Editor, editable
from tablelaw.generate.probes import targets
from tablelaw.rules.moves import fair
from tablelaw.rules.positions import is_position


def positions(rules: Rules) -> st.SearchStrategy[Json]:
    """Unfinished states that keep every invariant: played from a deal, then edited toward the edges.

    They shrink toward an opening state.
    """
    game = rules._game
    edit = st.builds(Edit, st.sampled_from(editable(game.book)), st.sampled_from(SIZES))

    def build(seed: int, policy: str, moves: int, edits: list[Edit]) -> State:
        random = Random(seed)
        state, _ = game.deal(Seeded(random))
        for _ in range(moves):
            if not (legal := game.legal(state)):
                break
            after, _ = game.apply(state, choose(game, policy, state, legal, random), Seeded(random))
            if is_over(after):
                break
            state = after
        editor = Editor(game, lambda edited: is_position(game, edited), random)
        return editor.edited(state, edits) if is_position(game, state) else state

    policies = st.sampled_from(policy_names(game.book))
    states = st.builds(
        build, st.integers(0, 2**31 - 1), policies, st.integers(0, 120), st.lists(edit, max_size=4)
    )
    return states.filter(lambda state: is_position(game, state, played=True)).map(rules._writer.write_state)


def legal_moves(rules: Rules, state: Json) -> st.SearchStrategy[Json]:
    """The legal moves of a state. There are none once the game is over."""
    return _by_group([rules.legal(state)])


def illegal_moves(rules: Rules, state: Json) -> st.SearchStrategy[Json]:
    """Moves that break exactly one row, and that every correct engine refuses."""
    groups = near_misses(rules._game, rules._reader.read_state(state))
    return _by_group([list(map(rules._writer.write_move, moves)) for moves in groups])


def near_misses(game: Game, state: State) -> list[list[Move]]:
    """For each row that a move can break alone, the moves that do."""
    groups = (
        [m for m in game.near(state, name, row) if fair(game, state, m)] for name, row in targets(game.book)
    )
    return [moves for moves in groups if moves]


def _by_group(groups: list[list[Json]]) -> st.SearchStrategy[Json]:
    """A row that few moves break is drawn as often as one that many do."""
    return st.one_of([st.sampled_from(moves).map(dict) for moves in groups if moves])
