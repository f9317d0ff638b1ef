"""Make a failure's case as small as it can be while the engine still fails it in the same way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from hypothesis import Phase
from tablelaw_reference import State

from tablelaw import property_tests, stopping
from tablelaw.generate.edit_positions import Editor
from tablelaw.generate.hypothesis_runner import ExampleFailed, Search, Spent
from tablelaw.judge.condition_terms import holds
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure, Script
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import findings
from tablelaw.live.choose_moves import Player
from tablelaw.live.rerun import rerun
from tablelaw.live.session import Session
from tablelaw.rules.compare_states import cards_out
from tablelaw.rules.steps import Step

REQUESTS = 4_000
"""The budget of requests for shrinking one failure."""
COSTS = {"engine.timeout": REQUESTS // 2, "engine.crash": REQUESTS // 8, "engine.protocol": 300}
"""What each engine error costs from that budget, on top of the requests, since it restarts the engine."""
CHEAP_RESTART = 100
"""The cost of any other restart, such as a new instance of a class, which needs no new process."""
EXAMPLES = 60
"""How many examples Hypothesis draws in search of one that fails."""
PHASES = Phase.generate, Phase.shrink
"""There is no `reuse` phase, since saved cases take the place of the example database."""

Found = Callable[[Record], list[Failure]]


def shrunk(session: Session, failure: Failure, found: Found = findings) -> Failure:
    """Shrink a failure's case. With `load`, aim for one move from a small position, and with `seed` for a
    short game. With neither, keep only the recorded step."""
    if failure.script is None or failure.script.check in ("fair", "malformed"):
        return failure
    return _Shrinker(session, failure, found).smallest()


class _Shrinker:
    def __init__(self, session: Session, failure: Failure, found: Found) -> None:
        self.found = found
        self.session, self.original, self.guessed = session, failure, session.guessed
        # The house options that would explain the failure are left unset, to be inferred again.
        options = {name: value for name, value in failure.reading.items() if name not in failure.house}
        self.standard = Standard(
            session.book, options, held=frozenset(session.book.options.keys() - failure.house)
        )
        self.best: Failure | None = None
        self.left = REQUESTS

    def _search(self, script: Script, repeats: bool) -> None:
        if "load" in self.session.features and script.check != "seed" and (script.steps or script.start):
            self._from_a_position(script)
        if not self.best and repeats and not self._fails(script, fresh=True):
            # The failure may need an earlier game in the same process.
            for earlier in (Script((script.seed or 0) + 1), replace(script, before=(), check=None)):
                if not self.best:
                    self._fails(replace(script, before=(earlier, *script.before)), fresh=True)
        self._without_refusals()
        if (best := self.best and self.best.script) and not (best.start or best.before or script.check):
            self._shorter_game()

    def smallest(self) -> Failure:
        original, script = self.original, self.original.script
        assert script
        repeats = "seed" in self.session.features or script.start is not None or not script.steps
        with stopping.until():
            self._search(script, repeats)
        if self.best is None:
            recorded = script if repeats else _recorded(script, original.clause == "engine.refusal")
            return replace(original, script=recorded)
        shown = ("step", "should_accept", "expected", "differing", "reason", "earlier", "log", "script")
        # Keep the original message if it describes the whole run and not just the step.
        message = original.message if original.kind in ("reading", "query") else self.best.message
        return replace(original, message=message, **{name: getattr(self.best, name) for name in shown})

    def _fails(self, script: Script, fresh: bool = False) -> bool:
        if fresh and self.left > 0:
            self.session.engine.restart()
        found: list[Failure] = []
        with suppress(ExampleFailed, Spent), self._asserting(found):
            rerun(self.session, script)
        for one in found:
            if (made := one.script) and (made.seed == script.seed or made.start):
                self.best = replace(
                    one, script=replace(script, steps=script.steps if script.check else made.steps)
                )
                return True
        return False

    @contextmanager
    def _asserting(self, found: list[Failure], seed: int = 0) -> Iterator[Player]:
        """Yield a player. If its steps show the original failure, add that to `found` and fail."""
        session = self.session
        if self.left <= 0:
            raise Spent
        requests, engine_errors = session.requests, session.engine_errors.copy()
        with session.apart(self.standard) as record:
            yield Player.alone(session, seed)
        self.left -= session.requests - requests
        errors = (session.engine_errors - engine_errors).elements()
        self.left -= sum(COSTS.get(clause, CHEAP_RESTART) for clause in errors)
        if same := [one for one in self.found(record) if one.script and self._same(one)]:
            found += same
            raise ExampleFailed

    def _failures(self, test: Callable[[property_tests.Trial], None]) -> list[Script]:
        """The scripts of the failures that a property test finds while it draws and shrinks."""
        found: list[Failure] = []
        search = Search.own(0, EXAMPLES, *PHASES)
        test(property_tests.Trial(self.session, partial(self._asserting, found), search))
        return [one.script for one in found if one.script]

    def _same(self, found: Failure) -> bool:
        """Whether `found` is the original failure, and its step meets the original's `when`: the condition
        that the report prints after "It happens when"."""
        original = self.original
        same = original.id in found.symptoms if original.kind == "query" else original.id == found.id
        return same and not (
            original.when and found.step and not holds(self.guessed.game, original.when, found.step)
        )

    def _from_a_position(self, script: Script) -> None:
        """Load the state before the last move, or an earlier state if the failure needs the earlier moves."""
        earlier = tuple(self._tail(game, 1) or game for game in script.before)
        count = 0 if script.check else 1
        while count <= 2 * len(script.steps):
            tail = self._tail(script, min(count, len(script.steps)))
            if tail and any(
                self._fails(replace(tail, before=b)) for b in dict.fromkeys([earlier, script.before])
            ):
                break
            count = count * 2 or 1
        if not self.best or not (found := self.best.script) or not found.start:
            return

        def valid(state: State) -> bool:
            return self.guessed.is_position(state) and self.session.shaped(state) == state

        first, unpinned = self.best, replace(found, steps=_unpinned(found.steps))
        test = partial(
            property_tests.test_parts_of_a_position, script=unpinned, editor=Editor(self.guessed.game, valid)
        )
        starts = [script.start for script in self._failures(test) if script.start]
        self.left = max(self.left, 1)
        self._fails(
            replace(unpinned, start=min([found.start, *starts], key=partial(cards_out, self.session.book)))
        )
        # The case must fail in a fresh process too.
        self.left = max(self.left, 1)
        if self.original.clause not in COSTS and not self._fails(self.best.script or found, fresh=True):
            self.best, self.left = None, max(self.left, REQUESTS // 2)
            self._fails(first.script or found, fresh=True)

    def _tail(self, script: Script, count: int) -> Script | None:
        steps = script.steps[len(script.steps) - count :]
        start = steps[0].before if steps else script.steps[-1].after if script.steps else script.start
        if start is None or not self.guessed.is_position(start, own=True):
            return None
        return replace(script, seed=script.seed or 0, start=start, steps=steps)

    def _without_refusals(self) -> None:
        if not self.best or not (script := self.best.script):
            return
        kept = tuple(step for step in script.steps[:-2] if step.accepted)
        for end in (script.steps[-2:], script.steps[-1:]):
            if len(kept + end) < self.best.steps:
                self._fails(replace(script, steps=kept + end))
        for query in ("legal", "view"):
            assert self.best.script
            if any(query in step.asked for step in self.best.script.steps):
                steps = (
                    step._replace(asked=tuple(set(step.asked) - {query})) for step in self.best.script.steps
                )
                self._fails(replace(script, steps=tuple(steps)))

    def _shorter_game(self) -> None:
        """Hypothesis draws and shrinks other games. The shortest that fails is kept."""
        assert self.best
        longest = self.best.steps
        # Hypothesis shrinks a game by moving to an earlier entry of `lengths`. Each is up to four times the
        # one before, so there are few entries, and trying them all takes few games.
        lengths = [min(4**power, 2 * longest) for power in range(1, 7)]
        shorter = self._failures(partial(property_tests.test_games, lengths=lengths)) if longest > 1 else []
        # The search may have spent the whole budget, and its result must still be confirmed.
        self.left = max(self.left, REQUESTS // 4)
        for script in sorted(shorter, key=_accepted)[:1]:
            if _accepted(script) < longest and self._fails(script, fresh=True):
                self._without_refusals()


def _accepted(script: Script) -> int:
    return 1 + sum(bool(step.accepted) for step in script.steps[:-1])


def _unpinned(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Drop each step's `before` state. Otherwise `rerun` would look for that state's piles in the shrunken
    position, and renumber the piles that the move names."""
    return tuple(step._replace(before=None) for step in steps)


def _recorded(script: Script, changed: bool = False) -> Script:
    """Keep only the last step, as a position and a move. `changed` means that the failure is a refusal that
    changed the game. In that case the step before is kept too, if it was also a refusal."""
    steps = script.steps[-1:]
    if changed and len(script.steps) > 1 and script.steps[-2].accepted is False:
        steps = script.steps[-2:]
    before = tuple(_recorded(game) if game.steps else game for game in script.before)
    return replace(script, start=steps[0].before, steps=steps, before=before)
