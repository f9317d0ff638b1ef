"""Find the reading that leaves the fewest wrong steps, by changing one option at a time while that helps."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from operator import attrgetter, ne
from typing import Any

from tablelaw_reference import Reading

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.grading import Aspect, Graded, compared, graded, is_wrong
from tablelaw.judge.house_values import candidates
from tablelaw.judge.reading_masks import readings_of
from tablelaw.judge.record import Entry, Record, sample
from tablelaw.rulebook import Option
from tablelaw.rules.options import impossible, unlikely
from tablelaw.rules.player_count import is_player_count
from tablelaw.rules.steps import Step
from tablelaw.spool import Spool

SAMPLE = 12
"""How many steps to sample from each group of similar steps. The sample only suggests option values, which
are then tested on all the steps."""
BY_CHANCE = 3
"""To be added to a list option, an item must fix this many steps, since fewer may be a coincidence. If fewer
wrong refusals than this would remain, it need only fix as many steps as would remain."""
ODDS = 8
"""To be added to a list option, an item must fix this many steps for each right step that it makes wrong.

A few such steps are tolerated because a fault in the engine may cause them.
"""

Gain = tuple[int, ...]
"""The drop in the number of wrong deals, wrong aspects of deals, wrong moves and wrong aspects of moves."""
_NO_GAIN = (0, 0, 0, 0)


def best_fit(
    record: Record, entries: Iterable[Entry], within: int = 0, fixed: Reading | None = None
) -> "Fit":
    """Find the reading that leaves the fewest wrong steps, among those in the bitmask `within` (0 means all).
    If `fixed` is given, its option values are kept, and no other house rule is tried."""
    steps = record.spool(entry for entry in entries if entry.step)
    some = sample(steps, SAMPLE, attrgetter("step"), _kind)
    fit = Fit(record, _read_by_most(record, steps), within, fixed)
    # The sample may contain wrong steps, so a step that would rule out every reading is ignored.
    mask = fit.within
    for entry in some:
        mask = fit.agreeing(is_right, [entry], mask) or mask
    fit.reading = fit.readings.pick(mask) | fit.reading
    if 2 * len(some) < len(steps):
        # Improve on the sample first, for speed. Keep the list options as they were, because the sample
        # may lack the steps that rule an item out.
        lists = {name: value for name, value in fit.reading.items() if _is_list(fit.book.options[name])}
        fit.improve(some)
        fit.reading |= lists
    fit.improve(steps)
    return fit


def is_right(entry: Entry, game: Game) -> bool:
    return not is_wrong(compared(game, entry))


def _kind(entry: Entry) -> tuple[Any, ...]:
    step = entry.step
    assert step
    return (
        step.move_type,
        step.accepted,
        step.before and step.after and tuple(map(ne, step.before, step.after)),
    )


def _way_of_going_wrong(one: Graded) -> tuple[Any, ...]:
    return frozenset(what for what, _ in one.aspects), one.read, () if one.legal else one.rows


def _read_by_most(record: Record, entries: Iterable[Entry]) -> dict[str, Any]:
    deals = (one.step.after for one in entries if one.step and one.step.after and one.step.before is None)
    votes = Counter(tuple(record.standard.read_from(deal)[0].items()) for deal in deals)
    return dict(max(sorted(votes, key=repr), key=votes.__getitem__, default=()))


class Fit:
    """A reading, and every step graded under it."""

    def __init__(self, record: Record, read: Reading, within: int, fixed: Reading | None) -> None:
        self.record, self.standard = record, record.standard
        self.book = book = record.standard.book
        self.readings = readings_of(book)
        self.within = within or self.readings.every
        pinned = self.standard.pinned
        self.read = {name: pinned.get(name, value) for name, value in read.items()}
        """The option values that are read from the deals."""
        self._base = self.standard.usual | self.read | pinned | dict(fixed or {})
        self.reading: dict[str, Any] = dict(self._base)
        self._held = set(self.standard.held) | pinned.keys()
        if fixed or self.standard.listed is not None:
            self._held |= book.options.keys() - (set() if fixed else self.standard.options.keys())

    @property
    def fixed(self) -> dict[str, Any]:
        """The reading, without the open options for which the engine may choose any value."""
        return {name: value for name, value in self.reading.items() if not self._is_open(name, value)}

    @cached_property
    def alive(self) -> int:
        """The bitmask of the readings still possible: those under which no right step turns wrong."""
        alive, undecided = self.within, self.readings.masks.keys() - self.fixed.keys()
        for one in self.steps:
            if not one.aspects and not undecided.isdisjoint(one.read):
                alive = self.agreeing(is_right, [one.entry], alive)
                undecided -= self.readings.decided(alive).keys()
        return alive

    @cached_property
    def decided(self) -> dict[str, Any]:
        """The options that are fixed, or that have only one value left among the `alive` readings."""
        decided = self.readings.decided(self.alive) | self.fixed
        return {name: decided[name] for name in self.book.options if name in decided}

    @property
    def game(self) -> Game:
        return compiled(self.book, {}).under(self.reading)

    def agreeing(
        self,
        test: Callable[[Entry, Game], bool],
        entries: Iterable[Entry],
        mask: int,
        fixed: Reading | None = None,
    ) -> int:
        """Return the bitmask of the readings in `mask` under which every entry passes the test."""
        game, fixed = compiled(self.book, {}), self.fixed if fixed is None else fixed
        for entry in entries:
            found = self.readings.branches(game, partial(test, entry), mask, fixed)
            if not (mask := sum(branch.mask for branch in found if branch.result)):
                break
        return mask

    def choices(self, name: str) -> list[Any]:
        """Return the other open values of an option, if the engine is free to choose among them."""
        free = name not in self.standard.given and name not in self.standard.pinned
        values = self.book.options[name].open_values if free and name not in self.read else ()
        return [value for value in values if value != self.reading[name]]

    def wrong_first(self) -> Iterator[Graded]:
        return chain(self.wrong, (one for one in self.steps if not one.aspects))

    def cheapest_first(self) -> Iterator[Graded]:
        """Yield a few steps of each kind, sorted by how many options they read, and then all the steps.

        A step is judged once for each combination of the option values that it reads. Ruling values out with
        cheap steps first therefore saves most of the work. The order changes no result.
        """
        some = sample(self.steps, 3, attrgetter("step"), lambda one: (one.read, one.rows, one.fault))
        return chain(
            sorted(some, key=lambda one: len(one.read & self.readings.masks.keys())), self.wrong_first()
        )

    def needing(self, name: str, other: Any) -> Iterator[tuple[Graded, Graded]]:
        """Yield each step that gets worse if option `name` is `other`, graded before and after."""
        for one in self.steps:
            if name in one.read and one.fault != "unfair":
                changed = graded(self.book, self.reading | {name: other}, one.entry)
                new = {what for what, _ in changed.aspects} - {what for what, _ in one.aspects}
                if new or changed.aspects > one.aspects:
                    yield one, changed

    def improve(self, entries: Iterable[Entry]) -> None:
        self._keep(graded(self.book, self.reading, entry) for entry in entries)
        held = set(self._held)
        while True:
            while self.wrong and self._change_options(held):
                pass
            if not (idle := next((name for name in self.reading if self._is_idle(name)), None)):
                break
            held.add(idle)
            self._adopt({idle: self._usual(idle)})
        self._prefer_earlier_values(held)
        # Changing one option at a time misses a fit that needs several changes, so try all open readings.
        if self.wrong and (
            exact := self.agreeing(is_right, (one.entry for one in self.wrong_first()), self.within)
        ):
            self._adopt(self.readings.pick(exact) | self.fixed)

    def _prefer_earlier_values(self, held: set[str]) -> None:
        """Replace each house value by an earlier, stricter one, if the right steps stay right under it."""
        for name in [name for name in self.fixed if name not in {*held, *self.standard.given}]:
            values = self.book.options[name].values
            for value in values[1 : values.index(self.reading[name])] if values else ():
                right = self.record.spool(
                    one.entry for one in self.steps if name in one.read and not one.fault
                )
                fixed = self.fixed | {name: value}
                if len(right) > 2 * SAMPLE and (mask := self.agreeing(is_right, right, self.within, fixed)):
                    changed = {
                        k: v
                        for k, v in self.readings.pick(mask).items()
                        if not self.readings.masks[k].get(self.reading[k], mask) & mask
                    }
                    self._adopt(changed | fixed)
                    break

    def _change_options(self, held: set[str]) -> bool:
        some = sample(self.wrong, SAMPLE, attrgetter("step"), _way_of_going_wrong)
        changes = [
            (self._gain(name, value), name, value)
            for name in self.book.options
            if any(name in one.read for one in some)
            for value in self._others(name, name in held, some)
            if self._helps(name, value, some)
        ]
        changed = False
        # Of values that do equally well, the one that is listed first is taken.
        for gain, name, value in sorted(changes, key=lambda change: change[0], reverse=True):
            gain = self._gain(name, value) if changed and gain >= _NO_GAIN else gain
            better = gain >= _NO_GAIN if value == self._usual(name) else gain > _NO_GAIN
            if better and value != self.reading[name] and self._may_take(name, value):
                self._adopt({name: value})
                changed = True
        return changed

    def _others(self, name: str, held: bool, some: list[Graded]) -> list[Any]:
        option, now = self.book.options[name], self.reading[name]
        values = [] if name in self._base else list(self.readings.masks[name])
        # An option that was set or declared keeps its value, unless it is a size that the deal contradicts.
        resized = not option.values and any(name in one.read and not one.step.move for one in some)
        free = resized if name in self.standard.given else option.kind != "read"
        if free and not held and not is_player_count(self.book, name):
            values += [self._usual(name), *candidates(self.game, option, self.steps, self.wrong)]
            if _is_list(option):
                values.append(
                    tuple(item for item in option.items if item in now or self._is_item(name, item, some))
                )
        return [value for value in dict.fromkeys(values) if value != now]

    def _is_item(self, name: str, item: str, some: list[Graded]) -> bool:
        """Whether to add an item to a list option. The test is strict, because many items are tried, and one
        of them may fix a step by chance."""
        more = (*self.reading[name], item)
        if not self._helps(name, more, some):
            return False
        fixed = sum(not self._aspects_with(name, more, one) for one in self.wrong)
        if fixed < min(BY_CHANCE, sum(one.fault == "refused" for one in self.wrong) - fixed):
            return False
        spoiled = (one for one, _ in self.needing(name, more) if not one.aspects)
        return not any(islice(spoiled, fixed // ODDS, None))

    def _may_take(self, name: str, value: Any) -> bool:
        def no_game(reading: Reading) -> bool:
            """Whether the option values cannot be used together. Values that were read from the deal are left
            out, because `Standard.read_from` checks them."""
            return bool(impossible(self.book, {k: v for k, v in reading.items() if k not in self.read}))

        changed, mask = self.reading | {name: value}, self.within
        for other, masks in self.readings.masks.items():
            mask &= masks[changed[other]] if self._is_open(other, changed[other]) else mask
        # If the current values already cannot be used together, accept new ones that cannot either. With more
        # players, for example, several sizes may have to change before a game is possible.
        return bool(mask) and (no_game(self.reading) or not no_game(changed))

    def _helps(self, name: str, value: Any, steps: Iterable[Graded]) -> bool:
        return any(len(self._aspects_with(name, value, one)) < len(one.aspects) for one in steps)

    def _aspects_with(self, name: str, value: Any, one: Graded) -> frozenset[Aspect]:
        """What is wrong with a step if option `name` is `value`. If the step is `unfair` (not held against
        the engine) under either value, return its present aspects, so that `value` gains nothing."""
        changed = graded(self.book, self.reading | {name: value}, one.entry) if name in one.read else one
        return one.aspects if "unfair" in (one.fault, changed.fault) else changed.aspects

    def _gain(self, name: str, value: Any) -> Gain:
        """Return the `Gain` from giving the option this value. Stop counting once the value is clearly worse.

        Deals count for more than moves, because they show sizes such as that of the deck. An open option is
        never a size, so for such an option a deal counts only as much as a move, and a deal that is still
        wrong counts as no gain.
        """
        gain, is_open = list(_NO_GAIN), self.book.options[name].kind == "open"
        for at, steps in ((0, self._deals), (2, self.steps)):
            for one in chain(self.wrong, (one for one in steps if not one.aspects)):
                if name in one.read and (is_open or bool(one.step.move)) == bool(at):
                    aspects = self._aspects_with(name, value, one)
                    gain[at] += bool(one.aspects) - bool(aspects)
                    gain[at + 1] += len(one.aspects) - len(aspects) if one.step.move or not is_open else 0
                    if not one.aspects and tuple(gain) < _NO_GAIN:
                        return tuple(gain)
        return tuple(gain)

    def _is_idle(self, name: str) -> bool:
        """Whether an option's house value should be dropped because no step is real evidence for it."""
        value, usual = self.reading[name], self._usual(name)
        if name in self._held or value == usual or self._is_open(name, value):
            return False
        is_unlikely = unlikely(self.book, self.reading) and not unlikely(
            self.book, self.reading | {name: usual}
        )
        if is_unlikely and any(not self._aspects_with(name, usual, one) for one in self.wrong):
            return True
        without = {k: v for k, v in (self.fixed | {name: usual}).items() if not self._is_open(k, v)}
        refused: Spool[Step] = self.record.spool()
        for one, _ in self.needing(name, usual):
            if not one.step.accepted:
                refused.append(one.step)
            # A deal is no evidence for the house value if other values of the open options allow it too:
            # the engine may just be switching between those values.
            elif one.step.move or not self.agreeing(is_right, [one.entry], self.within, without):
                return False
        # A refusal is no evidence if the engine also refuses legal moves in that state: it may be stuck.
        refused_in = {step.before for step in sample(refused, SAMPLE**2, lambda step: step, type)}
        refused_in.difference_update(one.step.before for one in self.wrong if one.fault == "refused")
        # If a list of all the possible items would fit as well, the present list is no evidence of a house
        # rule: the engine may simply refuse every move that the option governs.
        option = self.book.options[name]
        endless = _is_list(option) and len(value) > 1 and not any(self.needing(name, option.items))
        return endless or is_unlikely or not refused_in

    def _is_open(self, name: str, value: Any) -> bool:
        return name not in self._base and value in self.readings.masks[name]

    def _usual(self, name: str) -> Any:
        return self._base.get(name, self.book.options[name].default)

    def _adopt(self, values: Reading) -> None:
        changed = {name for name, value in values.items() if value != self.reading[name]}
        self.reading = self.reading | dict(values)
        self._keep(
            one if changed.isdisjoint(one.read) else graded(self.book, self.reading, one.entry)
            for one in self.steps
        )

    def _keep(self, steps: Iterable[Graded]) -> None:
        self.steps = self.record.spool(steps)
        self.wrong = self.record.spool(one for one in self.steps if one.aspects)
        self._deals = self.record.spool(one for one in self.steps if not one.step.move)


def _is_list(option: Option) -> bool:
    """Whether the option is a list whose items cannot be read or guessed from a state."""
    return bool(option.items) and not (option.read or option.guess)
