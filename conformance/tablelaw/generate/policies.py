"""Choose a move by one of the policies that a rulebook declares."""

from collections.abc import Sequence
from random import Random

from tablelaw_reference import InputError, Move, State
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game
from tablelaw.generate.situations import Quotas, Situation
from tablelaw.rulebook import Rulebook

NOISE = 10
"""Up to this much is added at random to each preference, so that close ones take turns."""
VISITS = 2
"""The quota of a policy's goal for each seat. It is low, since a goal takes dozens of games."""


def policy_names(book: Rulebook) -> list[str]:
    """The rulebook's policies in its order, then uniformly random play."""
    return [*book.policies, "random"]


def seated(book: Rulebook, first: str, rival: int = 0) -> list[str]:
    """A policy for each seat: the first's, and each next one so many further on."""
    names = policy_names(book)
    return [names[(names.index(first) + seat * rival) % len(names)] for seat in range(book.players)]


def known_policy(book: Rulebook, name: str) -> str:
    if name not in policy_names(book):
        raise InputError(f"{book.id} has no policy {name!r}.{suggestion(name, policy_names(book))}")
    return name


def choose(game: Game, policy: str, state: State, moves: Sequence[Move], random: Random) -> Move:
    if len(moves) == 1 or policy not in game.book.policies:
        return moves[int(random.random() * len(moves))]
    scores = game.preferences(policy, state, moves)
    noisy = [score + NOISE * random.random() for score in scores]
    return moves[noisy.index(max(noisy))]


def gives_up(game: Game, policy: str, state: State) -> bool:
    """Whether a policy has nothing to gain from this game. Only a check heeds it."""
    aim = game.book.policies.get(policy)
    return bool(aim and aim.give_up and game.evaluate(aim.give_up, state))


def goals_reached(game: Game, policies: Sequence[str], state: State) -> list[Situation]:
    """A situation for each of some policies at whose goal the seat on turn stands."""
    goals, turn = ((name, game.book.policies[name].goal) for name in policies), state[game.book.turn]
    return [(VISITS, "goal", name, turn) for name, goal in goals if goal and game.evaluate(goal, state, turn)]


def short_of_goal(book: Rulebook, quotas: Quotas) -> list[str]:
    """The policies whose goal some seat has yet to reach often enough."""
    goals = (name for name, policy in book.policies.items() if policy.goal)
    return [
        name for name in goals if quotas.short((VISITS, "goal", name, seat) for seat in range(book.players))
    ]
