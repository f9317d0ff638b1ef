"""Lay out a simulation's summary as tables, for the terminal and for an HTML page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tablelaw_reference import Reading

from tablelaw.report.simulate_comparison import COLUMNS, comparisons, p_text
from tablelaw.rules.wording import set_flags, short_value
from tablelaw.text import counted, printable, wrapped
from tablelaw.tools.simulate.comparison import MARGIN, Json

_BAR = 40


class Section(NamedTuple):
    """The results of the games played under one reading."""

    title: str
    rows: list[tuple[str, str, str]]
    """Each row has the name of a measure, its value and its confidence interval."""
    histogram: list[tuple[str, int, float]]
    """Each bar is (range of game lengths, count, height). The tallest bar in any section has height 1."""


def heading(data: Json, options: Reading) -> str:
    policies = data["policies"]
    by = " against ".join(policies if len(set(policies)) > 1 else policies[:1])
    played = (
        f"{counted(data['games'], 'game')} of {by} play"
        if data["max_moves"]
        else counted(data["games"], "deal")
    )
    return printable(", ".join(filter(None, [played, f"seed {data['seed']}", set_flags(options)])))


def sections(data: Json) -> list[Section]:
    highest = max((bar["games"] for run in data["runs"] for bar in run["histogram"]), default=1)
    name = data["compare"]
    return [
        Section(
            f"{name}={short_value(run['options'][name])}" if name else "",
            [(printable(label), figure, interval) for label, figure, interval in _rows(data, run)],
            [(_span(bar), bar["games"], bar["games"] / highest) for bar in run["histogram"] if run["length"]],
        )
        for run in data["runs"]
    ]


def footnote(data: Json) -> str:
    parts = ["Intervals are at 95%."]
    if data["tests"] > 1:
        parts.append(f"Each p is corrected for {data['tests']:,} tests.")
    if data["differences"]:
        parts.append(
            f"A change matters if it is not chance and its whole interval is beyond {100 * MARGIN:g} points, "
            f"or {MARGIN:.0%} of the length. It is negligible if its whole interval is within that."
        )
    return " ".join(parts)


def summary_lines(data: Json, title: str, options: Reading) -> list[str]:
    lines = [f"{printable(title)}: {heading(data, options)}"]
    for section in sections(data):
        lines += ["", *([printable(section.title)] if section.title else []), *_table(section.rows, "<><")]
        if section.histogram:
            lines += ["", "  moves in a finished game"]
            bars = [
                (span, f"{games:,}", "█" * max(round(part * _BAR), games > 0))
                for span, games, part in section.histogram
            ]
            lines += _table(bars, "<><")
    for one in comparisons(data):
        lines += ["", one.title]
        for text in [one.conclusion, *(f"Warning: {warning}" for warning in one.warnings), *one.met]:
            lines += wrapped(text, "  ", 4)
        if one.rows:
            lines += ["", *_table([COLUMNS, *one.rows], "<>>><<")]
    return [*lines, "", *wrapped(footnote(data))]


def _table(rows: Sequence[Sequence[str]], aligns: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(f"  {cell:{aligns[at]}{widths[at]}}" for at, cell in enumerate(row)).rstrip() for row in rows
    ]


def _span(bar: Json) -> str:
    return f"{bar['from']:,}" if bar["from"] == bar["to"] else f"{bar['from']:,} to {bar['to']:,}"


def _rows(data: Json, run: Json) -> list[tuple[str, str, str]]:
    rows = [_share_row(f"deals with {one['expression']}", one["deals"]) for one in run["counts"]]
    if not data["max_moves"]:
        return rows
    rows.append(_share_row("won", run["won"]))
    for seat, wins in enumerate(run["wins"]):
        rows.append(_share_row(f"  by player {seat} ({data['policies'][seat]})", wins))
    rows.append(_share_row("ended with no winner", run["no_winner"]))
    rows.append(_share_row(f"cut off at {counted(data['max_moves'], 'move')}", run["cut_off"]))
    if run["no_legal_move"]["count"]:
        rows.append(_share_row("stuck with no legal move", run["no_legal_move"]))
    rows += [_share_row(f"ended by {clause}", part) for clause, part in run["endings"].items()]
    if starter := run["starter_wins"]:
        label, figure, interval = _share_row("won games that the starter won", starter)
        rows.append((label, figure, f"{interval}: {_lean(run)}"))
    if length := run["length"]:
        label, figure, interval = _mean_row("moves in a finished game", length, 1)
        rows.append((label, figure, f"{interval}, median {length['median']:,g}".lstrip(", ")))
    return rows + [_mean_row(f"{name} moves a game", made, 2) for name, made in run["moves"].items()]


def _lean(run: Json) -> str:
    test = run["starter_advantage"]
    if not test:
        return "mixes the seat with its policy" if len(run["wins"]) > 1 else "the only player"
    lean = "an advantage" if run["starter_wins"]["share"] > test["even"] else "a handicap"
    return f"{lean if test['real'] else 'no advantage shown'} ({p_text(test['p'])})"


def _share_row(label: str, part: Json) -> tuple[str, str, str]:
    return label, f"{part['share']:.1%}", f"{part['low']:.1%} to {part['high']:.1%}"


def _mean_row(label: str, estimate: dict[str, Any], digits: int) -> tuple[str, str, str]:
    low, high = estimate["low"], estimate["high"]
    interval = "" if low is None or low == high else f"{low:,.{digits}f} to {high:,.{digits}f}"
    return label, f"{estimate['mean']:,.{digits}f}", interval


def summary_html(data: Json, title: str, options: Reading) -> str:
    from tablelaw.report.result_html import render

    return render(
        "simulation.html.jinja",
        title=title,
        heading=heading(data, options),
        sections=sections(data),
        comparisons=comparisons(data),
        columns=COLUMNS,
        footnote=footnote(data),
    )
