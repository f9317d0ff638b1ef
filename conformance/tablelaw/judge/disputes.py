"""What becomes of a step that no surviving reading explains."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tablelaw_reference import RulebookError, State

from tablelaw.judge.blame import blame
from tablelaw.judge.inference import Inference
from tablelaw.judge.knowledge import Evidence
from tablelaw.judge.mirror import Mirror
from tablelaw.judge.readings import Branch
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.step import Outcome, completed
from tablelaw.rules.compare import unequal
from tablelaw.rules.steps import Step


def settle(
    judge: Record,
    evidence: Evidence,
    found: list[Branch[Outcome]],
    learn: Callable[[Sequence[Evidence]], None],
) -> State | None:
    """Gives the state to go on from, or None if the step is to be judged again under other options."""
    step, knows, outcome = evidence.step, judge.knows, min(found, key=_distance).result
    after = outcome.found or _with_omitted(judge, step)
    if _in_doubt(judge, evidence, outcome):
        return after
    judge.wrong += 1
    if step.before is None:
        with suppress(RulebookError):
            knows.odd_deals |= judge.flaws(after)
    elif knows.failures and not judge.regular(step.before):
        return after
    failures, inference = _blamed(judge, evidence, found), Inference(judge)
    if outcome.fault != "conservation" and inference.adopt(evidence, failures[0].id):
        judge.tell(evidence)
        review(judge)
        return None
    if outcome.fault != "conservation" and inference.changed_reading(evidence, failures[0].id):
        judge.tell(evidence)
        return after
    contradicts, unexplained = inference.contradict(step)
    if unexplained:
        judge.tell(evidence)
        review(judge)
        # This step goes first, as the better evidence. A judge that is told of it finds the others itself.
        news, judge.news = judge.news, None
        learn([evidence, *unexplained])
        judge.news = news
        return after
    inference.withdraw([failure.id for failure in failures])
    if _record(judge, failures) or contradicts:
        judge.tell(evidence)
    return after


def review(judge: Record) -> None:
    """After a change of house values or readings, judge each failure again."""
    knows = judge.knows
    for failure in list(knows.failures.values()):
        if failure.id in knows.disputed or judge.stale(failure.script):
            del knows.failures[failure.id]
        if failure.id in knows.disputed and failure.step:
            knows.disputed.remove(failure.id)
            with suppress(RulebookError):
                found = judge.outcomes(failure.step)
                if all(branch.result.fault for branch in found):
                    _record(
                        judge, _blamed(judge, Evidence(failure.step, failure.script, failure.place), found)
                    )


def _blamed(judge: Record, evidence: Evidence, found: list[Branch[Outcome]]) -> list[Failure]:
    nearest = min(found, key=_distance)
    game = judge.game.under(judge.readings.pick(nearest.mask) | dict(nearest.read))
    return [judge.located(failure, evidence) for failure in blame(game, evidence.step, nearest.result)]


def _record(judge: Record, failures: Sequence[Failure]) -> bool:
    kept = [failure.id for failure in failures if judge.record(failure)]
    judge.knows.disputed.update(kept)
    return bool(kept)


def _distance(branch: Branch[Outcome]) -> tuple[int, int]:
    """A reading under which the move is legal, and few zones differ, is the engine's likeliest."""
    return branch.result.fault == "accepted", len(branch.result.differing)


def _with_omitted(judge: Record, step: Step) -> State:
    """An engine that lets an illegal move through will have counted it as it counts any other."""
    assert step.before and step.move and step.after
    expected = step.before
    with suppress(RulebookError):
        if step.accepted:
            expected, _ = judge.game.apply(step.before, step.move, Mirror(judge.book, step.after))
    return completed(judge.book, step, expected)


def _in_doubt(judge: Record, evidence: Evidence, outcome: Outcome) -> bool:
    """Whether the engine merely put right a position that no game may reach."""
    if not (evidence.script and evidence.script.start and outcome.expected and outcome.found):
        return False
    book = judge.book
    rows = (book.conditions[index] for index in judge.flaws(evidence.script.start))
    doubted = {name for row in rows for name in row.doubtful}
    return any(book.slots[at].field.name in doubted for at in unequal(book, outcome.expected, outcome.found))
