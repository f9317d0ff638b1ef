"""Decide which wrong steps the known failures excuse, one step at a time, and what the verdict then is."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import sqrt

from tablelaw.compiled.game import Game
from tablelaw.judge.condition_terms import holds
from tablelaw.judge.failure_conditions import Cover
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.result import Known, Result
from tablelaw.judge.symptoms import Wrong
from tablelaw.spool import Spool

CHANCE = 0.02
"""The accepted risk of failing an unchanged engine because a listed condition misses some of its steps."""
OTHER_MIX = 1.5
"""Another run has another mix of moves, which alone may raise a fault's rate by this factor."""
SIGMAS = 3
"""The margin for chance in `_is_as_rare`, in standard deviations. It applies both to this run's count of
wrong steps and to the count that the listed rate came from."""


def shows(game: Game, wrong: Wrong, id: str, when: str | None) -> bool:
    """Whether a wrong step shows the fault that `id` and the condition `when` describe. `id` may be a glob.

    A wrong state can be blamed on different clauses in different steps. So if `id` names a wrong state and
    `when` is given, any wrong state or ending that meets `when` matches.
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
    """Whether the known failures excuse every failing step of a finding, by id, by condition or by rate."""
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
        _is_as_rare(entry, fit.record.spool(independent(some)), right, conditions)
        if entry.rate
        else _is_near_miss(entry, len(some), met)
        for entry, some in left.items()
    )


def independent(wrong: Iterable[Wrong]) -> Iterator[Wrong]:
    """Yield the wrong steps that count toward a fault's rate.

    The positions that are loaded after one game are variations of a few states, and tend to go wrong
    together. So of the wrong steps from loaded positions, only the first with each seed counts.
    """
    seeds = set[int]()
    for one in wrong:
        if not ((played := one.entry.played) and played.start):
            yield one
        elif played.seed not in seeds:
            seeds.add(played.seed)
            yield one


def _is_near_miss(entry: Known, outside: int, inside: int) -> bool:
    """Whether the wrong steps `outside` the entry's condition are few enough to be the same fault.

    The condition was inferred from a limited number of steps, so it may be a little too narrow.
    """
    now = outside + inside
    return bool((now / (now + (entry.steps or 0))) ** outside >= CHANCE and outside <= 3 + inside)


def _is_as_rare(
    entry: Known, wrong: Spool[Wrong], right: int, conditions: Callable[[Spool[Wrong]], Cover]
) -> bool:
    """Whether the fault is no more frequent than its entry says, within the margins SIGMAS and OTHER_MIX."""
    count, expected = len(wrong), (entry.rate or 0) * (len(wrong) + right)
    most = expected * (OTHER_MIX + (SIGMAS / sqrt(entry.steps) if entry.steps else 0))
    if count > most + SIGMAS * sqrt(most) + 2:
        return False
    # A rate above the listed one is a new fault if there is a condition under which steps always go wrong.
    # That condition must cover a good part of the wrong steps, and so many that the run which wrote the list
    # could not have missed it.
    sure = count - conditions(wrong).left if entry.steps and count > 1.3 * expected else 0
    return not (sure >= max(8, 0.3 * count) and sure / expected * (entry.steps or 0) >= 20)


def excused(result: Result, entries: Sequence[Known], passing: Collection[str]) -> Result:
    """Apply the known failures to a result. `passing` holds the ids whose saved cases now pass."""
    new = [failure for failure in result.failures if not failure.known]
    wider = {
        f"{entry.place}: {failure.id} now happens more widely than this entry says.": None
        for failure in new
        for entry in entries
        if entry.names([failure.id])
    }
    met = {entry.place for entry in entries for one in result.findings if entry.names(one.symptoms)}
    absent = {entry.place: entry for entry in reversed(entries) if entry.place not in met}.values()
    fixed = [
        f"{entry.place}: the known failure {entry.id} is fixed: its case passes. Take it off the list."
        for entry in reversed(absent)
        if entry.id in passing
    ]
    unmet = (
        f"warning: the known failure {e.id} was not met in this run."
        for e in reversed(absent)
        if e.id not in passing
    )
    result = replace(result, notes=(*result.notes, *unmet))
    # If the result is "fails" but lists no failure, it stays "fails", since no entry can excuse it.
    if new or fixed or (result.verdict == "fails" and not result.failures):
        return replace(result, verdict="fails", reasons=(*wider, *fixed))
    return replace(result, verdict="conforms", reasons=(), shortfalls=()).short_of(result.shortfalls)
