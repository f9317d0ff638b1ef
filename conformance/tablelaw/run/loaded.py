"""For an engine with `load`: build the positions that Hypothesis drew, and try the engine in them."""

from collections.abc import Sequence
from functools import partial

from tablelaw_reference import Move, Seeded, State, is_over

from tablelaw.generate.endings import with_two_endings
from tablelaw.generate.novelty import in_action
from tablelaw.generate.plans import Plan
from tablelaw.generate.policies import VISITS, goals_reached, short_of_goal
from tablelaw.generate.positions import PICKS, Base, Editor, Recipe
from tablelaw.rules.steps import Step
from tablelaw.run.player import Player
from tablelaw.run.replay import replayed
from tablelaw.run.round_data import RARE
from tablelaw.run.session import Session

MAX_COURSES = 4
"""Tried from one position."""


def try_positions(player: Player, reached: Sequence[State], recipes: Sequence[Recipe]) -> None:
    """The positions start from a game's states, and from those before the rarest moves of the run."""
    session, start, random = player.session, player.start, player.random
    leads = [
        lead for course, lead in start.leads.items() for _ in range(1 + RARE // (2 + start.facts[course]))
    ]
    count = max(2 * len(leads) // 3, 20)
    bases = [*(reached[: 1 + at * len(reached) // count][-4:] for at in range(count)), *leads]
    compare_views(player, reached)
    # What is in the middle of an action is never edited, but it must load too.
    pending = [
        state
        for states in (reached, *start.leads.values())
        for state in states
        if in_action(player.book, state)
    ]
    for midway in random.sample(pending, min(len(pending), 1)):
        if session.shaped(midway) and player.steering.is_position(midway, own=True):
            try_position(player, midway, random.choice(start.plans)._replace(length=6))
    for policy in short_of_goal(player.book, start.facts) if reached and player.probing else ():
        player.report.positions += 1
        if not player.stopped and (state := _at_goal(player, policy, random.choice(reached))):
            try_position(player, state, random.choice(start.plans)._replace(length=6))
    for recipe in recipes:
        player.report.positions += 1
        if not player.stopped and (state := position_for(session, recipe, bases)):
            plan = random.choice(start.plans)._replace(length=random.choice((6, 12, 20)))
            try_position(player, state, plan)
            compare_views(player, [step.before for step in session.steps if step.before] or [state])
    try_endings(player)


def try_endings(player: Player) -> None:
    """Play to each new ending again, from a position in which a second ending is due as well."""
    session, editor = player.session, Editor(player.game, partial(_is_valid, player.session, False))
    for steps in list(player.report.endings.values()):
        for at in [at for at, step in enumerate(steps) if step.before and editor.valid(step.before)][-1:]:
            base, moves = steps[at].before, [step.move for step in steps[at:] if step.move]
            assert base
            for state in with_two_endings(editor, base, moves, player.novelty, player.random):
                if not player.stopped and (position := session.shaped(state)) and session.load(position):
                    list(replayed(session, [Step(None, move, None, None) for move in moves]))


def _is_valid(session: Session, doubtful: bool, state: State) -> bool:
    """Under every reading that the engine may still be playing by."""
    return session.shaped(state) is not None and session.steering.is_position(
        state, edited=True, doubtful=doubtful
    )


def position_for(session: Session, recipe: Recipe, bases: Sequence[Base]) -> State | None:
    return Editor(session.steering.game, partial(_is_valid, session, recipe.doubtful)).built(recipe, bases)


def _at_goal(player: Player, policy: str, base: State) -> State | None:
    """The base with a card placed so that a seat which is short of a policy's goal stands at it."""
    session, game = player.session, player.game

    def valid(state: State) -> bool:
        return (
            any(player.novelty.count(goal) < VISITS for goal in goals_reached(game, [policy], state))
            and session.shaped(state) is not None
            and session.steering.is_position(state, edited=True)
        )

    return Editor(game, valid).placed(base, player.random.randrange(PICKS))


def try_position(player: Player, state: State, plan: Plan) -> None:
    """Load it once for each course that is still rare, make that move, and play on a little."""
    session, plan = player.session, plan._replace(patience=3, straying=0.5)
    firsts: list[Move | None] = [*_rare_moves(player, state)[:MAX_COURSES]]
    for move in firsts or [None]:
        if not player.stopped and (position := session.shaped(state)) and session.load(position):
            player.play(plan, first=move)


def _rare_moves(player: Player, state: State) -> list[Move]:
    """One legal move for each set of fired rows that has seldom been met: the rarest first, and endings."""
    game, novelty, courses = player.game, player.novelty, {}
    moves = game.legal(state := player.session.shaped(state) or state)
    for move in player.random.sample(moves, min(len(moves), 24)):
        if (count := novelty.ahead(game, state, move)) < RARE / 4:
            after, fired = game.apply(state, move, Seeded(0))
            courses[count, not is_over(after), move[0], *fired] = move
    return [courses[course] for course in sorted(courses, key=lambda course: course[:2])]


def compare_views(player: Player, states: Sequence[State]) -> None:
    """Look for a leak in the least familiar of some states, such as one in the middle of an action."""
    book, novelty, random = player.book, player.novelty, player.random
    if not player.leaks.wanted or player.stopped:
        return
    some = dict.fromkeys(random.sample(states, min(len(states), 20)))
    choices = [
        (state, seat, novelty.of_view(book, state, seat)) for state in some for seat in range(book.players)
    ]
    state, seat, facts = max(choices, key=lambda choice: novelty.score(choice[2]))
    due = min(map(novelty.count, facts)) < RARE / 2 or random.random() < 0.15
    if due and player.session.shaped(state) and player.steering.is_position(state, own=True):
        novelty.meet(facts)
        player.leaks.twins(state, seat)
