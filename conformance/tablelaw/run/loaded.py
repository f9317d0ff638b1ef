"""For an engine with `load`: edit states that games reached toward the edges, and play on from there."""

from collections.abc import Sequence

from tablelaw_reference import RulebookError, State

from tablelaw.generate.novelty import in_action, spread
from tablelaw.generate.policies import policy_names
from tablelaw.generate.positions import Edit, Editor
from tablelaw.run.player import Player
from tablelaw.run.round_data import RARE

CLIMBS = 8
"""Further edits that are tried, and kept if they bring a rarer move within reach."""


def make_excursions(player: Player, reached: Sequence[State], count: int) -> None:
    session, judge, brief, random = player.session, player.judge, player.brief, player.random
    leads = list(brief.leads.values())
    weights = [1 / (1 + brief.facts[course]) for course in brief.leads]

    def valid(state: State) -> bool:
        return session.shaped(state) is not None and judge.is_position(state, edited=True, doubtful=doubtful)

    compare_views(player, reached)
    # What is in the middle of an action is never edited, but it must load too.
    pending = [state for states in (reached, *leads) for state in states if in_action(player.book, state)]
    for midway in random.sample(pending, min(len(pending), 1)):
        if session.shaped(midway) and judge.is_position(midway, own=True):
            _play_from(player, midway)
    state = None
    for _ in range(count):
        if player.stopped:
            return
        if state is None or random.random() < 0.6:
            doubtful = random.random() < 0.5
            rare = leads and random.random() < 0.6
            starts = random.choices(leads, weights)[0][::-1] if rare else random.choices(reached, k=6)
            if (state := next(filter(valid, starts), None)) is None:
                continue
        plan, editor = random.choice(brief.plans), Editor(judge.game, valid, random)
        state = _climbed(player, editor, editor.edited(state, random.choice(plan.edits)))
        _play_from(player, state)


def _play_from(player: Player, state: State) -> None:
    session, random = player.session, player.random
    player.findings.positions += 1
    if (position := session.shaped(state)) and session.load(position):
        policies = [random.choice(policy_names(player.book))] * player.book.players
        plan = random.choice(player.brief.plans)._replace(patience=3, straying=0.5)
        player.play(policies, plan, most=random.choice((6, 12, 20)))
        compare_views(player, [step.before for step in session.steps if step.before] or [position])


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
    if due and player.session.shaped(state) and player.judge.is_position(state, own=True):
        novelty.meet(facts)
        player.leaks.twins(state, seat)


def _climbed(player: Player, editor: Editor, state: State) -> State:
    game, random, book = player.game, player.random, player.book
    zones = [slot.index for slot in book.slots if slot.field.kind and slot.owner is not None]
    grids = [slot.index for slot in book.slots if slot.field.shape == "grid"]

    def familiar(position: State) -> int:
        try:
            moves = spread(game.legal(position), random)
            return min((player.novelty.ahead(game, position, move) for move in moves), default=0)
        except RulebookError:
            return 0

    best = familiar(state)
    for _ in range(CLIMBS):
        if best < 3:
            break
        edits = [random.choice(player.brief.plans).edits[0][0], *(Edit(grid, "two") for grid in grids)]
        edits += [Edit(random.choice(zones + grids), "stirred") for _ in range(3 if zones else 0)]
        edited = editor.edited(state, [random.choice(edits)])
        if edited is not state and (count := familiar(edited)) <= best:
            state, best = edited, count
    return state
