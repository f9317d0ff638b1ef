"""What to try, drawn by Hypothesis once for a run: styles of play, and edits that make positions."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from tablelaw_reference import Rulebook

from tablelaw.generate.positions import SIZES, Edit, editable

T = TypeVar("T")

PLANS = 48


class Plan(NamedTuple):
    """How to play one game."""

    rival: int
    """How many policies further on the second seat's is; mostly both seats work toward one aim."""
    probing: float
    """The share of steps before which an illegal move is tried."""
    straying: float
    """The share of steps in which the least familiar move is made, whatever the policy prefers."""
    patience: int
    """How many steps with nothing new in them end the game."""
    edits: tuple[tuple[Edit, ...], ...]


def game_seed(seed: int, *labels: object) -> int:
    """A number below 2**31 for one use within a run."""
    return int.from_bytes(blake2b(repr((seed, *labels)).encode(), digest_size=4).digest()) >> 1


@lru_cache(maxsize=8)
def draw_plans(book: Rulebook, seed: int) -> tuple[Plan, ...]:
    """Games run outside Hypothesis, which would reseed the `random` of an engine in this process."""
    import hypothesis
    from hypothesis import strategies

    # A grid is many places in one.
    slots = editable(book) + [slot.index for slot in book.slots if slot.field.shape == "grid"] * 4
    plans = []

    def pick(draw: Any, among: Sequence[T]) -> T:
        # Integers would be seasoned with constants from whatever modules are imported; booleans are not.
        number = sum(draw(strategies.booleans()) << bit for bit in range(len(among).bit_length() + 1))
        return among[number % len(among)]

    @strategies.composite
    def plan(draw: Any) -> Plan:
        edits = tuple(
            tuple(Edit(pick(draw, slots), pick(draw, SIZES)) for _ in range(length))
            for length in (1, 2, 2, 3)
        )
        return Plan(
            rival=pick(draw, (0, 0, 0, 1, 2)),
            probing=pick(draw, (0.15, 0.05, 0.3)),
            straying=pick(draw, (0.02, 0.0, 0.1, 0.3)),
            patience=pick(draw, (150, 60, 400)),
            edits=edits,
        )

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=PLANS,
        derandomize=False,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        backend="hypothesis",
    )
    @hypothesis.given(plan())
    def collect(drawn: Plan) -> None:
        plans.append(drawn)

    collect()
    return tuple(plans)
