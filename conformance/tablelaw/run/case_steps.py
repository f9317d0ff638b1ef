"""Run a case on an engine, within one session."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tablelaw_reference import Expression, State

from tablelaw.cases.case_format import Case, Play
from tablelaw.cases.examples import unmet, walk
from tablelaw.cases.resize_grid import regridded
from tablelaw.cases.saving import fingerprint
from tablelaw.cases.short_form import in_cards
from tablelaw.engines.protocol import TIMEOUT
from tablelaw.judge.result import Script
from tablelaw.judge.verdict import findings
from tablelaw.live.malformed import try_malformed
from tablelaw.live.rerun import NO_LOAD, NO_SEED, rerun
from tablelaw.live.session import Session
from tablelaw.rules.moves import fair_to_ask, objection
from tablelaw.rules.steps import Step
from tablelaw.rules.translate_move import translated
from tablelaw.rules.wording import MALFORMED
from tablelaw.text import counted

_MAX_ENGINE_ERRORS = 8
"""Stop running examples after this many engine errors, or two time-outs, since each restarts the engine."""


class NotRun(Exception):
    """The case cannot be run on this engine. The message says why."""


def run_case(session: Session, case: Case, expecting: bool) -> None:
    """Judge each step of a case. With `expecting`, also check the answers that the case expects."""
    if case.check == "malformed":
        try_malformed(session, case.seed or 0)
        if not session.record.checks[MALFORMED]:
            raise NotRun("no malformed move could be tested")
        return
    if case.earlier and case.earlier.state and "load" in session.features and not case.before:
        _play(session, case.earlier, _begin(session, case.earlier), expecting=False)
    before = tuple(_play(session, game, _begin(session, game), expecting=False) for game in case.before)
    script = _play(session, case, _begin(session, case), expecting)
    if case.state is None and "seed" not in session.features and (case.id or case.moves):
        raise NotRun(NO_SEED)
    if case.check and case.check != "seed" and case.check not in session.features:
        raise NotRun(f"the engine has no `{case.check}`")
    if check := case.check or ("view" if case.views and "view" in session.features else None):
        session.engine.restart()
        if reason := rerun(session, replace(script, before=before, check=check)):
            raise NotRun(reason)
    elif case.views and not case.moves:
        raise NotRun("the engine has no `view`")


def run_examples(session: Session, cases: Sequence[Case]) -> str:
    """Judge the examples' steps under the engine's own reading. Return a note on how many were run."""
    missed, earlier = Counter[str](), session.engine_errors.copy()
    for case in cases:
        try:
            if (ours := session.engine_errors - earlier).total() >= _MAX_ENGINE_ERRORS or ours[TIMEOUT] > 1:
                raise NotRun("the engine kept crashing or hanging")
            if case.state is None:
                raise NotRun("an example of a deal is covered by judging every deal")
            fitted = (
                regridded(case, session.opening) if session.opening and case.book is session.book else case
            )
            with session.playing():
                _play(session, fitted, _begin(session, fitted, any_deck=True), expecting=False)
        except NotRun as reason:
            missed[str(reason)] += 1
    reasons = "".join(f" Left out {count}: {reason}." for reason, count in missed.items())
    return f"Ran {len(cases) - missed.total()} of the rulebook's {len(cases)} examples.{reasons}"


def _begin(session: Session, case: Case, any_deck: bool = False) -> Script:
    """Deal the case's game, or load its position.

    With `any_deck`, rebuild the position from the engine's own cards. The case's expected answers may then no
    longer apply.
    """
    if case.state and "load" not in session.features:
        raise NotRun(NO_LOAD)
    if case.moves and case.state is None and "seed" not in session.features and not case.id:
        raise NotRun(NO_SEED)
    dealt = session.new(case.seed or 0)
    if dealt and session.book.players != case.book.players and (case.state or case.moves or not case.id):
        raise NotRun(f"it is written for {counted(case.book.players, 'player')}")
    if not dealt or case.state is None:
        return Script(case.seed)
    state: State | None = case.state
    if any_deck and session.opening:
        state = in_cards(case.book, case.state, case.rest, session.opening)
    start = state and session.adapt(state, own=bool(case.id))
    if start is None:
        raise NotRun("the position cannot arise under the engine's options")
    if not session.load(start, reached=bool(case.id)):
        raise NotRun("the engine did not take its position")
    return Script(case.seed, start)


def _play(session: Session, case: Case, script: Script, expecting: bool) -> Script:
    """Make the case's moves, and return `script` with the steps that were made."""
    first, steps = session.state, []
    written = [step.before for step in walk(case)][1:] if case.state else []
    if expecting and first:
        _check_state(session, case, case.expect, Step(None, None, True, first))
    for number, play in enumerate(case.moves):
        if (state := session.state) is None:
            break
        game, move = session.guessed.game, play.move
        # The engine may order its piles differently, so convert the move's pile indexes to the engine's. A
        # case that a run saved (it has an `id`) needs that only for its first move.
        if written and not (case.id and number) and (theirs := written[number]):
            move = translated(game, move, theirs, state)
        same_deal = first is not None and case.deal == fingerprint(case.book, first)
        if expecting and case.id and (case.state is None or number) and _has_diverged(case, state, play):
            if same_deal or case.state:
                # The game began as the saved one did, so it must have taken another course at the step where
                # the engine used to be wrong. The saved answers no longer apply.
                expecting = False
            elif not findings(session.record):
                raise NotRun("the engine's seed no longer gives the game that was saved")
        if not fair_to_ask(game, state, move):
            if expecting and not case.id:
                raise NotRun(f"a correct engine may answer the move at {play.place} either way")
            continue
        session.query(play.asked)
        if session.state is None:
            break
        steps.append(step := session.play(move))
        if (
            expecting
            and step.accepted is None
            and step.after
            and number == len(case.moves) - 1
            and not case.id
        ):
            if not findings(session.record) and not any(made.accepted is not None for made in steps):
                raise NotRun("the engine skipped its moves")
        elif expecting:
            _check_answer(session, case, play, step)
    return replace(script, steps=tuple(steps))


def _has_diverged(case: Case, state: State, play: Play) -> bool:
    """Whether the tables' answer to a move in `state` differs from the answer that the case expects. If so,
    `state` is not the position in which the move was saved."""
    clause = objection(case.game, state, play.move)
    return play.accepted != (clause is None) or play.because not in (None, clause)


def _check_answer(session: Session, case: Case, play: Play, step: Step) -> None:
    """Compare the engine's answer with the case's. Add a failure only if the judge has found no other."""
    assumed = case.book.defaults | case.options
    # A saved case's answers apply only under its reading, and a repaired engine may follow another.
    reread = case.id and any(assumed[name] != value for name, value in session.guessed.decided.items())
    if step.after is None or reread:
        return
    if bool(step.accepted) == play.accepted:
        _check_state(session, case, play.expect, step)
    elif not findings(session.record):
        wanted = "accepted" if play.accepted else "refused"
        message = f"The case expects this move to be {wanted}, though the tables allow the engine's answer."
        session.fault(case.clause, "case-answer", message, step, play.place)


def _check_state(session: Session, case: Case, expect: tuple[Expression, ...], step: Step) -> None:
    assert step.after
    for one in (
        unmet(session.guessed.game, expect, step.after) if expect and not findings(session.record) else ()
    ):
        session.fault(case.clause, "case-expect", f"The case expects `{one.source}`.", step, one.place)
