"""For an engine with `load`: edit states that games reached toward the edges, and play on from there."""

from collections.abc import Sequence

from tablelaw_reference import RulebookError, State

from tablelaw.explore.novelty import spread
from tablelaw.explore.player import Player
from tablelaw.explore.policies import policy_names
from tablelaw.explore.positions import Edit, Editor

CLIMBS = 8
"""Further edits that are tried, and kept if they bring a rarer move within reach."""


def make_excursions(player: Player, reached: Sequence[State], count: int) -> None:
    session, judge, brief, random = player.session, player.judge, player.brief, player.random
    leads = list(brief.leads.values())
    weights = [1 / (1 + brief.facts[course]) for course in brief.leads]

    def valid(state: State) -> bool:
        return session.shaped(state) is not None and judge.is_position(state, edited=True, doubtful=doubtful)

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
        player.findings.positions += 1
        if (position := session.shaped(state)) and session.load(position):
            policies = [random.choice(policy_names(player.book))] * player.book.players
            player.play(policies, plan._replace(patience=3, straying=0.5), most=random.choice((6, 12, 20)))
            if player.leaks.wanted and random.random() < 0.2 and not player.stopped:
                player.leaks.twins(position, random.randrange(player.book.players))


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
