"""Tell an engine that hangs from one that stalled once, as on a busy machine."""

from dataclasses import replace

from tablelaw.engines.protocol import TIMEOUT
from tablelaw.judge.record import Entry
from tablelaw.judge.result import Failure
from tablelaw.live.rerun import rerun
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import differences

NOTE = (
    "warning: the engine did not always answer in time, but that did not repeat. "
    "On a slow or busy machine, raise --timeout."
)
UNANSWERED = (
    "One request got no reply in time, and could not be made again. If the machine is slow, raise --timeout. "
    "With `seed` or `load`, a check can try such a step again."
)


def is_timeout(entry: Entry) -> bool:
    return bool(entry.fault and entry.fault.clause == TIMEOUT)


def as_failure(entry: Entry) -> Failure:
    assert entry.fault
    return replace(entry.fault, script=entry.fault.script or entry.script())


def times_out_again(session: Session, entry: Entry) -> bool | None:
    """Whether the step times out when it is repeated. None if the engine cannot reach that step again."""
    script, timeouts, reason = as_failure(entry).script, session.engine_errors[TIMEOUT], "no answer"
    assert script
    may_be_late, session.engine.may_be_late = session.engine.may_be_late, 0
    try:
        with session.apart():
            reason = rerun(session, script) or ""
    finally:
        session.engine.may_be_late = may_be_late
    if session.engine_errors[TIMEOUT] > timeouts:
        return True
    ours, theirs = entry.step and entry.step.before, session.steps[-1].before if session.steps else None
    same = not ours or (theirs and not differences(session.book, ours, theirs))
    return False if same and not reason else None
