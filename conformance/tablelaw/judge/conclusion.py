"""From the evidence to the reading that the engine plays by: the one that leaves the fewest causes.

It depends on the evidence alone. Each wrong aspect of a type of move counts as a cause, and a little more
the more steps show it. Every open reading is weighed, and house values are changed while that pays.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial, reduce
from math import log10
from operator import and_, or_
from typing import Any, NamedTuple

from tablelaw_reference import Reading, Rulebook
from tablelaw_reference.model import Option

from tablelaw.compiled.game import compiled
from tablelaw.judge.aspects import Aspect, Aspects, aspects_of
from tablelaw.judge.conventions import Convention
from tablelaw.judge.evidence import Evidence, Witness
from tablelaw.judge.house_values import HouseValues
from tablelaw.judge.readings import Branch, readings_of
from tablelaw.judge.result import Setting
from tablelaw.judge.scores import Scores
from tablelaw.judge.settings import read_options, starting_values
from tablelaw.rules.options import impossible
from tablelaw.rules.seating import is_seating
from tablelaw.rules.steps import Step

HOUSE_VALUE = 0.3
"""Of a cause. So three values may explain one deck, and one must spare a cause 15 in 16 of its steps."""
ATTESTED = 0.02
"""In its place, for a value that bars moves which the engine refused ten times and never made."""
LEANING = 0.5
"""More for a broken clause that a house value would lift: the refusals under it prove little."""
DEPARTURE = 0.5
"""Less than a fault, and more than the house value that describes it."""
DEAL = 10
"""What the deals show is settled first, and no fault in play outweighs it."""
UNITS = 32
"""Of cost, in one cause."""
RIGHT, WRONG = 2, 4
"""Steps of each sort that are weighed."""
MAX_TRIALS = 250
"""Sets of house values that are tried on one step."""

Weighted = Sequence[tuple[Witness, float]]


class Conclusion(NamedTuple):
    fixed: dict[str, Any]
    """A value for every option that is not open."""
    alive: int
    """The open readings that leave the fewest causes."""
    usual: dict[str, Any] = {}
    """For each value of `fixed` that only the steps speak for, the one that it replaces, or None."""
    rivals: tuple[tuple[str, str, Any], ...] = ()
    """An option of `usual`, and another option with a value that would do as well in its place."""


class Weigher:
    """Concludes again as evidence comes in, and remembers what it worked out for each step."""

    def __init__(self, book: Rulebook, given: Mapping[str, Setting]) -> None:
        self.book, self.given, self.readings = book, given, readings_of(book)
        self._values = HouseValues(book, Evidence())
        self.held: set[str] = set()
        """House options that keep their usual value, whatever the steps show."""
        self._liftable = {
            ("accepted", o.clause)
            for n, o in book.options.items()
            if o.kind == "house" and o.values and n not in given
        }
        self._known: dict[int, tuple[Step, dict[tuple[str, ...], dict[Any, list[Branch[Aspects]]]]]] = {}
        """For each step, its branches by the options that it read and their values."""

    def conclude(self, evidence: Evidence) -> Conclusion:
        steps, self._values = list(evidence.weighted(RIGHT, WRONG)), HouseValues(self.book, evidence)
        kept = {id(witness.step) for witness, _ in steps}
        self._known = {key: known for key, known in self._known.items() if key in kept}
        base, changes = starting_values(self.book, self.given) | self._read(steps), dict[str, Any]()
        (cost, alive), tied = self._best(steps, base), dict[str, Any]()
        prices: dict[tuple[str, Any], float] = {}
        while True:
            others = [{k: v for k, v in changes.items() if k != name} for name in changes]
            others += self._proposals(steps, base, changes, alive)
            weighed = [(self._best(steps, base | other), other) for other in others]
            reading = self.readings.pick(alive) | base | changes
            for name, value in {one for other in others for one in other.items()} - prices.keys():
                usual = reading | {name: base.get(name, self.book.defaults[name])}
                prices[name, value] = (
                    ATTESTED if self._values.is_attested(usual, name, value) else HOUSE_VALUE
                )
            costs = [
                round(found[0] + sum(map(prices.__getitem__, other.items())), 9) for found, other in weighed
            ]
            if not costs or min(costs) >= cost:
                break
            (_, alive), changes = weighed[costs.index(cost := min(costs))]
            for other, its_cost in zip(others, costs, strict=True):
                tied = other | tied if its_cost == cost else tied
        rivals = tuple(
            (name, rival, value)
            for name in changes
            for rival, value in tied.items()
            if rival not in changes
            and self._best(steps, base | changes | {name: base.get(name), rival: value})[0]
            <= self._best(steps, base | changes)[0]
        )
        return Conclusion(base | changes, alive, {name: base.get(name) for name in changes}, rivals)

    def branches(self, step: Step, fixed: Reading) -> list[Branch[Aspects]]:
        """What is wrong in a step under each open reading."""
        known = self._known.setdefault(id(step), (step, {}))[1]
        for names, by_values in known.items():
            if found := by_values.get(tuple(map(fixed.get, names))):
                return found
        found = self.readings.branches(
            compiled(self.book, {}), partial(aspects_of, step), self.readings.every, fixed
        )
        names = tuple(sorted({name for branch in found for name in branch.read}))
        known.setdefault(names, {})[tuple(map(fixed.get, names))] = found
        return found

    def wrong_under(
        self, steps: Weighted, fixed: Reading, mask: int
    ) -> Iterator[tuple[Witness, float, Aspects]]:
        """The steps that are wrong under all of some readings, with the aspects that always are."""
        for witness, weight in steps:
            results = [branch.result for branch in self.branches(witness.step, fixed) if branch.mask & mask]
            if all(results):
                yield witness, weight, frozenset.intersection(*results) or results[0]

    def _read(self, steps: Weighted) -> dict[str, Any]:
        """The options that an opening state shows, as most deals have them."""
        votes: Counter[tuple[tuple[str, Any], ...]] = Counter()
        for witness, weight in steps:
            if witness.step.before is None and witness.step.after:
                votes[tuple(read_options(self.book, self.given, witness.step.after)[0].items())] += round(
                    weight
                )
        return dict(max(sorted(votes, key=repr), key=votes.__getitem__, default=()))

    def _best(self, steps: Weighted, fixed: Reading) -> tuple[float, int]:
        """The lowest cost of any open reading, and all the readings that have it."""
        shown: dict[Aspect, Scores] = defaultdict(Scores)
        for witness, weight in steps:
            masks: dict[Aspect, int] = defaultdict(int)
            for branch in self.branches(witness.step, fixed):
                for aspect in branch.result:
                    masks[aspect] |= branch.mask
            for aspect, mask in masks.items():
                shown[aspect].add(round(weight), mask)
        costs, every = Scores(), self.readings.every
        for aspect, counts in shown.items():
            for count, mask in counts.rounded(every, 3):
                costs.add(count and round(UNITS * (self._price(*aspect) + log10(count) / 4)), mask)
        cost, alive = costs.least(every)
        # Readings that tie by leaving different causes cannot both stand. The nearest to the defaults does.
        first = reduce(
            and_,
            (self.readings.masks[name][value] for name, value in self.readings.pick(alive).items()),
            alive,
        )
        for counts in shown.values():
            wrong = reduce(or_, counts.planes)
            alive &= wrong if wrong & first else ~wrong
        return cost / UNITS, alive

    def _price(self, move_type: str | None, what: Hashable) -> float:
        if isinstance(what, Convention):
            return DEPARTURE
        return DEAL if move_type is None else 1 + LEANING * (what in self._liftable)

    def _proposals(
        self, steps: Weighted, base: Reading, changes: Reading, alive: int
    ) -> list[dict[str, Any]]:
        """For each wrong aspect, the smallest further changes that put it right in some step."""
        fixed, by_aspect = {**base, **changes}, defaultdict(list)
        for witness, _, aspects in self.wrong_under(steps, fixed, alive):
            for aspect in aspects:
                by_aspect[aspect].append(witness.step)
        found: dict[frozenset[tuple[str, Any]], None] = {}
        # More players may leave too few cards until several sizes have changed.
        no_game = impossible(self.book, self._unread(fixed))
        free = {dealt: self._free(dealt) for dealt in (False, True)}
        sample = [witness.step for witness, _ in steps]
        for aspect, wrong in by_aspect.items():
            # Which value a number has may show in any of the steps, but each is tried on a few.
            values = {
                name: self._values.others(option, fixed, wrong, sample)
                for name, option in free[aspect[0] is None].items()
            }
            for step in wrong[:: -(-len(wrong) // 3)]:
                for more in self._mending(step, aspect, fixed, values):
                    other = {
                        name: value for name, value in {**changes, **more}.items() if value != base.get(name)
                    }
                    if no_game or not impossible(self.book, self._unread({**base, **other})):
                        found[frozenset(other.items())] = None
        return sorted(map(dict, found), key=self._distance)

    def _mending(
        self, step: Step, aspect: Hashable, fixed: Reading, values: Mapping[str, list[Any]]
    ) -> list[dict[str, Any]]:
        """The fewest changes under which a step has this aspect right, and no other newly wrong."""
        level, trials = [(dict[str, Any](), self.branches(step, fixed))], 0
        others = frozenset().union(*(branch.result for branch in level[0][1])) - {aspect}

        def mended_in(wrong: Aspects) -> bool:
            return aspect not in wrong and all(isinstance(what, Convention) for _, what in wrong - others)

        for _ in range(2 if step.move else 3):
            wider = {
                frozenset([*more.items(), (name, value)]): None
                for more, branches in level
                for name in sorted(
                    {name for branch in branches for name in branch.read} & values.keys() - more.keys()
                )
                for value in values[name]
            }
            level = [
                (dict(more), self.branches(step, {**fixed, **dict(more)}))
                for more in list(wider)[: MAX_TRIALS - trials]
            ]
            trials += len(level)
            if mended := [
                more for more, branches in level if any(mended_in(branch.result) for branch in branches)
            ]:
                return mended
        return []

    def _free(self, dealt: bool) -> dict[str, Option]:
        """What was set or declared stays the standard, but a deal of another size is judged as it is."""
        return {
            name: option
            for name, option in self.book.options.items()
            if name not in self.held
            and not is_seating(self.book, name)
            and (
                (dealt and not option.values)
                if name in self.given
                else option.kind == "house" or option.house
            )
        }

    def _unread(self, fixed: Reading) -> Reading:
        """An opening state that gives no game is a failure of its own, and rules no house value out."""
        return {name: value for name, value in fixed.items() if self.book.options[name].kind != "read"}

    def _distance(self, changes: Reading) -> tuple[Any, ...]:
        """Of values that do equally well, those nearest the defaults are taken, then those listed first."""
        defaults = self.book.defaults
        away = sum(abs(v - defaults[k]) for k, v in changes.items() if self.book.options[k].range)
        return len(changes), away, sorted(map(list(defaults).index, changes)), repr(sorted(changes.items()))
