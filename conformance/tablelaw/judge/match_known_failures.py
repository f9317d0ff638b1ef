"""Decide which wrong steps a list of known failures excuses, regardless of how they were grouped."""

from collections.abc import Callable, Iterable
from math import sqrt

from tablelaw.compiled.game import Game
from tablelaw.judge.condition_terms import holds
from tablelaw.judge.failure_conditions import Cover
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.result import Known
from tablelaw.judge.symptoms import Wrong
from tablelaw.spool import Spool

CHANCE = 0.02
"""The accepted risk of reporting an unchanged engine as worse because an entry's condition is too narrow."""


def shows(game: Game, wrong: Wrong, id: str, when: str | None) -> bool:
    """Whether a wrong step shows the fault with this id, which may be a pattern, and this condition.

    A wrong-state fault with a condition also covers other wrong states and endings that meet the condition.
    """
    failure = wrong.failure
    related = (
        failure.kind in ("state", "ending")
        and id.endswith(("/state", "/ignored"))
        and not id.startswith("engine.")
    ) or (failure.kind == "unanswered" and id.startswith(f"{failure.clause}/") and id.endswith("legal-move"))
    if not (is_named(game, wrong, id) or (when and related)):
        return False
    return not when or (failure.step is not None and holds(game, when, failure.step))


def is_named(game: Game, wrong: Wrong, id: str) -> bool:
    failure = wrong.failure
    ids = [wrong.id, failure.id, *([f"{failure.clause}/state"] if failure.kind == "ending" else [])]
    return Known(id).names(ids) or id in wrong.other_ids(game.book)


def is_excused(
    fit: Fit, id: str, wrong: Iterable[Wrong], right: int, conditions: Callable[[Spool[Wrong]], Cover]
) -> bool:
    """Whether every failing step of a finding is listed, or is as rare as an entry allows."""
    game, entries = fit.game, fit.standard.known
    if any(entry.names([id]) and entry.when is None and entry.rate is None for entry in entries):
        return True
    left: dict[Known, Spool[Wrong]] = {}
    met, any_fails = 0, False
    for one in (one for one in wrong if one.fails and not one.corrupt):
        any_fails = True
        if one.failure.kind == "stuck" and one.just_after:
            continue
        if any((e.when or e.rate is None) and shows(game, one, e.id, e.when) for e in entries):
            met += 1
        elif entry := next((e for e in entries if (e.rate or e.steps) and is_named(game, one, e.id)), None):
            left.setdefault(entry, fit.record.spool()).append(one)
        else:
            return False
    return any_fails and all(
        _is_as_rare(entry, some, right, conditions) if entry.rate else _is_near_miss(entry, len(some), met)
        for entry, some in left.items()
    )


def _is_near_miss(entry: Known, outside: int, inside: int) -> bool:
    """Whether so few steps miss the entry's condition that it may just have been learnt too narrowly."""
    now = outside + inside
    return bool((now / (now + (entry.steps or 0))) ** outside >= CHANCE and outside <= 3 + inside)


def _is_as_rare(
    entry: Known, wrong: Spool[Wrong], right: int, conditions: Callable[[Spool[Wrong]], Cover]
) -> bool:
    """Whether the fault is no more frequent than listed, allowing for sampling error and the move mix."""
    count, expected = len(wrong), (entry.rate or 0) * (len(wrong) + right)
    most = expected * (1.5 + (3 / sqrt(entry.steps) if entry.steps else 0))
    if count > most + 3 * sqrt(most) + 2:
        return False
    # If the rise comes from a condition under which steps always go wrong, it is a new fault.
    sure = count - conditions(wrong).left if entry.steps and count > 1.3 * expected else 0
    return not (sure >= max(8, 0.3 * count) and sure / expected * (entry.steps or 0) >= 20)
