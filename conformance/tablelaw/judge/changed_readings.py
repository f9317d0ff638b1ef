"""Tell an engine that plays by two values of an open option from one with a plain fault."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tablelaw_reference.options import spell

from tablelaw.judge.evidence import Witness, moves_to
from tablelaw.judge.result import Failure
from tablelaw.judge.symptoms import Review
from tablelaw.rules.steps import Step


def with_changed_readings(review: Review, found: list[Failure]) -> list[Failure]:
    """The last resort: steps that another value of an open option puts right, and nothing sets apart."""
    judge, readings = review.judge, review.judge.readings
    for name, masks in readings.masks.items():
        for value in (
            masks.keys() - set(readings.values(name, judge.alive)) if name not in judge.fixed else ()
        ):
            mask = readings.changed(judge.alive, name, value)
            mended = [
                f for f in found if f.spread and not f.earlier and _all_right(review, f.spread.steps, mask)
            ]
            if not any(f.spread and f.spread.right and not f.when for f in mended):
                continue
            against = [
                (w, weight)
                for w, weight, _ in judge.weigher.wrong_under(review.weighed, judge.fixed, mask)
                if _all_right(review, [w.step], judge.alive)
            ]
            steps = sum(f.spread.wrong for f in mended if f.spread)
            if against and min(steps**2, 30) * steps >= sum(weight for _, weight in against):
                earlier = min((w for w, _ in against), key=lambda w: (not w.script, moves_to(w)))
                changed = _changed_reading(review, min(mended, key=judge.clutter), earlier, name, value)
                found = [f for f in found if not any(f is one for one in mended)] + [
                    replace(changed, covers=tuple(id for f in mended for id in f.covers))
                ]
    return found


def _all_right(review: Review, steps: Sequence[Step], mask: int) -> bool:
    weigher, fixed = review.judge.weigher, review.judge.fixed
    return all(any(b.mask & mask and not b.result for b in weigher.branches(step, fixed)) for step in steps)


def _changed_reading(review: Review, failure: Failure, earlier: Witness, name: str, value: Any) -> Failure:
    clause = review.book.options[name].clause
    usual = " or ".join(map(spell, review.judge.readings.values(name, review.judge.alive)))
    message = f"the engine plays by {name}={spell(value)} here, which another step rules out"
    message += f" ({earlier.place})" if earlier.place else ""
    message += f": there it played by {name}={usual}. "
    message += "Either step may also be a plain fault that happens to fit a reading"
    script = failure.script and earlier.script and replace(failure.script, before=(earlier.script,))
    reading = {k: v for k, v in failure.reading.items() if k != name}
    return replace(
        failure,
        id=f"{clause}/{name}/changed-reading",
        clause=clause,
        message=message,
        earlier=earlier.step,
        script=script or failure.script,
        reading=reading,
        when=None,
        spread=None,
        kind="reading",
    )
