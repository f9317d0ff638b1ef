"""Say when a fault happens: find simple conditions that hold in its wrong steps and in no right one.

Conditions are proposed from a sample and then tested on every step. Counterexamples join the sample.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import reduce
from heapq import nlargest
from math import comb, log2
from operator import and_, attrgetter, eq, ge, le, ne
from typing import Any, NamedTuple

from tablelaw_reference.syntax import MAX_TEXT

from tablelaw.compiled.game import Game
from tablelaw.judge.condition_terms import NO_VALUE, operands, value_of
from tablelaw.judge.record import sample
from tablelaw.rules.steps import Step

FEWEST = 3
"""The fewest wrong steps that a condition must cover. With fewer, a meaningless one fits by chance."""
MAX_TERMS, MAX_PARTS = 3, 6
"""The most terms in a conjunction, and conjunctions in a condition. Longer ones would fit any steps."""
BITS = 10
"""Each term must make a fit by chance 2**BITS times less likely. Some 1,000 terms are tried, so one of them
reaches 10 bits by luck."""
BEAM = 12
"""The width of the beam search. `_grown` ranks conjunctions in two ways, and extends this many from each."""
ROUNDS = 6
"""The most rounds of adding counterexamples. A conjunction that still has one after that is dropped."""

_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "==": eq,
    "!=": ne,
    "<=": le,
    ">=": ge,
    "in": lambda a, b: a in b,
}


class Term(NamedTuple):
    operand: str
    test: str
    value: Any

    def __str__(self) -> str:
        if type(self.value) is not bool:
            return f"{self.operand} {self.test} {list(self.value) if self.test == 'in' else self.value!r}"
        if compared := re.fullmatch(r"\((\S+) == (\S+)\)", self.operand):
            return f"{compared[1]} {'==' if self.value else '!='} {compared[2]}"
        return self.operand if self.value else f"not {self.operand}"

    def holds_of(self, value: Any) -> bool:
        ordered = self.test in ("<=", ">=")
        return (
            value is not NO_VALUE
            and (type(value) is int or not ordered)
            and _TESTS[self.test](value, self.value)
        )


Part = tuple[Term, ...]


class Cover(NamedTuple):
    """The condition of a fault: the `or` of the conjunctions in `parts`. `left` is the number of wrong steps
    in which none of them holds."""

    parts: list[Part]
    left: int

    def __str__(self) -> str:
        return " or ".join(" and ".join(sorted(map(str, part), key=len)) for part in self.parts)

    def holds(self, game: Game, step: Step | None) -> bool:
        return bool(step and step.move) and any(step and _meets(game, step, part) for part in self.parts)


def cover(game: Game, wrong: Iterable[Step], right: Iterable[Step]) -> Cover:
    """Find conditions that separate the wrong steps from the right. Both are iterated several times."""

    def some(steps: Iterable[Step], most: int) -> list[Step]:
        return sample(steps, most, lambda step: step, attrgetter("move_type"))

    table = _Table(game, some(wrong, 60), some(right, 100))
    for _ in range(ROUNDS):
        parts = table.parts()
        against = [some((step for step in right if _meets(game, step, part)), 25) for part in parts]
        complete = table.is_covered_by(parts)
        found = Cover([part for part, steps in zip(parts, against, strict=True) if not steps], 0)
        missed = some((step for step in wrong if not found.holds(game, step)), 25)
        if not any(against) and not (complete and missed):
            break
        table.add([] if any(against) else missed, [step for steps in against for step in steps])
    return Cover(_joined(found.parts), sum(not found.holds(game, step) for step in wrong))


def extended(game: Game, found: Cover, wrong: Iterable[Step | None], right: Iterable[Step]) -> Cover:
    """Search again among only the wrong steps that `found` does not cover, and add the new conditions.

    This is for writing known failures. A later run with that list makes the same search, and would take a
    condition that is not listed for a new fault.
    """
    more = found
    while more.parts and more.left:
        wrong = left = [one for one in wrong if one and not more.holds(game, one)]
        more = cover(game, left, right)
        if len(str(longer := Cover(found.parts + more.parts, more.left))) > MAX_TEXT:
            break
        found = longer
    return found


def _meets(game: Game, step: Step, part: Part) -> bool:
    return all(term.holds_of(value_of(game, term.operand, step)) for term in part)


def _joined(parts: list[Part]) -> list[Part]:
    """Merge the conjunctions that differ only in the type of move."""
    types: dict[Part, list[Term]] = {}
    for part in parts:
        named = [term for term in part if (term.operand, term.test) == ("move", "==")]
        types.setdefault(tuple(term for term in part if term not in named), []).extend(named)
    return [
        (Term("move", "in", tuple(sorted(term.value for term in named))), *rest)
        if named[1:]
        else (*named, *rest)
        for rest, named in types.items()
    ]


class _Table:
    """A sample of steps, one bit each. For each term, a bitmask tells in which steps the term is true."""

    def __init__(self, game: Game, wrong: list[Step], right: list[Step]) -> None:
        self.game, self.wrong, self.right, self.size = game, 0, 0, 0
        self.values: dict[str, Counter[Any]] = {operand: Counter() for operand in operands(game, wrong)}
        """For each operand and each of its values, the bitmask of the steps that have that value."""
        self.add(wrong, right)

    def add(self, wrong: list[Step], right: list[Step]) -> None:
        self.wrong |= ((1 << len(wrong)) - 1) << self.size
        self.right |= ((1 << len(right)) - 1) << (self.size + len(wrong))
        for step in wrong + right:
            for operand, steps in self.values.items():
                value = value_of(self.game, operand, step)
                steps[value if isinstance(value, Hashable) else NO_VALUE] |= 1 << self.size
            self.size += 1
        terms = sorted(self._terms(), key=_length, reverse=True)
        # If several terms are true of exactly the same steps, only the shortest is kept.
        self.terms = {
            bits: (_length(term), term)
            for term in terms
            if (bits := self._bits(term)) & self.wrong and self.right & ~bits
        }

    def is_covered_by(self, parts: list[Part]) -> bool:
        return not reduce(and_, (~self._bits(*part) for part in parts), self.wrong)

    def parts(self) -> list[Part]:
        found, left = list[Part](), self.wrong
        while left and len(found) < MAX_PARTS and (part := self._best(left)):
            found.append(self._widened(part))
            left &= ~self._bits(*found[-1])
        return found

    def _terms(self) -> Iterator[Term]:
        for operand, steps in self.values.items():
            values = [value for value in steps if value is not NO_VALUE]
            for value in values:
                yield Term(operand, "==", value)
                if type(value) is int:
                    yield from (Term(operand, "<=", value - 1), Term(operand, ">=", value + 1))
                elif type(value) is not bool:
                    yield Term(operand, "!=", value)

    def _bits(self, *terms: Term) -> int:
        each = (sum(bits for v, bits in self.values[one.operand].items() if one.holds_of(v)) for one in terms)
        return reduce(and_, each)

    def _best(self, wanted: int) -> Part | None:
        """Return the conjunction that covers the most `wanted` steps, unless chance could explain it."""
        every, types = wanted | self.right, self.values["move"]
        ours = [name for name in self.game.book.moves if types[name] & wanted]
        # A test of the type of move does not count towards MAX_TERMS.
        starts = [Term("move", "in", tuple(ours)), *(Term("move", "==", name) for name in ours)]
        grown: dict[int, Part] = {every & self._bits(term): (term,) for term in starts} | {every: ()}
        best: tuple[tuple[int, int], Part] | None = None
        for depth in range(MAX_TERMS + 1):
            for bits, part in grown.items():
                if not bits & self.right and self._is_significant(bits, depth, wanted):
                    score = bits.bit_count(), -_length(*part)
                    best = (score, part) if not best or score > best[0] else best
            # A list of move types is hard to read, so search on: one more term may make it unnecessary.
            if depth == MAX_TERMS or (best and best[0][0] == wanted.bit_count() and best[1][0].test != "in"):
                break
            grown = self._grown(grown, wanted)
        return best[1] if best else None

    def _grown(self, parts: dict[int, Part], wanted: int) -> dict[int, Part]:
        """Extend the most promising conjunctions by one term, in every possible way."""
        mixed = [(bits, (bits & wanted).bit_count(), (bits & self.right).bit_count()) for bits in parts]
        mixed = [one for one in mixed if one[2]]
        rate = wanted.bit_count() / (wanted | self.right).bit_count()
        widest = nlargest(BEAM, mixed, key=lambda one: (one[1], -one[2]))
        purest = nlargest(BEAM, mixed, key=lambda one: one[1] * log2(one[1] / (one[1] + one[2]) / rate))
        grown: dict[int, tuple[int, Part]] = {}
        for bits, _, _ in dict.fromkeys(widest + purest):
            so_far = _length(*parts[bits])
            for its_bits, (length, term) in self.terms.items():
                both = bits & its_bits
                if both & wanted and (both not in grown or so_far + length < grown[both][0]):
                    grown[both] = so_far + length, (*parts[bits], term)
        return {bits: part for bits, (_, part) in grown.items()}

    def _is_significant(self, bits: int, terms: int, wanted: int) -> bool:
        """Whether the conjunction that is true of the steps in `bits` fits too well to be chance. It needs
        BITS of evidence for each of its `terms`, and BITS more if it misses some `wanted` step."""
        among = (wanted | self.right) & sum(steps for steps in self.values["move"].values() if steps & bits)
        count = bits.bit_count()
        explained = log2(comb(among.bit_count(), count)) - log2(comb((among & wanted).bit_count(), count))
        return count >= FEWEST and (not terms or explained >= BITS * (terms + (bits != wanted)))

    def _widened(self, part: Part) -> Part:
        """Widen each numeric bound up to the nearest right step, so that it also holds in other runs."""
        for at, term in enumerate(part):
            rest = self._bits(*part[:at], *part[at + 1 :]) if len(part) > 1 else -1
            steps, ours = self.values[term.operand].items(), rest & self._bits(term)
            if all(type(value) is int or value is NO_VALUE for value, _ in steps):
                theirs = [
                    value for value, bits in steps if bits & rest & self.right and value is not NO_VALUE
                ]
                inside = next(value for value, bits in steps if bits & ours & self.wrong)
                if theirs and inside < min(theirs):
                    term = Term(term.operand, "<=", min(theirs) - 1)
                elif theirs and inside > max(theirs):
                    term = Term(term.operand, ">=", max(theirs) + 1)
            part = (*part[:at], term, *part[at + 1 :])
        return part


def _length(*terms: Term) -> int:
    """Return the terms' printed length, plus a penalty for each constant, which may fit by coincidence."""
    return sum(
        len(str(term)) + 8 * (type(term.value) is not bool and term.operand != "move") for term in terms
    )
