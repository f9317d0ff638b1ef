"""Count the steps that tested each clause, and say why the other clauses were not tested."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import methodcaller, ne
from typing import Any

from tablelaw_reference import RulebookError, Seeded
from tablelaw_reference.model import Slot

from tablelaw.compiled.game import live_rows
from tablelaw.judge.findings import Finding
from tablelaw.judge.grading import Graded
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.result import Unreached
from tablelaw.option_values import spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.invariants import hides_others
from tablelaw.rules.reads_and_writes import idle_rows, uncompared
from tablelaw.rules.steps import Step

IN_ORDER = 10
"""No single step proves that an engine keeps a pile's buried cards in order. The suite assumes that it does
once this many of them have come to the top in the right order."""
MORE_GAMES = "More games may reach it: raise --games."


class Coverage:
    def __init__(self, fit: Fit) -> None:
        self.fit, self.book = fit, fit.book
        self.exercised: Counter[Any] = Counter()
        """The number of right steps for each (move type, accepted, rows fired or broken, slots changed)."""
        self._probes: Counter[tuple[int, bool, bool]] = Counter()
        """The number of probes that break just one row. The key is (the row's index, whether the move meets
        the row's `tempting` expression, whether the engine skipped the move)."""
        self.face_down, self._uncovered = set[int](), Counter[int]()
        for one in fit.steps:
            self.face_down |= one.step.face_down
            # A step that breaks only an invariant still counts, since all its rows had the right effect.
            if one.step.after and (not one.fault or (one.fault == "invariant" and one.rows)):
                self._add(one)
        self.uncompared = {
            row.clause: why
            for row, why in uncompared(self.book, (k[2] for k in self.exercised if k[1])).items()
        }
        self.counts = self._counts()
        """For each clause, the steps that could have shown it broken."""

    def _add(self, one: Graded) -> None:
        step = one.step
        if step.before and step.move and not step.accepted and len(one.rows) == 1:
            row = self.book.conditions[one.rows[0]]
            tempting = False
            with suppress(RulebookError):
                tempting = bool(row.tempting and self.fit.game.evaluate(row.tempting, step.before, step.move))
            if step.accepted is None or not hides_others(self.book, step.move[0], row):
                self._probes[row.index, tempting, step.accepted is None] += 1
        self._uncovered.update(uncovered(self.book, step))
        if step.accepted is not None:
            changed = step.before and step.after and tuple(map(ne, step.before, step.after))
            self.exercised[step.move_type, step.accepted, one.rows, changed if step.accepted else None] += 1

    def _counts(self) -> Counter[str]:
        book, counts = self.book, Counter(self.fit.record.checks)
        playing = any(move_type and accepted for move_type, accepted, *_ in self.exercised)
        for (move_type, accepted, rows, changed), steps in self.exercised.items():
            if accepted:
                idle = idle_rows(book, rows, changed) if changed else set()
                clauses = _of_effects(book, move_type, [index for index in rows if index not in idle])
            else:
                clauses = {book.conditions[index].clause for index in rows}
            # A refusal is evidence only if the move breaks a single clause and the engine accepts some moves.
            if accepted or (len(clauses) == 1 and playing):
                counts.update(dict.fromkeys(clauses, steps))
        return Counter({clause: count for clause, count in counts.items() if clause not in self.uncompared})

    def skipped(self) -> tuple[dict[str, int], dict[str, str]]:
        """Return the number of skipped probes per clause, and a reason for each clause left untested."""
        rows, counts, unanswered = self.book.conditions, Counter[str](), {}
        answered = {
            (rows[index].origin, tempting) for index, tempting, skipped in self._probes if not skipped
        }
        for (index, _, skipped), count in self._probes.items():
            counts[rows[index].clause] += count * skipped
        for index, tempting, _ in sorted(self._probes):
            if answered.isdisjoint([(rows[index].origin, True), (rows[index].origin, tempting)]):
                clause = rows[index].clause
                unanswered[clause] = f"the engine skipped the moves that would break it ({counts[clause]:,})"
        return dict(sorted((+counts).items())), unanswered

    def blocked(self, findings: Sequence[Finding]) -> dict[str, str]:
        """Map each clause that a failure kept from being exercised to the id of that failure."""
        book, found = self.book, dict[str, str]()
        made = {move_type for move_type, accepted, *_ in self.exercised if accepted}
        games = sum(
            one.entry.moves == 1 and not (one.entry.played and one.entry.played.start)
            for one in self.fit.steps
        )
        for finding in findings:
            ended = 0
            for one in (one for one in finding.wrong if one.fails and one.entry.step):
                step = one.failure.step
                assert step
                ended += step.after is None or one.failure.kind == "stuck"
                clauses = self._due(step, step.move_type in made)
                found = dict.fromkeys(clauses, finding.id) | found
            # A failure that ends most games is the reason why play does not reach the remaining clauses.
            if made - {None} and 2 * ended > games:
                clauses = book.clauses.keys() - set(map(book.properties.get, ("hidden", "fair")))
                found = dict.fromkeys(clauses, finding.id) | found
        return found

    def _due(self, step: Step, ever_made: bool) -> set[str]:
        book, game = self.book, self.fit.game
        with suppress(RulebookError):
            if not (step.before and step.move):
                return {row.clause for top in book.setup for row in top.walk()}
            if broken := game.objections(step.before, step.move):
                return {"", *(row.clause for row in broken)}
            every = [row.index for top in book.moves[step.move[0]].effects for row in top.walk()]
            return _of_effects(
                book, step.move[0], game.apply(step.before, step.move, Seeded(0))[1] if ever_made else every
            )
        return set()

    def unreachable(self) -> dict[str, str]:
        """The clauses that no game can exercise under the engine's options, each with the reason."""
        fit, book, found = self.fit, self.book, {}
        alive = {row.clause for row in live_rows(book, fit.decided) if row.section != "position"}
        alive |= {move.clause for move in book.moves.values()} | book.deck_clauses
        for clause in {row.clause for row in book.rows if row.section != "position"} - alive:
            own = [name for name, option in book.options.items() if option.clause == clause]
            values = ", ".join(f"{name}={spell(fit.decided[name])}" for name in own if name in fit.decided)
            found[clause] = f"it does not apply under {values or 'these options'}"
        for clause, (when, because) in book.unreachable.items():
            answers = fit.readings.branches(fit.game, methodcaller("evaluate", when), fit.alive, fit.fixed)
            if all(branch.result for branch in answers):
                found[clause] = f"under these options {because}"
        return found

    def shortfalls(self, excused: Collection[str], features: Collection[str]) -> list[str]:
        """List the gaps in coverage that make a run inconclusive, if the run chose its own moves.

        The clauses in `excused` need not be tested. If it contains "", the engine need not refuse any move.
        """
        book, reasons = self.book, list[str]()
        if "" not in excused and not any(accepted is False for _, accepted, *_ in self.exercised):
            reasons.append("The engine never refused a move.")
        missed = [clause for clause in book.clauses if not self.counts[clause] and clause not in excused]
        core = [clause for clause in missed if book.clauses[clause].core]
        reasons += [
            f"{clause} is untested: {self.uncompared[clause]}."
            for clause in core
            if clause in self.uncompared
        ]
        if core := [clause for clause in core if clause not in self.uncompared]:
            reasons.append(Unreached(f"No step exercised {', '.join(core)}. {MORE_GAMES}"))
        if "view" in features and (hidden := book.properties.get("hidden")) in missed:
            helps = "play more games" if "load" in features else "give the engine `load`, or leave `view` out"
            reasons.append(
                f"The engine has `view`, but {hidden} is untested. "
                f"Give the view the state's shape, or {helps}."
            )
        return reasons

    def why_not_reached(self, clause: str, features: Collection[str], failed: bool) -> str:
        if clause == self.book.properties.get("hidden"):
            if "view" not in features:
                return "the engine has no `view`"
            return "the view is not in the state's shape, and no two positions could be loaded to compare it"
        if clause == self.book.properties.get("fair"):
            return "cards are face down" if self.face_down else "too few deals and draws could be counted"
        if failed:
            return "no step that the engine got right exercised it"
        return "no game reached it" + ("" if "load" in features else "; with `load` a position would")

    def piles_in_order(self) -> list[Slot]:
        piles = [self.book.slots[at] for at in self._uncovered if at not in self.face_down]
        return piles if sum(self._uncovered[slot.index] for slot in piles) >= IN_ORDER else []


def uncovered(book: Rulebook, step: Step) -> list[int]:
    """Return the slots of the `unordered` piles in which this step turned up one of several buried cards."""
    before, after = step.before, step.after
    if not (before and after and step.accepted):
        return []
    piles = (slot.index for slot in book.slots if slot.field.unordered)
    return [at for at in piles if 1 < len(after[at]) < len(before[at])]


def _of_effects(book: Rulebook, move_type: str | None, rows: Iterable[int]) -> set[str]:
    effects = [book.effects[index] for index in rows]
    clauses = {clause for row in effects for clause in (row.clause, row.arrives) if clause}
    return clauses | {book.moves[move_type].clause, *_of_every_move(book)} if move_type else clauses


@lru_cache(maxsize=16)
def _of_every_move(book: Rulebook) -> set[str]:
    acting = {row.clause for row in book.rows if row.section not in ("invariant", "position")}
    passive = {row.clause for row in book.invariants} | {field.clause for field in book.fields.values()}
    always = book.deck_clauses | {book.fields["turn"].clause}
    return always | (passive - acting - set(book.properties.values()))
