"""Compare games played under two readings on the same deals: what differs, by how much, and how surely."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from tablelaw.tools.simulate.games import CUT_OFF, STUCK, GameSummary, Simulation
from tablelaw.tools.simulate.option_use import OptionUse
from tablelaw.tools.simulate.statistics import share_change, sign_test, student, student_test

MARGIN = 0.05
"""A change is negligible below this fraction of all games or, for a length, of the mean game length."""
Json = dict[str, Any]


class Measure(NamedTuple):
    name: str
    of: Callable[[GameSummary], int]
    unit: str = "share"


def measures(plan: Simulation, results: Sequence[Sequence[GameSummary]]) -> list[Measure]:
    def ended(name: str, ending: str) -> Measure:
        return Measure(name, lambda game: game.ending == ending)

    def wins(seat: int) -> Measure:
        return Measure(f"wins of player {seat}", lambda game: game.winner == seat)

    def held(at: int) -> Measure:
        return Measure(plan.counts[at], lambda game: game.held[at])

    counts = [held(at) for at in range(len(plan.counts))]
    if not plan.limit:
        return counts
    endings = {game.ending for games in results for game in games}
    return [
        Measure("games won", lambda game: game.winner is not None),
        *(ended(f"ended by {clause}", clause) for clause in sorted(endings - {CUT_OFF, STUCK})),
        ended("games cut off", CUT_OFF),
        *([ended("games with no legal move", STUCK)] if STUCK in endings else []),
        Measure("wins of the starter", lambda game: game.winner == game.starter),
        Measure("length", lambda game: game.moves, "moves"),
        *(map(wins, range(plan.book.players)) if len(set(plan.policies)) > 1 else []),
        *counts,
    ]


def difference(measure: Measure, base: Sequence[GameSummary], games: Sequence[GameSummary]) -> Json:
    """Compare one measure between paired games. The `p` is not yet corrected for multiple tests."""
    before, after = list(map(measure.of, base)), list(map(measure.of, games))
    changes = [new - old for old, new in zip(before, after, strict=True)]
    more, less = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    is_share = measure.unit == "share"
    estimate = (
        share_change(more, less, len(changes)) if is_share else student(changes) if more or less else None
    )
    low, high = estimate[1:] if estimate else (None, None)
    return {
        "measure": measure.name,
        "more": more,
        "less": less,
        "unit": measure.unit,
        "from": fmean(before),
        "to": fmean(after),
        "change": fmean(changes),
        "low": low,
        "high": high,
        "margin": MARGIN if is_share else MARGIN * fmean(before),
        "p": sign_test(more, less) if is_share else student_test(changes),
    }


def size(test: Json, games: int) -> str:
    """Classify a difference as `negligible`, `matters` or `unsettled`, from its interval and margin."""
    low, high, margin = test["low"], test["high"], test["margin"]
    if low is None:
        # A change in length has no interval if no game's length changed. Call it negligible if the share
        # of games whose length might change is at most `MARGIN`, even at the top of its own interval.
        rare = not (test["more"] or test["less"]) and share_change(0, 0, games).high <= MARGIN
        return "negligible" if rare else "unsettled"
    if -margin <= low and high <= margin:
        return "negligible"
    return "matters" if test["real"] and (low > margin or high < -margin) else "unsettled"


def met(games: Sequence[OptionUse]) -> Json:
    """Count how often the option made a difference in the games played under one of its values."""
    policies = sorted({policy for game in games for policy, count in game.offered.items() if count})
    return {
        "games": sum(bool(game.deal or game.legal or game.effect) for game in games),
        "deals": sum(game.deal for game in games),
        "positions": sum(game.positions for game in games),
        "legal": sum(game.legal for game in games),
        "effect": sum(game.effect for game in games),
        "freedom": [
            {
                "policy": policy,
                "offered": sum(game.offered[policy] for game in games),
                "used": sum(game.used[policy] for game in games),
            }
            for policy in policies
        ],
    }
