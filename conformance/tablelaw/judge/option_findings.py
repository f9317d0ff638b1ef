"""Report an engine that uses a house value, switches an option's value, or deals an impossible game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tablelaw.judge.blame import blame
from tablelaw.judge.compare_step import examine
from tablelaw.judge.conventions import of_option
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.record import Entry, rank
from tablelaw.judge.result import Failure
from tablelaw.judge.symptoms import Wrong
from tablelaw.option_values import spell
from tablelaw.rules.player_count import with_default_players
from tablelaw.text import counted


def plainest(fit: Fit, wrong: Iterable[Wrong]) -> Wrong:
    """Pick the simplest wrong step as the example. The choice does not depend on the order of the games."""
    order = {clause: at for at, clause in enumerate(move.clause for move in fit.book.moves.values())}

    def clutter(one: Wrong) -> tuple[Any, ...]:
        failure, moves = one.failure, one.entry.moves
        first_type = order.get(failure.clause, 0) if failure.kind == "refused" else 0
        return first_type, bool(one.after), len(failure.differing), moves, rank(failure.step), failure.message

    return min(wrong, key=clutter)


def located(fit: Fit, example: Wrong, wrong: Iterable[Wrong], count: int) -> Failure:
    """Return the example's failure, with the script that reproduces it and the reading it was judged by."""
    failure, entry, reading = example.failure, example.entry, fit.decided
    if failure.kind == "accepted":
        # Also record a value for each option of which some values are ruled out and several remain.
        # Otherwise a replay could take a ruled-out value, under which this illegal move is legal.
        masks = fit.readings.masks
        reading = reading | {
            k: fit.reading[k] for k in masks if not all(b & fit.alive for b in masks[k].values())
        }
    first = min((one.entry.place for one in wrong if one.entry.place), key=_line, default=None)
    return replace(
        failure,
        reading=reading,
        script=failure.script or entry.script(),
        place=first,
        step_place=entry.place,
        count=count,
        every=-(-len(fit.steps) // count),
    )


def _line(place: str) -> int:
    return int(place.rpartition(":")[2])


def as_changed_reading(fit: Fit, failure: Failure, name: str, value: Any) -> Failure:
    others = fit.record.spool(one.entry for one, _ in fit.needing(name, value) if not one.aspects)
    if not others:
        return failure
    earlier = min(others, key=lambda entry: entry.nearness)
    message = (
        f"the engine plays by {name}={spell(value)} in {counted(failure.count, 'step')}, and by "
        f"{name}={spell(fit.reading[name])} in {len(others):,}. "
        "Either may also be a fault that happens to fit a reading"
    )
    before = earlier.script()
    return replace(
        failure,
        clause=fit.book.options[name].clause,
        message=message,
        earlier=earlier.step,
        script=replace(failure.script, before=(before,)) if failure.script and before else failure.script,
        reading={k: v for k, v in failure.reading.items() if k != name},
        alike=None,
        kind="reading",
    )


def of_options(fit: Fit) -> Iterator[Failure]:
    for failure in (*_of_deals(fit), *_house_values(fit)):
        known = any(entry.names([failure.id]) for entry in fit.standard.known)
        yield replace(failure, known=known, symptoms=failure.symptoms | {failure.id})


def _house_values(fit: Fit) -> Iterator[Failure]:
    """Yield a failure for each house rule that the engine was found to use. If the option was set or declared
    with another value, yield an ordinary failure, which does not suggest the house rule."""
    for name, usual in fit.standard.unasked(fit.fixed, fit.read).items():
        needing = fit.record.spool(one for one, _ in fit.needing(name, usual))
        if not needing:
            continue
        one = min(needing, key=lambda one: (bool(one.aspects), not one.step.accepted, one.entry.nearness))
        without = fit.game.under(fit.reading | {name: usual})
        others = blame(fit.game, one.step, examine(fit.game, one.step)) if one.aspects else []
        anyway = [(f.id, f.differing) for f in others]
        symptoms = blame(without, one.step, examine(without, one.step))
        symptom = next((f for f in symptoms if (f.id, f.differing) not in anyway), symptoms[0])
        failure = _shown(fit, symptom, one.entry, (one.entry for one in needing), len(needing))
        reading = {k: v for k, v in failure.reading.items() if k != name}
        if name in fit.standard.given:
            yield replace(failure, reading=reading | {name: usual}, convention=None)
        else:
            yield _house_rule(fit, replace(failure, reading=reading), name)


def _of_deals(fit: Fit) -> Iterator[Failure]:
    """Yield a failure if a deal has an unusual player count, or gives a `read` option an invalid value."""
    book, standard = fit.book, fit.standard
    deals = fit.record.spool(one.entry for one in fit.steps if not one.step.move)
    entry = min(deals, key=lambda entry: rank(entry.step), default=None)
    if not (entry and entry.step and entry.step.after):
        return
    usual = with_default_players(book).players
    if book.players != usual and not standard.detect and "players" not in {*standard.given, *standard.held}:
        message = f"the deal: it is for {counted(book.players, 'player')}, not {usual}"
        yield _house_rule(
            fit, _shown(fit, Failure("", "", message, entry.step), entry, deals, len(deals)), "players"
        )
    values, wrong = standard.read_from(entry.step.after)
    for name, cause in wrong.items():
        clause = book.options[name].clause
        failure = Failure(f"{clause}/{name}/deal", clause, f"the deal: {cause}", entry.step)
        failure = _shown(fit, failure, entry, deals, len(deals))
        yield replace(failure, reading={k: v for k, v in failure.reading.items() if k not in values})


def _shown(fit: Fit, failure: Failure, entry: Entry, entries: Iterable[Entry], count: int) -> Failure:
    return located(fit, Wrong(failure, entry), (Wrong(failure, one) for one in entries), count)


def _house_rule(fit: Fit, failure: Failure, name: str) -> Failure:
    """Restate a failure as a house rule of option `name`. A broken invariant keeps its own clause."""
    value, clause = fit.reading[name], fit.book.options[name].clause
    return replace(
        failure,
        id=f"{clause}/{name}/house-rule",
        clause=failure.clause if failure.kind == "invariant" else clause,
        message=f"{failure.message}; {name}={spell(value)} would explain it",
        house={name: value},
        kind="house",
        symptoms=frozenset([failure.id]),
        convention=of_option(fit.book, name),
    )
