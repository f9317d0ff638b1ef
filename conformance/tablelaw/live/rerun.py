"""Replay a script on an engine, and check that a seed repeats its game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from tablelaw_reference import Move

from tablelaw.judge.result import Script
from tablelaw.live.check_legal import check_legal
from tablelaw.live.check_views import Leaks
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import differences
from tablelaw.rules.moves import carry, fair_to_ask
from tablelaw.rules.position_text import slot_name
from tablelaw.rules.steps import Step

NO_LOAD = "it starts from a position, and the engine has no `load`"
NO_SEED = "it depends on the deal, and the engine has no `seed`"
TRIES = 12
"""How often to repeat a check that may miss a fault by chance."""


def rerun(session: Session, script: Script) -> str | None:
    """Replay and record a script's steps. Return the reason if they could not be made, else None."""
    for earlier in script.before:
        _follow(session, earlier)
    wrong, random = session.guessed.wrong, Random(0)
    reason = _follow(session, script)
    steps, wrong_so_far = list(session.steps), session.guessed.wrong
    if script.check == "seed":
        if "seed" not in session.features:
            return "the engine has no `seed`"
        _repeat_several_times(session, script, steps)
        return None
    if reason or not script.check:
        return reason if session.guessed.wrong == wrong else None
    if script.check not in session.features:
        return f"the engine has no `{script.check}`"
    leaks = Leaks(session, random)
    for attempt in range(TRIES):
        if (attempt and _follow(session, script)) or (state := session.state) is None:
            break
        if script.check == "legal":
            # Each try plays one move on which `legal` and the tables disagree. That move may show another
            # fault or just another reading, so try again if it changed the state.
            check_legal(session, session.guessed.game, random, attempt)
            if session.state is state or session.state is None:
                break
            continue
        if session.guessed.wrong > wrong_so_far:
            break
        for player in range(session.book.players):
            leaks.direct(player)
        for player in range(session.book.players):
            if "load" in session.features and session.guessed.is_position(state, own=True):
                leaks.twins(state, player)
            if script.start is None and not script.steps:
                leaks.deals(player)
    return None


def repeat(session: Session, seed: int, steps: Sequence[Step], opening: Step) -> None:
    """Play a game's accepted moves again from its seed. The engine must pass through the same states."""
    book, script = session.book, Script(seed, check="seed")
    if not session.new(seed):
        return
    accepted = []
    for number, step in enumerate(steps, 1):
        if step.accepted:
            accepted.append((number, step))
        elif step.before and step.after and differences(book, step.before, step.after):
            # A refusal that changed the state is a separate fault, and later steps cannot be compared.
            break
    again = chain(
        [Step(None, None, True, session.opening)],
        replayed(session, [step._replace(asked=()) for _, step in accepted]),
    )
    for (number, step), now in zip([(0, opening), *accepted], again, strict=False):
        if not (step.after and now.after):
            return
        if slots := differences(book, step.after, now.after):
            names = ", ".join(slot_name(book.slots[index]) for index in slots)
            when = "after the same accepted moves" if step.move else "in the deal"
            session.fault(
                "engine.seed",
                "move" if step.move else "deal",
                f"seed {seed}, played twice, gave two games: they differ in {names} {when}",
                now._replace(asked=tuple(sorted({query for step in steps[:number] for query in step.asked}))),
                script=replace(script, steps=tuple(steps[:number])),
                expected=step.after,
                differing=slots,
            )
            return


def _repeat_several_times(session: Session, script: Script, steps: list[Step]) -> None:
    wrong, opening = session.guessed.wrong, Step(None, None, True, session.opening)
    for attempt in range(TRIES):
        if session.guessed.wrong == wrong and opening.after:
            repeat(session, script.seed or 0, steps, opening)
            # Deal another game between the tries, and leave it unfinished.
            _follow(session, Script(attempt, steps=()))


def _follow(session: Session, script: Script) -> str | None:
    if script.start and "load" not in session.features:
        return NO_LOAD
    if script.steps and not script.start and "seed" not in session.features:
        return NO_SEED
    if not session.new(script.seed or 0):
        return "the engine did not deal"
    if script.start and not (
        (start := session.adapt(script.start, own=True)) and session.load(start, reached=True)
    ):
        return "the engine could not be put into its position"
    made = list(replayed(session, script.steps))
    return "the game went another way" if len(made) < len(script.steps) else None


def replayed(session: Session, steps: Sequence[Step]) -> Iterator[Step]:
    """Make the moves of some steps again, for as long as the protocol lets them be sent."""
    for step in steps:
        session.query(step.asked)
        if (move := _carried(session, step)) is None:
            return
        yield session.play(move)


def _carried(session: Session, step: Step) -> Move | None:
    """Return a step's move, with its piles renumbered to suit the engine's present state. Return None if the
    protocol does not let the move be sent in that state."""
    game, state, move = session.guessed.game, session.state, step.move
    if state is None or move is None:
        return None
    move = (step.before and carry(game, move, step.before, state)) or move
    return move if fair_to_ask(game, state, move) else None
