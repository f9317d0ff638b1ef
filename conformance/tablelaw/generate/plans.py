"""How to play one game."""

from hashlib import blake2b
from random import Random
from typing import NamedTuple

RIVALS = (0, 0, 0, 1, 2)
"""Most of what a policy is for takes all seats."""
PROBING = (0.03, 0.1, 0.2)
STRAYING = (0.01, 0.03, 0.25)
PATIENCE = (100, 40, 250)
"""Games differ in these three, since what finds one fault cuts another's game short."""


class Plan(NamedTuple):
    length: int
    """The most steps."""
    seed: int
    """Of the deal, and of each choice among moves."""
    policy: int = 0
    """Picks the first seat's among the rulebook's policies."""
    rival: int = 0
    """How many policies further on the second seat's is."""
    probing: float = 0.0
    """The share of steps before which an illegal move is tried."""
    straying: float = 0.0
    """The share of steps in which a move toward a short situation is sought, whatever the policy prefers."""
    patience: int = max(PATIENCE)
    """How many steps with nothing new in them end the game."""


def ordinary_plan(seed: int, number: int, length: int) -> Plan:
    """For the games of a run, which take the policies in turn."""
    random = Random(own := game_seed(seed, number))
    return Plan(length, own, number, *map(random.choice, (RIVALS, PROBING, STRAYING, PATIENCE)))  # type: ignore[arg-type]


def game_seed(seed: int, *labels: object) -> int:
    """A number below 2**31 for one use within a run."""
    return int.from_bytes(blake2b(repr((seed, *labels)).encode(), digest_size=4).digest()) >> 1
