"""Combine the results of several cases or traces of one game."""

from collections import Counter
from dataclasses import replace

from tablelaw.judge.result import Failure, Held, Result


def merged(first: Result, second: Result) -> Result:
    """Combine two results. Findings with the same id are merged, unless they come from different files."""
    failures: dict[tuple[str, str], Failure] = {}
    for failure in first.findings + second.findings:
        key = failure.id, (failure.place or "").rpartition(":")[0]
        if one := failures.get(key):
            # The condition is dropped, because it was not tested on the other result's steps.
            failure = replace(one, count=one.count + failure.count, when=None, alike=None)
        failures[key] = failure
    learnt = {name: setting for name, setting in first.options.items() if setting.source != "default"}
    verdicts = first.verdict, second.verdict
    return replace(
        first,
        verdict="conforms" if "conforms" in verdicts else "inconclusive",
        games=first.games + second.games,
        moves=first.moves + second.moves,
        face_down=tuple(dict.fromkeys(first.face_down + second.face_down)),
        options=first.options | second.options | learnt,
        coverage=dict(Counter(first.coverage) + Counter(second.coverage)),
        untested={clause: why for clause, why in first.untested.items() if clause in second.untested},
        reasons=tuple(reason for reason in first.reasons if reason in second.reasons),
        notes=tuple(dict.fromkeys(first.notes + second.notes)),
        properties=both_held(first, second),
        skipped=dict(Counter(first.skipped) + Counter(second.skipped)),
        seconds=first.seconds + second.seconds,
    ).with_findings(failures.values())


def both_held(first: Result, second: Result) -> dict[str, Held]:
    held = dict(first.properties)
    for name, more in second.properties.items():
        one = held.get(name, Held(more.says, 0))
        held[name] = Held(one.says, one.steps + more.steps, one.broken or more.broken)
    return held
