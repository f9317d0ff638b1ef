"""Combine the results of several cases or traces of one game."""

from collections import Counter
from dataclasses import replace

from tablelaw.judge.result import Held, Result


def merged(first: Result, second: Result) -> Result:
    """A cause that both found stays as the first found it, unless it was recorded in another file."""
    failures = {
        (f.id, (f.place or "").rpartition(":")[0]): f for f in reversed(first.findings + second.findings)
    }
    kept = set(map(id, failures.values()))
    learnt = {name: setting for name, setting in first.options.items() if setting.source != "default"}
    verdicts = first.verdict, second.verdict
    return replace(
        first,
        verdict="conforms" if "conforms" in verdicts else "inconclusive",
        games=first.games + second.games,
        moves=first.moves + second.moves,
        options=first.options | second.options | learnt,
        coverage=dict(Counter(first.coverage) + Counter(second.coverage)),
        untested={clause: why for clause, why in first.untested.items() if clause in second.untested},
        reasons=tuple(reason for reason in first.reasons if reason in second.reasons),
        notes=tuple(dict.fromkeys(first.notes + second.notes)),
        properties=both_held(first, second),
        skipped=dict(Counter(first.skipped) + Counter(second.skipped)),
        seconds=first.seconds + second.seconds,
    ).with_findings(failure for failure in first.findings + second.findings if id(failure) in kept)


def both_held(first: Result, second: Result) -> dict[str, Held]:
    held = dict(first.properties)
    for name, more in second.properties.items():
        one = held.get(name, Held(more.says, 0))
        held[name] = Held(one.says, one.steps + more.steps, one.broken or more.broken)
    return held
