"""For an engine with `load`: build positions, and try the engine in them."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, repeat

from tablelaw_reference import Move, State

from tablelaw.generate.boundary_positions import at_boundaries, with_two_endings
from tablelaw.generate.edit_positions import PICKS, Base, Editor, Recipe
from tablelaw.generate.exploration_rates import Plan
from tablelaw.generate.rulebook_policies import goals_reached, short_of_goal
from tablelaw.generate.situations import QUOTA, in_action, of_move, of_view
from tablelaw.live.choose_moves import Player
from tablelaw.live.session import Session
from tablelaw.rules.steps import Step

WEIGHED = 12
"""The most moves or states to score at once. In a longer list of moves, most differ only in a card."""
TRIED = 4
"""The most moves to try from one position, since each needs another `load`."""


def try_fixed_positions(player: Player, reached: Sequence[State], plan: Plan) -> None:
    """Try the positions that Hypothesis does not draw: in the middle of an action, and at a policy's goal."""
    session, random = player.session, player.random
    compare_views(player, reached)
    # A state in the middle of an action is never edited, but the engine must be able to load it too.
    pending = [state for state in reached if in_action(player.book, state)]
    for midway in random.sample(pending, min(len(pending), 1)):
        if session.shaped(midway) and player.guessed.is_position(midway, own=True):
            try_position(player, midway, plan)
    for policy in short_of_goal(player.book, player.quotas) if player.probing else ():
        if not player.stopped and (state := _at_goal(player, policy, random.choice(reached))):
            try_position(player, state, plan)


def try_variations(player: Player, way: Sequence[Step], plan: Plan) -> None:
    """Take the latest state before a step of `way` that is valid for editing. Load variations of that state,
    and from each play the moves that followed it in `way`."""
    session, quotas, random = player.session, player.quotas, player.random
    editor = Editor(player.game, partial(_is_valid, session, False))
    for at in [at for at, step in enumerate(way) if step.before and editor.valid(step.before)][-1:]:
        base, moves = way[at].before, [step.move for step in way[at:] if step.move]
        assert base
        endings = with_two_endings(editor, base, moves, quotas, random) if way[-1].leaves_game_over else ()
        for state, first in chain(
            at_boundaries(editor, base, moves, quotas, random), zip(endings, repeat(moves))
        ):
            if not player.stopped and (position := session.shaped(state)) and session.load(position):
                player.play(plan._replace(length=1), first)


def _is_valid(session: Session, doubtful: bool, state: State) -> bool:
    """Whether an edited position is valid under every reading that the engine may still be playing by."""
    return session.shaped(state) is not None and session.guessed.is_position(
        state, edited=True, doubtful=doubtful
    )


def position_for(session: Session, recipe: Recipe, bases: Sequence[Base]) -> State | None:
    state = Editor(session.guessed.game, partial(_is_valid, session, recipe.doubtful)).built(recipe, bases)
    return state and session.shaped(state)


def _at_goal(player: Player, policy: str, base: State) -> State | None:
    """Add a card to a grid of `base`, so that the policy's goal holds for a seat that still needs it."""
    session, game = player.session, player.game

    def valid(state: State) -> bool:
        return (
            bool(player.quotas.short(goals_reached(game, [policy], state)))
            and session.shaped(state) is not None
            and session.guessed.is_position(state, edited=True)
        )

    return Editor(game, valid).placed(base, player.random.randrange(PICKS))


def try_position(player: Player, state: State, plan: Plan) -> None:
    """Try the moves that help the quotas most from one position. Load it before each, and play on after."""
    # Only the first few steps from a loaded position are useful. So leave the policy for rare situations more
    # often than a game does, and stop sooner when nothing new is met.
    session, plan = player.session, plan._replace(patience=2, exploring=0.5)
    if not (position := session.shaped(state)):
        return
    moves = player.game.legal(position)
    moves = player.random.sample(moves, min(len(moves), WEIGHED))
    moves.sort(key=partial(player.quotas.promise, player.game, position), reverse=True)
    for number, first in enumerate([[move] for move in moves[:TRIED]] or [[]]):
        if number and not _meets_short_quota(player, position, first[0]):
            return
        if not player.stopped and session.load(position):
            player.play(plan, first)
            compare_views(player, [step.before for step in session.steps if step.before] or [position])


def _meets_short_quota(player: Player, state: State, move: Move) -> bool:
    return any(one[0] == QUOTA for one in player.quotas.short(of_move(player.game, state, move)[1]))


def compare_views(player: Player, states: Sequence[State]) -> None:
    """Check one view for leaked cards. Choose the seat, and the state from `states`, that are furthest below
    their quotas of view checks."""
    book, quotas, random = player.book, player.quotas, player.random
    if not player.leaks.wanted or player.stopped:
        return
    some = dict.fromkeys(random.sample(states, min(len(states), WEIGHED)))
    choices = [(state, seat, of_view(book, state, seat)) for state in some for seat in range(book.players)]
    state, seat, situations = max(choices, key=lambda choice: quotas.lack(choice[2]))
    if (
        quotas.short(situations)
        and player.session.shaped(state)
        and player.guessed.is_position(state, own=True)
    ):
        quotas.meet(situations)
        player.leaks.twins(state, seat)
