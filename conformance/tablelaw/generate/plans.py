"""How to play one game."""

from hashlib import blake2b
from typing import NamedTuple


class Plan(NamedTuple):
    length: int
    """The most steps."""
    seed: int
    """Of the deal, and of each choice among moves."""
    policy: float = 0.0
    """How far through the policies the first seat's stands, from 0 to 1."""
    rival: int = 0
    """How many policies further on the second seat's is; mostly both seats work toward one aim."""
    probing: float = 0.0
    """The share of steps before which an illegal move is tried."""
    straying: float = 0.0
    """The share of steps in which the least familiar move is made, whatever the policy prefers."""
    patience: int = 400
    """How many steps with nothing new in them end the game."""
    steered: bool = True
    """Whether a move with a rare course may be made in place of the policy's."""


def game_seed(seed: int, *labels: object) -> int:
    """A number below 2**31 for one use within a run."""
    return int.from_bytes(blake2b(repr((seed, *labels)).encode(), digest_size=4).digest()) >> 1
