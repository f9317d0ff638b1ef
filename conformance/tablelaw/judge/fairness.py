"""Sequential tests of whether deals and draws are uniformly random.

Each test watches a count O whose expectation E, given all that came before, is known. For any t,
exp(t*O - E*(exp(t) - 1)) is then a supermartingale. By Ville's inequality, the probability that it ever
exceeds a bound B is at most 1/B. The bound is raised to allow for the number of tests.

The argument fails if some outcomes are more likely to go uncounted than others. So when an outcome cannot be
counted, the tests that it affects stop, which is valid at any time. They restart with a higher bound.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, expm1, log, perm, prod
from typing import NamedTuple

from tablelaw_reference.model import Kind

from tablelaw.judge.reported_draws import Draw
from tablelaw.rulebook import Rulebook
from tablelaw.rules.position_text import slot_name
from tablelaw.text import counted

FALSE_ALARMS = 1e-6
"""The highest allowed probability that any test in a run reports a fair engine as biased."""
MAX_TESTS = 10_000
"""The bound allows for this many tests, so no more are begun. The built-in games need far fewer."""
TILTS = (-8.0, -2.0, -1.0, -0.5, -0.25, -0.12, -0.06, 0.06, 0.12, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
"""The values of t that are tried. A small one suits a slight bias, and a large one a gross bias."""
BOUND = log(2 * MAX_TESTS * len(TILTS) / FALSE_ALARMS)
"""The log of the bound for an alarm. Half of FALSE_ALARMS is kept for the tests that have to restart."""
FEWEST_DEALS = 2**20
"""A random generator that can produce this many different deals is not reported for repeating one."""
ENOUGH = 20
"""The fairness clause counts as untested unless the engine's states show every draw of this many consecutive
deals."""
REDRAWN = 100
"""The fairness clause is untested if most of the cards drawn after a reshuffle could not be counted, unless
at least this many were counted.

About 15 consecutive draws already expose an engine that does not reshuffle.
"""
WINDOW = 12
"""How many cards count as a zone's newest, or its oldest, in the tests of whether draws favour those."""
LATELY = 5
"""A batch is a set of cards that went back into a zone together. If the last LATELY cards drawn fit one
batch, a test counts how often the next card is from outside it.
With fewer, the cards often fit a batch by chance. With more, the test has few draws to count."""

Test = tuple[str, int, str]
"""Identifies a test: (what is counted, slot, which of the slot's cards, such as "dealt on top")."""
Tally = dict[Test, list[float]]
"""For each test, the count and its expectation."""
REPEATS: Test = ("repeats", 0, "")


@dataclass
class _Source:
    """The history of a zone that cards are drawn from."""

    queue: list[str]
    """Its cards, oldest first."""
    batches: list[Counter[str]] = field(default_factory=list)
    drawn: list[str] = field(default_factory=list)

    def refill(self, cards: Sequence[str]) -> None:
        """Update `queue` to match the zone's `cards`. Any extra cards at the end of `cards` were put back
        into the zone, and become a new batch."""
        if batch := cards[len(self.queue) :]:
            self.batches.append(Counter(batch))
        queue = [*self.queue, *batch]
        self.queue = queue if sorted(queue) == sorted(cards) else list(cards)

    def take(self, cards: Sequence[str]) -> None:
        # Of equal cards, assume that the oldest was drawn.
        for card in cards:
            self.queue.remove(card)
        self.drawn += cards

    def outside_the_batch(self) -> list[str]:
        """If the last LATELY cards drawn could all be from one batch, list the zone's cards that are not
        among the rest of any such batch."""
        lately = Counter(self.drawn[-LATELY:])
        rests = [batch - lately for batch in self.batches if lately <= batch]
        return [card for card in self.queue if rests and not any(card in rest for rest in rests)]


@dataclass
class Sample:
    """The deal and the draws of one game. Only the first game with each seed is counted."""

    seed: int
    run: Hashable
    """Identifies the engine lifetime in which the game was dealt. Each restart begins a new lifetime."""
    deal: tuple[Draw, ...]
    """The draws of the deal. Empty if the engine's state showed none."""
    tally: Tally = field(default_factory=dict)
    draws: int = 0
    redrawn: int = 0
    """The number of cards drawn from a zone after cards were put back into it."""
    lost: set[tuple[int, str]] = field(default_factory=set)
    """The tests that must stop because an outcome in this game could not be counted. Each is (slot, "dealt"),
    (slot, "drawn"), or (slot, "back") for draws from a zone that cards were put back into."""
    _sources: dict[int, _Source] = field(default_factory=dict)

    @property
    def whole(self) -> bool:
        return bool(self.deal) and all(draw.read for draw in self.deal)

    def dealt(self, book: Rulebook) -> None:
        if not self.deal:
            self.lost |= {(slot.index, "dealt") for slot in book.slots}
        for draw in self.deal:
            if draw.read:
                self._count(book, draw, "dealt")
                self._source(draw).take(draw.drawn)
            else:
                self.lost.add((draw.target, "dealt"))

    def broke_off(self, book: Rulebook) -> None:
        """After an unanswered move, stop the tests of draws: the card that it drew is unknown, and may be why
        the engine did not answer."""
        self.lost |= {(slot.index, when) for slot in book.slots for when in ("drawn", "back")}

    def drew(self, book: Rulebook, draws: Sequence[Draw]) -> None:
        for draw in draws:
            if not draw.read:
                if 0 < len(draw.drawn) < len(draw.among):
                    self.lost |= {(draw.target, "drawn"), (draw.source, "back")}
                continue
            source = self._source(draw)
            if 0 < len(draw.drawn) < len(draw.among):
                self.draws += len(draw.drawn)
                self._count(book, draw, "drawn")
                if source.batches:
                    self._count_redrawn(draw, source)
            source.take(draw.drawn)

    def _source(self, draw: Draw) -> _Source:
        if draw.source not in self._sources:
            self._sources[draw.source] = _Source(list(draw.among))
        self._sources[draw.source].refill(draw.among)
        return self._sources[draw.source]

    def _count_redrawn(self, draw: Draw, source: _Source) -> None:
        count, queue = len(draw.drawn), source.queue
        self.redrawn += count
        windows = {
            "the last to go in": draw.among[-count:],
            f"one of the last {WINDOW} to go in": draw.among[-WINDOW:],
            f"one of the newest {WINDOW} there": queue[-WINDOW:],
            f"one of the oldest {WINDOW} there": queue[:WINDOW],
            "the oldest there": queue[:count],
            f"not one that went in with the {LATELY} drawn before it": source.outside_the_batch(),
        }
        for name, window in windows.items():
            # Copies of a card look the same. If 1 of 4 copies is in the window, drawing one counts 1/4.
            seen = sum(window.count(card) / draw.among.count(card) for card in draw.drawn)
            self._add((name, draw.source, "back"), seen, count * len(window) / len(draw.among))

    def _add(self, test: Test, seen: float, expected: float) -> None:
        counts = self.tally.setdefault(test, [0.0, 0.0])
        counts[0] += seen
        counts[1] += expected

    def _count(self, book: Rulebook, draw: Draw, when: str) -> None:
        slot = book.slots[draw.target]
        assert slot.field.kind
        traits, among = _traits(slot.field.kind), Counter(draw.among)
        parts = [(when, draw.drawn)]
        if slot.field.shape == "pile" and len(draw.drawn) > 1:
            parts += [(f"{when} on top", draw.drawn[-1:]), (f"{when} at the bottom", draw.drawn[:1])]
            self._neighbours(slot.field.kind, draw, when)
        shares: Counter[str] = Counter()
        for card, copies in among.items():
            for trait in traits[card] if when == "dealt" else traits[card][1:]:
                shares[trait] += copies
        for where, cards in parts:
            seen = Counter(trait for card in cards for trait in traits[card])
            for trait, copies in shares.items():
                self._add((trait, draw.target, where), seen[trait], len(cards) * copies / len(draw.among))

    def _neighbours(self, kind: Kind, draw: Draw, when: str) -> None:
        """Count similar adjacent cards, which stay together in a deck that is only cut or barely mixed."""
        for name, attribute in kind.attributes.items():
            values = list(attribute.values)
            places = {c: values.index(v) for c in set(draw.among) if (v := kind.cards[c][name]) is not None}
            if len(places) < len(set(draw.among)):
                continue
            left, size = Counter(places[card] for card in draw.among), len(draw.among)
            counts = {step: [0.0, 0.0] for step in (0, 1, -1)}
            for below, card in zip(draw.drawn, draw.drawn[1:], strict=False):
                left[places[below]] -= 1
                size -= 1
                for step, count in counts.items():
                    wanted = (places[below] + step) % len(values)
                    count[0] += places[card] == wanted
                    count[1] += left[wanted] / size
            for step, word in ((0, "same"), (1, "next"), (-1, "previous")):
                self._add((f"of the {word} {name} as the card below", draw.target, when), *counts[step])


class Alarm(NamedTuple):
    cause: str
    message: str


@dataclass
class _Series:
    """The running counts for a series of games that are independent of each other if the engine is fair."""

    tally: Tally = field(default_factory=dict)
    """For each test: the count, its expectation, and an amount to add to BOUND if the test has restarted."""
    dealt: dict[int, Hashable] = field(default_factory=dict)
    """Maps the hash of each deal to the engine lifetime in which it first appeared."""
    mass: float = 0.0
    in_a_row: int = 0


class Fairness:
    """Runs the fairness tests on samples, which must be added in the order of their games."""

    def __init__(self, book: Rulebook, seeded: bool) -> None:
        self.book, self.seeded = book, seeded
        self.deals = self.draws = self._unbroken = 0
        """`_unbroken` is the longest run of consecutive readable deals in one series."""
        self._redrawn: Counter[bool] = Counter()
        """The number of cards drawn after a reshuffle: counted ones under True, the others under False."""
        self.peak = 0.0
        self._peaks: dict[Test, float] = {}
        self._seeds: set[int] = set()
        self._pooled = _Series()
        self._lives: dict[Hashable, _Series] = {}
        self._unweighed: dict[int, _Series] = {}
        self._begun: Counter[Test] = Counter()
        self._alarms: dict[Test, tuple[float, float, float]] = {}

    def add(self, sample: Sample) -> None:
        if self.seeded and sample.seed in self._seeds:
            return
        self._seeds.add(sample.seed)
        key = hash(tuple(draw.drawn for draw in sample.deal)) if sample.whole else None
        series = self._series(sample.run, key)
        self._unweighed[id(series)] = series
        self.deals += sample.whole
        self.draws += sample.draws
        series.in_a_row = series.in_a_row + 1 if sample.whole else 0
        self._unbroken = max(self._unbroken, series.in_a_row)
        self._redrawn[all(when != "back" for _, when in sample.lost)] += sample.redrawn
        # A deal that cannot be read counts as no repeat, which can only weaken the evidence.
        self._count(series, REPEATS, key in series.dealt, series.mass)
        if key is not None and key not in series.dealt:
            series.mass += max(prod(self._chance(draw) for draw in sample.deal), 1 / FEWEST_DEALS)
            series.dealt[key] = sample.run
        for test, (seen, expected) in sample.tally.items():
            if not (sample.lost and _subject(test) in sample.lost):
                self._count(series, test, seen, expected)
        for test in [test for test in series.tally if _subject(test) in sample.lost] if sample.lost else ():
            self._weigh(test, *series.tally.pop(test))

    @property
    def is_tested(self) -> bool:
        """Whether enough deals and draws were counted. Another fault can make most of them unreadable."""
        return self._unbroken >= ENOUGH and self._redrawn[True] >= min(self._redrawn[False], REDRAWN)

    def _series(self, life: Hashable, deal: int | None) -> _Series:
        """Return the series that a game belongs to.

        An unseeded engine may repeat its deals after a restart. If so, each lifetime is its own series.
        """
        shared = deal is not None and self._pooled.dealt.get(deal, life) != life
        if self.seeded or not (shared or self._lives):
            return self._pooled
        return self._lives.setdefault(life, _Series())

    def _count(self, series: _Series, test: Test, seen: float, expected: float) -> None:
        if test not in series.tally:
            if test not in self._begun and len(self._begun) >= MAX_TESTS:
                return
            earlier = self._begun[test]
            self._begun[test] += 1
            series.tally[test] = [0.0, 0.0, log(earlier * (earlier + 1) or 1)]
        counts = series.tally[test]
        counts[0] += seen
        counts[1] += expected

    def _weigh(self, test: Test, seen: float, expected: float, raised: float) -> None:
        weight = _evidence(test, seen, expected) - raised
        self._peaks[test] = max(self._peaks.get(test, 0.0), weight)
        if weight > self._alarms.get(test, (BOUND,))[0]:
            self._alarms[test] = weight, seen, expected

    def alarm(self, orderless: Collection[int] = ()) -> Alarm | None:
        """Return the strongest alarm, if any. Tests of card order are ignored for `orderless` piles."""
        while self._unweighed:
            for test, tallied in self._unweighed.popitem()[1].tally.items():
                self._weigh(test, *tallied)
        valid = [test for test in self._peaks if not (test[1] in orderless and _of_order(test))]
        self.peak = max(map(self._peaks.__getitem__, valid), default=0.0)
        alarms = [test for test in valid if test in self._alarms]
        if not alarms:
            return None
        test = REPEATS if REPEATS in alarms else max(alarms, key=self._alarms.__getitem__)
        (what, slot, where), (weight, seen, expected) = test, self._alarms[test]
        odds = f"a fair shuffle shows this in under one run in 10^{int((weight - BOUND) / log(10)) + 6}"
        if test == REPEATS:
            return Alarm("same-deal", f"{seen:.0f} of {self.deals} deals repeated an earlier one; {odds}")
        name = slot_name(self.book.slots[slot])
        counts = f"in {counted(round(seen), 'case')}, where {expected:,.0f} were expected; {odds}"
        if where == "back":
            return Alarm(
                "unshuffled", f"cards go back to {name} unshuffled: the card drawn was {what} {counts}"
            )
        cause = "biased-deal" if where.startswith("dealt") else "biased-draw"
        return Alarm(cause, f"in {name}, a card {where} was {what} {counts}")

    def note(self) -> str:
        return (
            f"Fairness: {len(self._begun):,} tests on {counted(self.deals, 'deal')} and "
            f"{counted(self.draws, 'drawn card')}. "
            f"The strongest evidence of bias reached {self.peak / BOUND:.0%} of the bound for an alarm."
        )

    def _chance(self, draw: Draw) -> float:
        among, drawn = Counter(draw.among), Counter(draw.drawn)
        ways = perm if self.book.slots[draw.target].field.shape == "pile" else comb
        return prod(ways(among[card], n) for card, n in drawn.items()) / ways(
            len(draw.among), len(draw.drawn)
        )


def _of_order(test: Test) -> bool:
    return test[0].endswith("the card below") or test[2].endswith("at the bottom")


def _subject(test: Test) -> tuple[int, str]:
    return test[1], test[2].partition(" ")[0]


def _evidence(test: Test, seen: float, expected: float) -> float:
    """Return the log of the module docstring's supermartingale, for the best t in TILTS.
    For REPEATS, `expected` is only an upper bound, so only a count above it is evidence."""
    if test != REPEATS and (seen - expected) ** 2 < expected:
        return 0.0
    return max(t * seen - expected * expm1(t) for t in TILTS if t > 0 or test != REPEATS)


@lru_cache(maxsize=16)
def _traits(kind: Kind) -> dict[str, tuple[str, ...]]:
    """Map each card to the traits that are counted: the card itself, then each attribute's value."""
    return {
        card: (card, *(f"of {name} {value}" for name, value in values.items() if value is not None))
        for card, values in kind.cards.items()
    }
