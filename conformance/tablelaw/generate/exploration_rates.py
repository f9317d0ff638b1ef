"""The plan of one game: how often it explores and probes, and its length, seed and policies."""

from hashlib import blake2b
from random import Random
from typing import NamedTuple

RIVALS = (0, 0, 0, 1, 2)
"""Values for `Plan.rival`. Most are 0, since a policy tends to reach its goal only if all players use it."""
PROBING = (0.03, 0.1, 0.2)
EXPLORING = (0.01, 0.03, 0.25)
PATIENCE = (100, 40, 250)
"""Each game picks from PROBING, EXPLORING and PATIENCE, since no single value suits every fault."""


class Plan(NamedTuple):
    length: int
    """The most steps to play."""
    seed: int
    """Seeds the deal and every choice among moves."""
    policy: int = 0
    """The first seat's policy, as an index into `policy_names` that wraps around."""
    rival: int = 0
    """The offset from each seat's policy to the next seat's. With 0, all seats follow the same policy."""
    probing: float = 0.0
    """The share of steps before which an illegal move is tried."""
    exploring: float = 0.0
    """The share of steps that may ignore the policy to reach a situation that is below its quota."""
    patience: int = max(PATIENCE)
    """The game stops after this many steps in a row that meet nothing new."""


def ordinary_plan(seed: int, number: int, length: int) -> Plan:
    """The plan for game `number` of a run. Successive games take the policies in turn."""
    random = Random(own := game_seed(seed, number))
    return Plan(length, own, number, *map(random.choice, (RIVALS, PROBING, EXPLORING, PATIENCE)))  # type: ignore[arg-type]


def game_seed(seed: int, *labels: object) -> int:
    """Derive a seed below 2**31 from the run's seed, for the use that `labels` name."""
    return int.from_bytes(blake2b(repr((seed, *labels)).encode(), digest_size=4).digest()) >> 1
