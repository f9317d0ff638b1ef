"""Choose a few vectors that cover many situations (see generate/situations.py), under the default reading
and under every other value of each open option."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import and_
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Reading, Seeded, State
from tablelaw_reference.model import Kind

from tablelaw.cases.examples import contradictions, examples, walk
from tablelaw.compiled.game import Game, compiled
from tablelaw.generate.edit_positions import Change, Editor
from tablelaw.generate.situations import QUOTA, Quotas, Situation
from tablelaw.generate.table_walk import Visit
from tablelaw.judge.reading_masks import readings_of
from tablelaw.rulebook import Rulebook
from tablelaw.tools.vectors.expected_answers import Expected, Trial, answers, needs
from tablelaw.tools.vectors.trials import can_be_loaded, packed, search, situations, trial_of

MOST = 1_000
"""The maximum number of vectors in a file, chosen so that the file runs in a second or two."""
USUAL_SHARE = 0.55
"""The share of `MOST` that goes to the default reading. Most of its vectors hold under other readings too."""
VISITS = 10_000, 12_000
"""How many states to search under the default reading, and under all the other readings together."""
OTHER_READINGS = 8
"""The least number of random mixes of the open options' values to draw. Duplicates are then dropped."""


class Vector(NamedTuple):
    trial: Trial
    answers: list[Expected]
    reading: Reading
    """One reading under which the vector holds."""
    needs: dict[str, list[Any]]
    mask: int
    example: tuple[str, str, str] | None = None
    """The clause, name and description of the rulebook example that the vector comes from, if any."""


class Chooser:
    def __init__(self, book: Rulebook, chosen: Reading) -> None:
        self.book, self.readings = book, readings_of(book)
        self.open = [name for name in self.readings.masks if name not in chosen]
        self.fixed = {k: v for k, v in (book.defaults | dict(chosen)).items() if k not in self.open}
        self.named = set(chosen)
        self.game = compiled(book, self.fixed)
        self.others = self._other_readings()
        self.vectors: list[Vector] = []
        self._whole: set[Situation] = set()
        """The situations, under any reading, that are covered by a vector built with `whole=True`.
        Such a vector leaves no kind of card out of its expected states."""

    def choose(self) -> list[Vector]:
        self.vectors += self._examples()
        others, usual = self.others, self.book.defaults | self.fixed
        quotas = Quotas(Counter(), Counter())
        pool = list(search(self.game.under(usual), quotas, VISITS[0], 0))
        self._cover(usual, pool, round(MOST * USUAL_SHARE) if others else MOST)
        for number, reading in enumerate(others):
            room = (MOST - len(self.vectors)) // (len(others) - number)
            found = search(self.game.under(reading), quotas, VISITS[1] // len(others), 1 + number)
            self._cover(reading, [*found, *(one.trial for one in self.vectors)], len(self.vectors) + room)
        self._cover(usual, pool, MOST)
        return self.vectors

    def _other_readings(self) -> list[Reading]:
        """Build readings that together use every value of every open option.
        Each option's values are shuffled separately, so that the combinations are random."""
        random, masks = Random(0), self.readings.masks
        count = max([OTHER_READINGS, *(len(masks[name]) for name in self.open)]) if self.open else 0
        columns = {
            name: random.sample((list(masks[name])[::-1] * count)[:count], count) for name in self.open
        }
        mixes = dict.fromkeys(zip(*columns.values(), strict=True))
        return [self.fixed | dict(zip(columns, values, strict=True)) for values in mixes]

    def _cover(self, reading: Reading, pool: Sequence[Trial], most: int) -> None:
        """Greedily add the trial that covers the most uncovered situations, up to `most` vectors in all."""
        game = self.game.under(reading)
        own = reduce(and_, (self.readings.masks[name][reading[name]] for name in self.open), -1)
        met = {one for old in self.vectors if old.mask & own for one in situations(game, old.trial)}
        pool = [trial for trial in pool if can_be_loaded(game, trial.state)]
        offers = [set(situations(game, trial)) for trial in pool]

        def cost(at: int) -> tuple[int, int, int, int]:
            new = offers[at] - met
            main = [one for one in new if one[0] == QUOTA]
            return -sum(one not in self._whole for one in main), -len(main), -len(new), at

        heapify(queue := list(map(cost, range(len(pool)))))
        while queue and len(self.vectors) < most:
            at = (earlier := heappop(queue))[-1]
            if (now := cost(at)) != earlier:
                heappush(queue, now)
            elif now[2] and answers(game, pool[at], self.named):
                trial = self._plainer(game, pool[at], offers[at] - met)
                self.vectors.append(self._vector(trial, reading, whole=bool(now[0]) or not now[1]))
                met.update(situations(game, trial))

    def _plainer(self, game: Game, trial: Trial, wanted: set[Situation]) -> Trial:
        """Simplify a trial by removing the cards that it does not need to cover the `wanted` situations."""
        tolerated = set(game.unsettled(trial.state))
        convention = (answers(game, trial, self.named) or [])[-1].convention

        def valid(state: State) -> bool:
            return tolerated.issuperset(game.unsettled(state)) and not game.violations(state)

        def keeps(state: State) -> bool:
            return wanted.issubset(situations(game, trial._replace(state=state)))

        state = Editor(game, valid).plainer(trial.state, keeps)
        state = self._fitting_more_readings(Editor(game, lambda state: valid(state) and keeps(state)), state)
        plain = packed(game, trial._replace(state=state))
        found = plain and answers(game, plain, self.named)
        return plain if plain and found and found[-1].convention <= convention else trial

    def _fitting_more_readings(self, editor: Editor, state: State) -> State:
        """Refill to its dealt size each bag that only its owner can see.
        Return the refilled state if it is valid under more readings, and otherwise `state`."""

        def fitting(state: State) -> int:
            return sum(can_be_loaded(self.game.under(reading), state) for reading in self.others)

        if (so_far := fitting(state)) == len(self.others):
            return state
        dealt = self.game.deal(Seeded(0))[0]
        held = [
            slot.index
            for slot in self.book.slots
            if slot.field.visible == "owner" and slot.field.shape == "bag"
        ]
        more = [
            Change(at, "more", 0, 7 * count) for at in held for count in range(len(state[at]), len(dealt[at]))
        ]
        return fuller if fitting(fuller := editor.changed(state, more)) > so_far else state

    def _vector(self, trial: Trial, reading: Reading, whole: bool) -> Vector:
        """Build a vector. Unless `whole` is true, leave the zones of one kind of card out of its expected
        states, if that makes the vector hold under more readings."""
        game = self.game.under(reading)

        def without(kind: Kind | None) -> Vector:
            found = answers(game, trial, self.named, kind) or []
            return Vector(
                trial, found, reading, *needs(self.game, trial, reading, self.fixed, self.named, kind)
            )

        vector = without(None)
        if whole:
            self._whole.update(situations(game, trial))
        elif vector.needs and len(self.book.kinds) > 1:
            return max(
                [vector, *map(without, self.book.kinds.values())], key=lambda one: one.mask.bit_count()
            )
        return vector

    def _examples(self) -> Iterator[Vector]:
        """Yield a vector for each move of the rulebook's examples that hold under the chosen options."""
        for case in examples(self.book):
            reading = self.book.defaults | case.options | self.fixed
            if not case.state or case.book is not self.book or not case.options.items() <= reading.items():
                continue
            if any(reading[name] not in self.readings.masks[name] for name in self.open):
                continue
            visit, game, case = Visit(case.state), self.game.under(reading), replace(case, options=reading)
            with suppress(InputError):
                for step in () if contradictions(case) else list(walk(case))[1:]:
                    assert step.move and step.after
                    trial = trial_of(game, visit, step.move)
                    if trial and answers(game, trial, self.named):
                        example = case.clause, Path(case.path).stem, case.about
                        yield self._vector(trial, reading, whole=True)._replace(example=example)
                    visit = Visit(step.after, visit, step.move) if step.accepted else visit
