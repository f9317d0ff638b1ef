"""Lay a simulation's summary out as tables, for the terminal and for a page."""

from typing import Any, NamedTuple

from tablelaw_reference import Reading

from tablelaw.rules.wording import set_flags, short_value
from tablelaw.text import counted, printable
from tablelaw.tools.simulate.summary import Json

_BAR = 40


class Section(NamedTuple):
    """The games under one reading."""

    title: str
    rows: list[tuple[str, str, str]]
    """What is measured, the figure, and its interval."""
    histogram: list[tuple[str, int, float]]
    """A span of lengths, its games, and their share of the highest bar of any reading."""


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


def comparisons(data: Json) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """For each other value a title, and for each measure the split of the deals and the conclusion."""
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for test in data["differences"]:
        title = f"{data['compare']}={short_value(test['value'])} against {short_value(test['against'])}"
        p = "p < 0.001" if test["p"] < 0.001 else f"p = {test['p']:.3f}"
        verdict = f"real ({p})" if test["real"] else f"could be chance ({p})"
        split = f"more in {counted(test['more'], 'deal')}, less in {test['less']:,}"
        row = (split, verdict) if test["more"] or test["less"] else ("the same in every deal", "")
        groups.setdefault(printable(title), []).append((printable(test["measure"]), *row))
    return list(groups.items())


def footnote(data: Json) -> str:
    tests = len(data["differences"])
    paired = f" Each p is from a sign test on the same deals, corrected for {counted(tests, 'test')}."
    return "Intervals are at 95%." + (paired if tests else "")


def summary_lines(data: Json, title: str, options: Reading) -> list[str]:
    lines = [f"{printable(title)}: {heading(data, options)}"]
    for section in sections(data):
        lines += ["", *([printable(section.title)] if section.title else []), *_table(section.rows, ">")]
        if section.histogram:
            lines += ["", "  moves in a finished game"]
            bars = [
                (span, f"{games:,}", "█" * max(round(part * _BAR), games > 0))
                for span, games, part in section.histogram
            ]
            lines += _table(bars, ">")
    for name, rows in comparisons(data):
        lines += ["", name, *_table(rows, "<")]
    return [*lines, "", footnote(data)]


def _table(rows: list[tuple[str, str, str]], align: str) -> list[str]:
    first, second = (max((len(row[at]) for row in rows), default=0) for at in (0, 1))
    return [f"  {a:<{first}}  {b:{align}{second}}  {c}".rstrip() for a, b, c in rows]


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
        even = 1 / len(data["policies"])
        lean = "an advantage" if starter["low"] > even else "a handicap" if starter["high"] < even else ""
        if len(set(data["policies"])) > 1:
            lean = "mixes the seat with its policy"
        label, figure, interval = _share_row("won games that the starter won", starter)
        rows.append((label, figure, f"{interval}: {lean or 'no advantage shown'}"))
    if length := run["length"]:
        label, figure, interval = _mean_row("moves in a finished game", length, 1)
        rows.append((label, figure, f"{interval}, median {length['median']:,g}".lstrip(", ")))
    return rows + [_mean_row(f"{name} moves a game", made, 2) for name, made in run["moves"].items()]


def _share_row(label: str, part: Json) -> tuple[str, str, str]:
    return label, f"{part['share']:.1%}", f"{part['low']:.1%} to {part['high']:.1%}"


def _mean_row(label: str, estimate: dict[str, Any], digits: int) -> tuple[str, str, str]:
    low, high = estimate["low"], estimate["high"]
    interval = "" if low is None or low == high else f"{low:,.{digits}f} to {high:,.{digits}f}"
    return label, f"{estimate['mean']:,.{digits}f}", interval


def summary_html(data: Json, title: str, options: Reading) -> str:
    from tablelaw.report.html import render

    return render(
        "simulation.html.jinja",
        title=title,
        heading=heading(data, options),
        sections=sections(data),
        comparisons=comparisons(data),
        footnote=footnote(data),
    )
