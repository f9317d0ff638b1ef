"""Summarise simulated games as JSON: shares, lengths, and whether two readings differ significantly."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from tablelaw.tools.simulate.comparison import Json, difference, measures, met, size
from tablelaw.tools.simulate.games import CUT_OFF, STUCK, GameSummary, Simulation
from tablelaw.tools.simulate.statistics import LEVEL, binomial_test, holm, mean, share

_BINS = 12


def summary(
    plans: Sequence[Simulation], results: Sequence[Sequence[GameSummary]], compared: str | None
) -> Json:
    first = plans[0]
    lengths = [game.moves for games in results for game in games if game.finished]
    runs = [_run(plan, games, _bins(lengths)) for plan, games in zip(plans, results, strict=True)]
    values = [plan.reading[compared] for plan in plans] if compared else []
    differences = _differences(first, values, results) if compared else []
    tests = differences + [run["starter_advantage"] for run in runs if run["starter_advantage"]]
    for test, p in zip(tests, holm([test["p"] for test in tests]), strict=True):
        test.update(p=p, real=p < LEVEL)
    return {
        "format": 1,
        "game": first.book.id,
        "policies": list(max(plans, key=lambda plan: plan.book.players).policies),
        "games": first.games,
        "seed": first.seed,
        "max_moves": first.limit,
        "compare": compared,
        "runs": runs,
        "differences": [test | {"size": size(test, len(results[0]))} for test in differences],
        "comparisons": [_comparison(values, results, at) for at in range(1, len(values))],
        "tests": len(tests),
    }


def _share(count: int, total: int) -> Json | None:
    if not total:
        return None
    value, low, high = share(count, total)
    return {"count": count, "of": total, "share": value, "low": low, "high": high}


def _mean(values: Sequence[int]) -> Json | None:
    if not values:
        return None
    estimate = mean(values)
    low, high = estimate[1:] if estimate else (None, None)
    return {"mean": sum(values) / len(values), "low": low, "high": high}


def _bins(lengths: Sequence[int]) -> list[range]:
    """Choose histogram bins of one round-number width, to be shared by all the readings."""
    if not lengths:
        return []
    low, high = min(lengths), max(lengths)
    widths = (step * 10**power for power in range(10) for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _BINS)
    return [range(start, start + width) for start in range(low - low % width, high + 1, width)]


def _run(plan: Simulation, games: Sequence[GameSummary], bins: Sequence[range]) -> Json:
    total, finished = len(games), [game for game in games if game.finished]
    won = [game for game in finished if game.winner is not None]
    lengths = [game.moves for game in finished]
    endings = Counter(game.ending for game in finished)
    winners = Counter(game.winner for game in finished)
    length = _mean(lengths)
    return {
        "options": plan.reading,
        "counts": [
            {"expression": source, "deals": _share(sum(game.held[at] for game in games), total)}
            for at, source in enumerate(plan.counts)
        ],
        "won": _share(len(won), total),
        "wins": [_share(winners[seat], total) for seat in range(plan.book.players)],
        "no_winner": _share(winners[None], total),
        "cut_off": _share(sum(game.ending == CUT_OFF for game in games), total),
        "no_legal_move": _share(sum(game.ending == STUCK for game in games), total),
        "endings": {clause: _share(count, total) for clause, count in endings.most_common()},
        "starter_wins": _share(sum(game.winner == game.starter for game in won), len(won)),
        "starter_advantage": _starter_advantage(plan, won),
        "length": length and length | {"median": median(lengths), "min": min(lengths), "max": max(lengths)},
        "histogram": [
            {"from": span[0], "to": span[-1], "games": sum(moves in span for moves in lengths)}
            for span in bins
        ],
        "moves": {name: _mean([game.made[at] for game in games]) for at, name in enumerate(plan.book.moves)},
    }


def _starter_advantage(plan: Simulation, won: Sequence[GameSummary]) -> Json | None:
    """Test whether the player who starts has an advantage.
    There is no test if the seats have different policies, since a better policy could explain the wins."""
    if not won or plan.book.players == 1 or len(set(plan.policies)) > 1:
        return None
    even = 1 / plan.book.players
    wins = sum(game.winner == game.starter for game in won)
    return {"even": even, "p": binomial_test(wins, len(won), even)}


def _differences(
    plan: Simulation, values: Sequence[Any], results: Sequence[Sequence[GameSummary]]
) -> list[Json]:
    """Compare each later value of the option with the first value, on paired deals."""
    measured = measures(plan, results)
    return [
        {"value": value, "against": values[0], **difference(measure, results[0], games)}
        for value, games in zip(values[1:], results[1:], strict=True)
        for measure in measured
    ]


def _comparison(values: Sequence[Any], results: Sequence[Sequence[GameSummary]], at: int) -> Json:
    base = {"value": values[0], **met([game.differing_values[at - 1] for game in results[0]])}
    other = {"value": values[at], **met([game.differing_values[0] for game in results[at]])}
    return {"value": values[at], "against": values[0], "met": [base, other]}
