"""Play two engines side by side until they differ in a way that chance does not explain."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Move, State, is_over

from tablelaw.engines import EngineFault, Launch
from tablelaw.engines.stderr_log import excerpt
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.generate.edit_positions import Editor, random_changes
from tablelaw.generate.probes import probe, targets
from tablelaw.generate.rulebook_policies import choose, policy_names
from tablelaw.generate.selfplay import Keyed
from tablelaw.generate.situations import Quotas, of_move, spread
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import findings
from tablelaw.judge.views import leaves, read_view
from tablelaw.live.rerun import rerun
from tablelaw.live.session import Session
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import differences
from tablelaw.rules.face_down import without_guesses
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import canonical, objection
from tablelaw.rules.steps import Step
from tablelaw.rules.translate_move import translated, without_optional
from tablelaw.rules.valid_positions import is_position

GAMES, _MOVES = 40, 250
"""Games, and moves per game. Together they give about as many steps as a check has."""
_EDIT_EVERY = 20
"""Moves between edits of the position: enough for an edit to have its effect."""
_CHANGES = 4
"""The changes in one edit of a position. With a few, several edge cases occur together, while the rest of the
position stays playable."""
_EXPLORING = 0.2
"""The share of moves that may ignore the policy to reach a rare situation. With more, few games would end."""
_TRIALS = 60
"""The most times to repeat a random step in which only one engine broke the rules. A fault that shows half
the time will nearly always show _ENOUGH times in this many."""
_ENOUGH = 21
"""Report a fault that shows this many times in one engine and never in the other. For two identical engines,
the odds of that are one in a million."""


class Side(NamedTuple):
    """What one engine did at the step where the two differ, and how that step breaks the rules."""

    name: str
    step: Step
    failures: tuple[Failure, ...]


class Difference(NamedTuple):
    what: str
    seed: int
    number: int
    """The number of the move within its game, counting refused moves. 0 is the deal."""
    old: Side
    new: Side

    @property
    def rules_side_with(self) -> str:
        return ("both", "old", "new", "neither")[2 * bool(self.old.failures) + bool(self.new.failures)]


@dataclass
class Comparison:
    book: Rulebook
    seed: int
    games: int = 0
    moves: int = 0
    cut_short: int = 0
    """How many games ended early because the engines drew different cards and `load` could not align them."""
    difference: Difference | None = None

    @property
    def status(self) -> int:
        return 1 if self.difference else 0 if self.moves else 3


def compare(
    book: Rulebook,
    old: Launch,
    new: Launch,
    options: Mapping[str, Any],
    seed: int,
    games: int = GAMES,
    timeout: float = REPLY_TIMEOUT,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Comparison:
    found = Comparison(book, seed)
    standard = Standard(book, options, detect=True)
    with Session(standard, old, timeout) as one, Session(standard, new, timeout) as two:
        pair = _Pair(found, (one, two), dict(options))
        pair.related = "reference" not in (old.label, new.label)
        while found.games < games and not found.difference:
            pair.play(Random(f"{seed} {found.games}"))
            found.games += 1
            progress(found.games, games)
    return found


class _Pair:
    related = False
    """Whether the engines may be two versions of one program. False if either is the reference engine."""

    def __init__(self, found: Comparison, sessions: tuple[Session, Session], options: dict[str, Any]) -> None:
        self.found, self.sessions, self.options = found, sessions, options
        self.both_load = all("load" in session.features for session in sessions)
        self.seed = self.number = 0
        self.same_shuffle = False
        self.tried: set[str] = set()
        self.varying: set[str] = set()
        """The parts of a view that change even when the same engine repeats a game, such as a clock."""
        self.quotas = Quotas(Counter(), Counter())

    @property
    def book(self) -> Rulebook:
        return self.found.book

    def play(self, random: Random) -> None:
        self.seed, self.number = random.getrandbits(31), 0
        steps = self._deal(self.seed)
        self.same_shuffle = False
        if not self._compare_steps(steps, lambda: self._deal(random.getrandbits(31))):
            return
        self.same_shuffle = self._alike(steps[0].after, steps[1].after) and all(
            "seed" in session.features for session in self.sessions
        )
        policies = policy_names(self.book)
        policy = policies[self.found.games % len(policies)]
        for turn in range(1, _MOVES):
            if self.both_load and self.found.games % 2 and turn % _EDIT_EVERY == 0 and not self._edit(random):
                return
            game, state = self.sessions[0].guessed.game, self.sessions[0].state
            assert state
            try:
                legal = game.legal(state)
                moves = self._moves(state, legal, policy, random)
                self._compare_lists()
                self._compare_views(turn % self.book.players)
            except (InputError, EngineFault):
                # The state or a reply is invalid. Reporting that is left to `tablelaw check`.
                return
            for move in moves:
                if (
                    self.found.difference
                    or None in (one.state for one in self.sessions)
                    or not self._move(move)
                ):
                    return
                if self.sessions[0].state != state:
                    break
            if not legal:
                return

    def _moves(self, state: State, legal: list[Move], policy: str, random: Random) -> list[Move]:
        """Choose a probe and a legal move, preferring situations that are below their quota."""
        game, quotas, moves = self.sessions[0].guessed.game, self.quotas, []
        rows = random.sample(targets(self.book), len(targets(self.book)))
        if found := probe(game, state, quotas, random, rows, plain=True):
            quotas.meet(found[1])
            moves.append(found[0])
        if legal:
            some = [
                choose(game, policy, state, legal, random),
                *(spread(legal, random) if random.random() < _EXPLORING else ()),
            ]
            moves.append(max(some, key=partial(quotas.promise, game, state)))
            quotas.meet(of_move(game, state, moves[-1])[1])
        return moves

    def _deal(self, seed: int) -> list[Step]:
        steps = []
        for session in self.sessions:
            # `Session.new` retries after a crash, so count the errors to see whether there was one.
            engine_errors = session.engine_errors.total()
            dealt = session.new(seed) and session.engine_errors.total() == engine_errors
            steps.append(Step(None, None, True, session.state) if dealt else Step(None, None, None, None))
        books = [session.book for session in self.sessions if session.opening]
        if len(counts := dict.fromkeys(book.players for book in books)) > 1:
            old, new = counts
            raise InputError(
                f"no game can be compared: the old engine has players={old}, the new players={new}"
            )
        self.found.book = books[0] if books else self.book
        return steps

    def _move(self, move: Move) -> bool:
        before = [session.state for session in self.sessions]
        assert before[0] and before[1]
        moves = move, translated(self.sessions[1].guessed.game, move, before[0], before[1])

        def again() -> list[Step]:
            ready = self.both_load and all(map(_load, self.sessions, before))
            return list(map(Session.play, self.sessions, moves)) if ready else []

        steps = list(map(Session.play, self.sessions, moves))
        self.number += 1
        self.found.moves += all(step.after for step in steps)
        return self._compare_steps(steps, again)

    def _compare_steps(self, steps: list[Step], again: Callable[[], list[Step]]) -> bool:
        """Compare the engines' steps. Return whether both can go on from the same position."""
        one, two = steps
        if one.after is None or two.after is None:
            return one.after is not two.after and self._record_difference("Only one of them answers.", steps)
        if bool(one.accepted) != bool(two.accepted):
            return self._record_difference("One accepts a move that the other refuses.", steps)
        if self._alike(self.sessions[0].state, self.sessions[1].state):
            return True
        if one.move and not self._involves_chance(one):
            return self._record_difference("The same move leaves them in different states.", steps)
        if self._break_rules_differently(steps, again):
            return False
        self.same_shuffle = False
        for leader, follower in (self.sessions, self.sessions[::-1]):
            if _load(follower, leader.state) and self._alike(leader.state, follower.state):
                return True
        self.found.cut_short += 1
        return False

    def _alike(self, one: State | None, two: State | None) -> bool:
        if one is None or two is None:
            return False
        if not differences(self.book, one, two):
            return True
        bare = without_optional(self.book, one), without_optional(self.book, two)
        return (bare[0] == one or bare[1] == two) and not differences(self.book, *bare)

    def _involves_chance(self, step: Step) -> bool:
        """Whether chance has a part in the step, under either engine's reading."""
        before, move, luck = step.before, step.move, Keyed(0)
        assert before and move
        for session in self.sessions if step.accepted else ():
            with suppress(InputError):
                session.guessed.branches(lambda game: game.apply(before, move, luck))
        return luck.used

    def _break_rules_differently(self, steps: list[Step], again: Callable[[], list[Step]]) -> bool:
        """Whether one engine's random step breaks the rules in a way that the other's does not."""
        reading = dict(self.sessions[0].guessed.reading)

        def causes(step: Step) -> set[str]:
            return {failure.id for failure in self._judged(step, reading)} if step.after else set()

        what = "They differ in more than their luck."
        suspects = sorted((causes(steps[0]) ^ causes(steps[1])) - self.tried)
        if suspects and self.same_shuffle:
            return not self._record_difference(what, steps)
        # Both engines may have the same fault, while only one happened to draw the cards that show it. Repeat
        # the step on both to find out.
        seen: tuple[Counter[str], ...] = Counter(), Counter()
        for _ in range(_TRIALS if suspects else 0):
            if not (trial := again()):
                break
            for counts, step in zip(seen, trial, strict=True):
                counts.update(causes(step))
            if any({seen[0][id], seen[1][id]} == {0, _ENOUGH} for id in suspects):
                return not self._record_difference(what, steps)
            if all(seen[0][id] and seen[1][id] for id in suspects):
                self.tried.update(suspects)
                break
        return False

    def _judged(self, step: Step, options: Mapping[str, Any]) -> list[Failure]:
        record = Record(Standard(self.book, dict(options)))
        record.add(step)
        return findings(record)

    def _record_difference(
        self, what: str, steps: Sequence[Step], known: Sequence[Sequence[Failure]] = ()
    ) -> bool:
        one, two = (session.guessed for session in self.sessions)
        # Judge both steps under the house rules and declared options on which the two engines agree.
        shared = {
            name: value
            for name, value in one.reading.items()
            if two.reading[name] == value
            and self.book.options[name].kind != "read"
            and (
                value not in self.book.options[name].open_values
                or (name in one.standard.given and name in two.standard.given)
            )
        }
        sides = []
        for at, (session, step) in enumerate(zip(self.sessions, steps, strict=True)):
            reading = session.guessed.reading.items()
            read = {name: v for name, v in reading if step.move and self.book.options[name].kind == "read"}
            if known:
                failures = known[at]
            elif step.after is None:
                failures = _faults(session)[-1:]
            else:
                failures = self._judged(step, read | shared | self.options)
            sides.append(Side(session.engine.hello.name, without_guesses(self.book, step), tuple(failures)))
        self.found.difference = Difference(what, self.seed, self.number, *sides)
        return False

    def _edit(self, random: Random) -> bool:
        """Load the same edge-case position into both engines. Return whether the game can go on."""
        first = self.sessions[0]
        game, state = first.guessed.game, first.state
        if state is None or not is_position(game, state):
            return state is not None
        changes = random_changes(self.book, random, _CHANGES)
        edited = Editor(game, partial(is_position, game)).changed(state, changes)
        starts = [session.adapt(edited) for session in self.sessions]
        if not self._alike(*starts):
            return True
        loaded = [_load(session, start) for session, start in zip(self.sessions, starts, strict=True)]
        if all(loaded) and self._alike(*(session.state for session in self.sessions)):
            return True
        faults = list(map(_faults, self.sessions))
        steps = [Step(start, None, True, s.state) for s, start in zip(self.sessions, starts, strict=True)]
        unlike = {f.id for f in faults[0]} != {f.id for f in faults[1]}
        return unlike and self._record_difference("They take the same position differently.", steps, faults)

    def _compare_lists(self) -> None:
        """Compare the replies to `legal`. Play a disputed move to see if `apply` or only the list differs."""
        one, two = self.sessions
        if not all("legal" in session.features for session in self.sessions) or one.state != two.state:
            return
        game, state = one.guessed.game, one.state
        assert state
        lists = [
            {canonical(game, state, s.codec.read_move(m)) for m in s.engine.ask({"cmd": "legal"})["moves"]}
            for s in self.sessions
        ]
        if lists[0] == lists[1]:
            return
        move = min(lists[0] ^ lists[1], key=repr)
        self._move(move)
        if not self.found.difference:
            allowed = objection(game, state, move) is None
            message = f"`legal` {'leaves out' if allowed else 'lists'} this move."
            wrong = Failure("engine.legal", "engine.legal", message)
            faults = [[wrong] if (move in listed) != allowed else [] for listed in lists]
            self._record_difference(
                "Only one of them lists this move.", [Step(state, move, allowed, state)] * 2, faults
            )

    def _compare_views(self, player: int) -> None:
        """Both views must hide the same cards. Two versions of one engine must also give equal views."""
        one, two = self.sessions
        if self.found.difference or not all("view" in session.features for session in self.sessions):
            return
        views = [_view(session, player) for session in self.sessions]
        steps = [
            Step(session.state, None, True, session.state, face_down=session.face_down)
            for session in self.sessions
        ]
        clause, faults = self.book.properties.get("hidden", "engine.view"), list[list[Failure]]()
        for session, view in zip(self.sessions, views, strict=True):
            assert session.state
            game, state = session.guessed.game, session.state
            fault = None if is_over(state) else read_view(game, Codec(self.book), state, player, view).fault
            message = f"player {player}'s view {fault[1].partition(chr(10))[0]}" if fault else ""
            faults.append([Failure(f"{clause}/{fault[0]}", clause, message)] if fault else [])
        if bool(faults[0]) != bool(faults[1]):
            self._record_difference(f"Only one of them shows player {player} what it should.", steps, faults)
        elif self.related and one.reported == two.reported and (change := self._change(player, views)):
            self._record_difference(f"Player {player}'s views differ: {change}", steps, faults)

    def _change(self, player: int, views: list[Any]) -> str | None:
        """Describe a difference between the two views. Ignore parts that change when the game is replayed."""
        old, new = first = list(map(leaves, views))
        suspects = {path for path in old | new if old.get(path) != new.get(path)} - self.varying
        for session, parts in 2 * list(zip(self.sessions, first, strict=True)) if suspects else ():
            script = session.script()
            session.engine.restart()
            again = {} if rerun(session, script) else leaves(_view(session, player))
            self.varying |= {path for path in suspects if again.get(path) != parts.get(path) or not again}
        if not (suspects := suspects - self.varying):
            return None
        path = min(suspects, key=lambda path: (path.endswith("(size)"), path))
        was, now = (
            json.dumps(parts[path], ensure_ascii=False) if path in parts else "absent" for parts in first
        )
        return excerpt(f"{path} was {was}, and is {now}.", 200)


def _view(session: Session, player: int) -> Any:
    return session.engine.ask({"cmd": "view", "player": player})["view"]


def _faults(session: Session) -> list[Failure]:
    """Return the failures recorded other than wrong steps, such as crashes: the latest one for each id."""
    return list({entry.fault.id: entry.fault for entry in session.record.entries if entry.fault}.values())


def _load(session: Session, state: State | None) -> bool:
    start = session.adapt(state) if state and "load" in session.features else None
    return start is not None and session.load(start)
