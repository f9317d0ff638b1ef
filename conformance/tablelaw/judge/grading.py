"""Grade a recorded step under one reading: list what is wrong with it, and the options that it depends on."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tablelaw_reference import Reading, RulebookError, Seeded, State, is_over

from tablelaw.compiled.functions import RecordedReading
from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.compare_step import Outcome, completed, examine, played_on
from tablelaw.judge.record import Entry
from tablelaw.judge.reported_draws import ReportedDraws
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import differences, plain_census, unequal
from tablelaw.rules.invariants import holds, words
from tablelaw.rules.reads_and_writes import read_by_conditions, read_by_effects
from tablelaw.rules.steps import Step

Aspect = tuple[str, Hashable]
"""One thing that is wrong with a step. For a wrong zone, it is the zone's name and the index of its slot."""


class Graded(NamedTuple):
    entry: Entry
    aspects: frozenset[Aspect]
    """Empty unless the step is wrong."""
    fault: str
    legal: bool
    rows: tuple[int, ...]
    """The rows that fired, or the rows that the move breaks."""
    read: frozenset[str]
    """The options that the tables looked up for this step. No other option can change its grade."""

    @property
    def step(self) -> Step:
        assert self.entry.step
        return self.entry.step


def graded(book: Rulebook, reading: Reading, entry: Entry) -> Graded:
    game = _unfixed(book).under(read := RecordedReading(reading))
    outcome = compared(game, entry)
    assert entry.step
    aspects = frozenset(_aspects(game, entry.step, outcome)) if is_wrong(outcome) else frozenset()
    return Graded(entry, aspects, outcome.fault, outcome.legal, tuple(outcome.rows), _shared(tuple(read)))


@lru_cache(maxsize=16)
def _unfixed(book: Rulebook) -> Game:
    return compiled(book, {})


@lru_cache(maxsize=4096)
def _shared(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(names)


def is_wrong(outcome: Outcome) -> bool:
    return outcome.fault not in ("", "unfair")


def compared(game: Game, entry: Entry) -> Outcome:
    """Compare a step with the tables. If the suite itself may have caused a mismatch, as by loading an
    invalid position, the fault is `unfair`, which is not held against the engine."""
    assert entry.step
    outcome = examine(game, entry.step)
    if outcome.fault and (
        _may_be_the_suites_fault(game.book, entry.step, outcome) or cannot_arise(game, entry)
    ):
        return outcome._replace(fault="unfair")
    return outcome


def _may_be_the_suites_fault(book: Rulebook, step: Step, outcome: Outcome) -> bool:
    if not step.move or outcome.fault in ("conservation", "changed"):
        return False
    slots = unequal(book, outcome.expected, outcome.found) if outcome.expected and outcome.found else ()
    if any(book.slots[at].field.name in step.doubted for at in slots):
        return True
    if not (names := step.uncounted):
        return False
    if outcome.fault == "invariant":
        return all(names & words(book, row) for row in outcome.broken)
    if outcome.fault == "state":
        return bool(names & read_by_effects(book, step.move[0], names))
    return bool(names & read_by_conditions(book, step.move[0]))


def cannot_arise(game: Game, entry: Entry) -> bool:
    """Whether the game started from a loaded position that is invalid under this reading."""
    played = entry.played
    return bool(played and played.start and not played.reached and flaws(game, played.start))


def flaws(game: Game, state: State) -> set[int]:
    """Return the indexes of the invariants and `positions` rows that a state breaks, or {-1} if one of them
    raises an error. Rows about the deck, and rows marked `doubtful` or `edited`, are skipped."""
    book = game.book
    decks = book.deck_clauses
    rows = (
        row
        for row in book.invariants + book.positions
        if not (row.clause in decks or row.doubtful or row.edited)
    )
    try:
        return set() if is_over(state) else {row.index for row in rows if not holds(game, row, state)}
    except RulebookError:
        return {-1}


def _aspects(game: Game, step: Step, outcome: Outcome) -> Iterator[Aspect]:
    """Split what is wrong with a step into aspects, so that one mistake does not hide another."""
    book, differing = game.book, outcome.differing
    if outcome.fault == "unworkable":
        yield from (("unworkable", index) for index in range(len(book.rows)))
    elif outcome.fault not in ("state", "invariant"):
        yield outcome.fault, None
    # After a move, broken invariants count only if the state matches. After a deal, they always count.
    yield from ((row.clause, row.index) for row in (() if step.move and differing else outcome.broken))
    with suppress(RulebookError):
        if outcome.fault == "accepted" and step.before and step.move and step.after:
            # The move is illegal under this reading, but compare its effect anyway. A reading that allows the
            # move would count a wrong effect, and the two readings must be compared on equal terms.
            expected, _ = game.apply(step.before, step.move, ReportedDraws(book, step.after))
            differing = differences(book, expected, completed(book, step, expected))
        elif outcome.broken and step.after and not step.move:
            dealt, _ = game.deal(Seeded(0))
            for kind in book.kinds.values():
                ours, theirs = plain_census(book, kind, dealt), plain_census(book, kind, step.after)
                yield from ((f"copies of {card}", None) for card in (ours - theirs) + (theirs - ours))
    yield from ((book.slots[index].field.name, index) for index in differing)
    if later := played_on(game, step, outcome):
        yield from ((book.slots[index].field.name, index) for index in later.differing)
    elif book.fields["result"].base in differing:
        # After a wrong ending the zones are not compared. Count every slot as wrong, so that a reading
        # which ends the game wrongly does not look nearly right.
        yield from (("result", slot.index) for slot in book.slots)
