"""Make a failure's case as small as it can be while the engine still fails it in the same way."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from tablelaw_reference import RulebookError, State

from tablelaw.generate.positions import Editor
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure, Script
from tablelaw.rules.steps import Step
from tablelaw.run.replay import rerun
from tablelaw.run.session import Session

REQUESTS = 4_000
"""What one failure's shrinking may cost."""
COSTS = {"engine.timeout": REQUESTS // 2, "engine.crash": REQUESTS // 8, "engine.protocol": 300}
"""Of one try, beside its requests."""


def shrunk(session: Session, failure: Failure) -> Failure:
    """With `load`, one move from a plain position. With `seed`, a short game. Else the recorded step."""
    if failure.script is None or failure.script.check == "fair":
        return failure
    judge = session.judge
    try:
        return _Shrinker(session, failure).smallest()
    finally:
        session.use(judge)


class _Shrinker:
    def __init__(self, session: Session, failure: Failure) -> None:
        self.session, self.original, self.judge = session, failure, session.judge
        self.best: Failure | None = None
        self.left = REQUESTS

    def smallest(self) -> Failure:
        original, script, features = self.original, self.original.script, self.session.features
        assert script
        repeats = "seed" in features or script.start is not None or not script.steps
        if "load" in features and script.check != "seed" and (script.steps or script.start):
            self._from_a_position(script)
        if not self.best and repeats and not self._fails(script, fresh=True):
            # It may need a game before it in the same process.
            for earlier in (Script((script.seed or 0) + 1), replace(script, before=(), check=None)):
                if not self.best:
                    self._fails(replace(script, before=(earlier, *script.before)), fresh=True)
        if self.best:
            self._fewer_moves()
        if self.best is None:
            return original if repeats else replace(original, script=_recorded(script))
        return replace(self.best, house=original.house, reading=original.reading)

    def _fails(self, script: Script, fresh: bool = False) -> bool:
        session, original = self.session, self.original
        if self.left <= 0:
            return False
        if fresh:
            session.engine.restart()
        # The options that the failure turns on are left for the new judge to infer again.
        reading = {k: v for k, v in original.reading.items() if k not in original.house}
        session.use(Judge(session.book, reading))
        requests, mishaps = session.requests, session.mishaps.copy()
        with suppress(RulebookError):
            rerun(session, script)
        self.left -= session.requests - requests
        self.left -= sum(COSTS.get(clause, 100) * n for clause, n in (session.mishaps - mishaps).items())
        for found in session.judge.failures():
            if self._same(found) and found.script:
                steps = script.steps if script.check else found.script.steps
                if found.script.seed == script.seed or found.script.start:
                    self.best = replace(found, script=replace(script, steps=steps))
                    return True
        return False

    def _same(self, found: Failure) -> bool:
        """While a reading is open, one step may be blamed on either of two rows of a clause."""
        original = self.original
        if found.id == original.id or not (found.step and original.step and self.judge.ambiguous(original)):
            return found.id == original.id
        return (found.clause, found.step.move, found.house) == (original.clause, original.step.move, {})

    def _from_a_position(self, script: Script) -> None:
        """Load the state before the last move; or, if the fault needs what led there, an earlier one."""
        earlier = tuple(self._tail(game, 1) or game for game in script.before)
        count = 0 if script.check else 1
        while count <= 2 * len(script.steps):
            tail = self._tail(script, min(count, len(script.steps)))
            if tail and any(
                self._fails(replace(tail, before=b)) for b in dict.fromkeys([earlier, script.before])
            ):
                break
            count = count * 2 or 1
        if not self.best or not (found := self.best.script) or not found.start:
            return

        def keeps(state: State) -> bool:
            return self._fails(replace(found, start=state, steps=_unpinned(found.steps)))

        def valid(state: State) -> bool:
            return self.left > 0 and self.judge.is_position(state) and self.session.shaped(state) == state

        first = self.best
        Editor(self.judge.game, valid, Random(0)).plainer(found.start, keeps)
        # The case must fail in a fresh process too.
        self.left = max(self.left, 1)
        if self.original.clause not in COSTS and not self._fails(self.best.script or found, fresh=True):
            self.best, self.left = None, max(self.left, REQUESTS // 2)
            self._fails(first.script or found, fresh=True)

    def _tail(self, script: Script, count: int) -> Script | None:
        steps = script.steps[len(script.steps) - count :]
        start = steps[0].before if steps else script.steps[-1].after if script.steps else script.start
        if start is None or not self.judge.is_position(start, own=True):
            return None
        return replace(script, seed=script.seed or 0, start=start, steps=steps)

    def _fewer_moves(self) -> None:
        assert self.best and self.best.script
        script = self.best.script
        kept = tuple(step for step in script.steps[:-2] if step.accepted)
        for end in (script.steps[-2:], script.steps[-1:]):
            if len(kept + end) < self.best.steps:
                self._fails(replace(script, steps=kept + end))
        length = 0 if script.check == "seed" else self.best.steps // 2 or self.best.steps
        # A query comes after the last move, which may then go like any other.
        needed = 0 if script.check else 1
        while length and self.left > 0:
            at = self.best.steps - needed - length
            while at >= 0 and self.left > 0 and self.best.script:
                steps = self.best.script.steps
                self._fails(replace(script, steps=steps[:at] + steps[at + length :]))
                at = min(at, self.best.steps - needed) - length
            length //= 2


def _unpinned(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Steps whose moves are sent as they are, since the piles that they name have changed."""
    return tuple(step._replace(before=None) for step in steps)


def _recorded(script: Script) -> Script:
    """The last step alone, with the refusals just before it."""
    steps = script.steps[-1:]
    if not steps[0].accepted and len(script.steps) > 1 and script.steps[-2].accepted is False:
        steps = script.steps[-2:] if steps[0].after != steps[0].before else steps
    before = tuple(_recorded(game) if game.steps else game for game in script.before)
    return replace(script, start=steps[0].before, steps=steps, before=before)
