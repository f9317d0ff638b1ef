"""Tell an engine that hangs from one that stalled once, as on a busy machine."""

from tablelaw.engines.protocol import TIMEOUT
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Script
from tablelaw.run.replay import rerun
from tablelaw.run.session import Session

MAY_BE_LATE = 2
"""Replies in a run that are taken after their time. A restart would lose the game, and may stall again."""
NOTE = (
    "warning: the engine did not always answer in time, but that did not repeat. "
    "On a slow or busy machine, raise --timeout."
)


def times_out_again(session: Session, script: Script | None) -> bool:
    """False too if the engine cannot be brought to that step again."""
    if script is None:
        return False
    judge, timeouts = session.judge, session.mishaps[TIMEOUT]
    session.use(Judge(session.book, judge.reading))
    may_be_late, session.engine.may_be_late = session.engine.may_be_late, 0
    try:
        rerun(session, script)
    finally:
        session.use(judge)
        session.engine.may_be_late = may_be_late
    return session.mishaps[TIMEOUT] > timeouts
