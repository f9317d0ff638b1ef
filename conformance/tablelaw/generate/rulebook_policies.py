"""Choose a move by one of the policies that a rulebook declares."""

from collections.abc import Sequence
from random import Random

from tablelaw_reference import InputError, Move, State
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game
from tablelaw.generate.situations import Quotas, Situation
from tablelaw.rulebook import Rulebook

NOISE = 10
"""The most that is added at random to a move's score, so that moves with close scores all get played."""
VISITS = 2
"""How often each seat should reach a policy's goal. It is low, since one visit can take dozens of games."""


def policy_names(book: Rulebook) -> list[str]:
    """The rulebook's policies in its order, then uniformly random play."""
    return [*book.policies, "random"]


def seated(book: Rulebook, first: str, rival: int = 0) -> list[str]:
    """Return a policy for each seat. Seat n gets the one `n * rival` places after `first` in the list."""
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
    """Whether the policy's `give_up` condition holds. A check then leaves the game. Other tools play on."""
    aim = game.book.policies.get(policy)
    return bool(aim and aim.give_up and game.evaluate(aim.give_up, state))


def goals_reached(game: Game, policies: Sequence[str], state: State) -> list[Situation]:
    """Return a situation for each of `policies` whose goal the player on turn has reached."""
    goals, turn = ((name, game.book.policies[name].goal) for name in policies), state[game.book.turn]
    return [(VISITS, "goal", name, turn) for name, goal in goals if goal and game.evaluate(goal, state, turn)]


def short_of_goal(book: Rulebook, quotas: Quotas) -> list[str]:
    """The policies whose goal some seat has yet to reach often enough."""
    goals = (name for name, policy in book.policies.items() if policy.goal)
    return [
        name for name in goals if quotas.short((VISITS, "goal", name, seat) for seat in range(book.players))
    ]
