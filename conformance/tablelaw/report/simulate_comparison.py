"""Format the comparison of an option's values as sentences and table rows."""

from typing import NamedTuple

from tablelaw.rules.wording import short_value
from tablelaw.text import counted, printable
from tablelaw.tools.simulate.comparison import Json

COLUMNS = ("measure", "from", "to", "change", "interval", "finding")


class Comparison(NamedTuple):
    """Compares the games under one value of the option with the games under its first value."""

    title: str
    conclusion: str
    warnings: list[str]
    met: list[str]
    rows: list[tuple[str, ...]]
    """Each row has one cell for each of `COLUMNS`."""


def comparisons(data: Json) -> list[Comparison]:
    found = []
    for pair in data["comparisons"]:
        tests = [test for test in data["differences"] if test["value"] == pair["value"]]
        found.append(
            Comparison(
                f"{_setting(data, pair['value'])} against {short_value(pair['against'])}",
                _conclusion(tests),
                _warnings(data, pair),
                [_met(data, side) for side in pair["met"]],
                [_row(test) for test in tests],
            )
        )
    return found


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _setting(data: Json, value: object) -> str:
    return printable(f"{data['compare']}={short_value(value)}")


def _conclusion(tests: list[Json]) -> str:
    if not tests:
        return "Nothing was measured: play some moves, or give --count."
    if all(test["size"] == "negligible" for test in tests):
        return "Every difference is negligible in this play."
    parts = [
        f"It {words} for: {', '.join(names)}."
        for size, words in (("matters", "matters"), ("unsettled", "may matter"))
        if (names := [test["measure"] for test in tests if test["real"] and test["size"] == size])
    ]
    return printable(" ".join(parts)) or "No difference was shown to matter. More games may tell."


def _warnings(data: Json, pair: Json) -> list[str]:
    if not any(side["games"] for side in pair["met"]):
        return ["Play never met the option, so these games say nothing of what it changes when it is met."]
    return [
        f"{printable(one['policy'])} never used the freedom of {_setting(data, side['value'])}, which it had "
        f"in {counted(one['offered'], 'position')}. These games do not show what that freedom is worth. "
        + ("Try more games." if one["policy"] == "random" else "Try another --policy, such as random.")
        for side in pair["met"]
        for one in side["freedom"]
        if not one["used"]
    ]


def _met(data: Json, side: Json) -> str:
    games = f"{side['games']:,} of {counted(data['games'], 'game')}"
    parts = [f"Under {_setting(data, side['value'])}, {games} met the option."]
    if side["deals"]:
        parts.append(f"The deal differs in {side['deals']:,}.")
    if side["legal"] or side["effect"]:
        parts.append(
            f"Of {counted(side['positions'], 'position')}, the legal moves differ in {side['legal']:,} "
            f"and the move's effect in {side['effect']:,}."
        )
    parts += [
        f"In {one['used']:,} of {counted(one['offered'], 'chance')}, {printable(one['policy'])} made a move "
        "that the other value refuses."
        for one in side["freedom"]
        if one["used"]
    ]
    return " ".join(parts)


def _row(test: Json) -> tuple[str, ...]:
    scale, sign, unit = (100, "%", "points") if test["unit"] == "share" else (1, "", "moves")
    before, after = (f"{scale * test[key]:,.1f}{sign}" for key in ("from", "to"))
    change = f"{scale * test['change']:+,.1f} {unit}"
    interval = "" if test["low"] is None else f"{scale * test['low']:+,.1f} to {scale * test['high']:+,.1f}"
    return printable(test["measure"]), before, after, change, interval, _finding(test)


def _finding(test: Json) -> str:
    if not test["more"] and not test["less"]:
        return "the same in every deal"
    if test["size"] == "unsettled":
        words = "real, and may matter" if test["real"] else "could be chance"
    else:
        words = test["size"]
    return f"{words} ({p_text(test['p'])})"
