"""A session with one engine, through which every request is sent, decoded and recorded."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self, TypeVar

from tablelaw_reference import InputError, Move, RulebookError, Seeded, State

from tablelaw.engines import EngineFault, Launch
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.judge.fairness import Sample
from tablelaw.judge.record import Entry, Played, Record
from tablelaw.judge.reported_draws import respelled
from tablelaw.judge.result import Check, Failure, Script
from tablelaw.judge.standard import Standard
from tablelaw.judge.state_reader import StateReader
from tablelaw.live.guessed_reading import GuessedReading
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import cards_in, census, size_of, unequal
from tablelaw.rules.face_down import WrongDeck
from tablelaw.rules.json_codec import Codec, ShapeError
from tablelaw.rules.position_text import move_text, slot_name
from tablelaw.rules.steps import Step
from tablelaw.rules.valid_positions import in_slots
from tablelaw.rules.variants import schema_path
from tablelaw.schema_errors import problem, read_schema

T = TypeVar("T")


class OtherPlayerCount(Exception):
    """The engine dealt for an unexpected number of players (`args[0]`), so the run must restart."""


class Session:
    """A running engine. `state` is its present state, or None if it has to deal again.

    If the first deal shows an unexpected number of players, `book`, `codec`, `record` and `guessed` change.
    """

    def __init__(self, standard: Standard, launch: Launch, timeout: float = REPLY_TIMEOUT) -> None:
        self.engine = launch.start(standard.book.lineage[-1], standard.options, timeout)
        self.features = self.engine.hello.features
        try:
            self._seat(replace(standard, declared=self.engine.hello.options))
        except BaseException:
            self.engine.close()
            raise
        self.state: State | None = None
        self.reported: Any = None
        """The last state, as the engine wrote it."""
        self.opening: State | None = None
        self.face_down = frozenset[int]()
        """The slots in which the engine's latest deal, `opening`, has face-down cards."""
        self.seed, self.requests = 0, 0
        self.start: State | None = None
        self.steps: list[Step] = []
        self.sample: Sample | None = None
        """If set after a deal, it collects that game's random draws for the fairness tests."""
        self.diverged = False
        """Whether any step of this game has disagreed with the tables."""
        self.engine_errors: Counter[str] = Counter()
        """Counts engine errors by clause. Two other keys occur. `renewal` counts the errors after which an
        engine that is a Python class needed only a new instance, not a new process. `declined` counts the
        times that the engine rejected a position that real games may never reach."""
        self.pulse: Callable[[], None] = lambda: None
        """Called before each request."""
        self._omitted: frozenset[int] = frozenset()
        self._just_dealt = False
        self._asked: tuple[str, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.engine.__exit__(*exception)

    def _seat(self, standard: Standard) -> None:
        self.book, self._reader = standard.book, StateReader(standard)
        self.codec = self._reader.codec
        self.record, self.guessed = Record(standard), GuessedReading(standard)

    @contextmanager
    def apart(
        self, standard: Standard | None = None, guessed: GuessedReading | None = None
    ) -> Iterator[Record]:
        """Use a separate record within the block. With another `standard`, guess the reading afresh."""
        record, parent = self.record, self.guessed
        self.record = Record(standard or record.standard)
        self.guessed = guessed or (GuessedReading(standard) if standard else parent.fork(parent.guess))
        try:
            with self.playing():
                yield self.record
        finally:
            self.record, self.guessed, self.state = record, parent, None

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Suppress RulebookError after a wrong step, which may leave a state the tables do not cover."""
        try:
            yield
        except RulebookError:
            if not self.diverged:
                raise

    @property
    def run(self) -> tuple[int, int]:
        """Identifies the running engine instance. It changes when the engine restarts after an error."""
        return os.getpid(), self.engine_errors.total()

    def script(self, check: Check | None = None) -> Script:
        script = Entry(None, moves=len(self.steps), played=self._played()).script()
        assert script
        return replace(script, check=check)

    def _played(self) -> Played:
        return Played(self.seed, "seed" in self.features, self.start, self.steps)

    def _begin(self, start: State | None, reached: bool = False) -> None:
        self.start, self.steps, self.state, self.sample, self.diverged = start, [], None, None, False
        self.record.begin(
            self._played()._replace(reached=reached), self.guessed.doubted(start) if start else frozenset()
        )

    def fault(
        self,
        clause: str,
        cause: str,
        message: str,
        step: Step | None = None,
        place: str | None = None,
        **details: Any,
    ) -> None:
        """Record a failure other than a step that disagrees with the tables."""
        step = step and step._replace(face_down=step.face_down | self.face_down)
        failure = Failure(f"{clause}/{cause}", clause, message, step, **details)
        self.guessed.note(failure.id)
        self.record.add(None, failure, place)

    def _follow(self, step: Step) -> Step:
        wrong, entry = self.guessed.wrong, self.record.add(step)
        self.state = self.guessed.follow(entry)
        self.diverged |= self.guessed.wrong > wrong
        assert entry.step
        return entry.step

    def ask(self, request: dict[str, Any], check: Check | None = None) -> dict[str, Any] | None:
        """Send a request and return the reply. If the engine fails, record that and return None."""
        self._asked = tuple(sorted({*self._asked, request["cmd"]}))
        try:
            return self._ask(request)
        except EngineFault as fault:
            self.faulted(fault, request["cmd"], Step(self.state, None, None, None), check)
            return None

    def faulted(self, fault: EngineFault, cause: str, step: Step | None, check: Check | None = None) -> None:
        self.state, self.guessed.draws = None, ()
        self.engine_errors["renewal" if self.engine.renewing else fault.clause] += 1
        if step and step.move:
            message = f"{move_text(self.book, step.move)}: {fault.message}"
            self.guessed.note((fault.clause, step.move[0]))
            self.record.add(step, Failure(fault.clause, fault.clause, message, step, log=fault.log))
        else:
            step = step if step and step.before else None
            self.fault(fault.clause, cause, fault.message, step, log=fault.log, script=self.script(check))

    def new(self, seed: int, judged: bool = True) -> bool:
        """Deal a game, and return whether that worked. After a crash, retry, if need be in a new process."""
        self.seed, renewed = seed, False
        self._begin(None)
        for attempt in range(3):
            try:
                reply = self._ask({"cmd": "new", "seed": seed})
                if judged:
                    if self.opening is None:
                        self._seat_for(reply["state"])
                    deal = self._read(self._reader.deal, reply["state"])
                    self.opening, self._omitted, self.face_down = deal.after, deal.omitted, deal.face_down
                    self._follow(deal)
                self._just_dealt = True
                return True
            except EngineFault as fault:
                self.faulted(fault, "new", None)
                if fault.clause != "engine.crash" or (attempt and not renewed):
                    break
                renewed = self.engine.renewing
        return False

    def _seat_for(self, opening: Any) -> None:
        standard, entries = self.record.standard.seated_for(opening), self.record.entries
        if standard is self.record.standard or self.guessed.guess.dealt:
            return
        if self.guessed.seen is not None:
            raise OtherPlayerCount(standard.book.players)
        self._seat(standard)
        self.record.entries = entries
        self._begin(None)

    def load(self, state: State, reached: bool = False) -> bool:
        """Load a position that `adapt` has fitted to this engine. Return whether the engine took it."""
        if not self._just_dealt and not self.new(self.seed, judged=self.opening is None):
            return False
        self._begin(state, reached)
        doubtful = bool(self.guessed.doubted(state))
        try:
            reply = self._ask({"cmd": "load", "state": self._written(state)})
            found = self._read(self._reader.loaded, reply["state"], state)
        except EngineFault as fault:
            # An engine may reject a position that no game reaches.
            if doubtful and fault.clause == "engine.crash":
                self.engine_errors["declined"] += 1
            else:
                self.faulted(fault, "load", Step(state, None, None, None))
            return False
        if slots := unequal(self.book, state, found):
            if not doubtful:
                names = ", ".join(slot_name(self.book.slots[index]) for index in slots)
                message = f"after `load` the engine differs from the position in {names}"
                cause = self.book.slots[slots[0]].field.name
                step = Step(state, None, True, found)
                self.fault("engine.load", cause, message, step, expected=state, differing=slots)
            return False
        self.state = tuple(
            state[slot.index] if slot.field.shape == "bag" else found[slot.index] for slot in self.book.slots
        )
        return True

    def play(self, move: Move) -> Step:
        step = Step(self.state, move, None, None, asked=self._asked, face_down=self.face_down)
        try:
            reply = self._ask({"cmd": "apply", "move": self.codec.write_move(move)})
            if reply.get("skipped"):
                step = step._replace(after=step.before, asked=())
            else:
                step = step._replace(accepted=reply["accepted"])
                step = self._read(self._reader.answered, reply["state"], step)
        except EngineFault as fault:
            self.faulted(fault, "apply", step)
            return step
        step = self._follow(step)
        if self.sample and step.accepted:
            self.sample.drew(self.book, self.guessed.draws)
        return step

    def play_legal(self, move: Move) -> Step:
        """Play a move that the tables allow. If the engine gives no answer, stop this game's fairness tests
        of draws, since a card that the move drew may have caused the error."""
        step = self.play(move)
        if self.sample and step.after is None:
            self.sample.broke_off(self.book)
        return step

    def send(self, move: dict[str, Any], error_allowed: bool = False) -> tuple[bool, State | None]:
        """Send a raw move without recording it. Return (accepted, state or None), or raise EngineFault."""
        reply = self._ask({"cmd": "apply", "move": move}, error_allowed)
        if reply.get("skipped"):
            return False, None
        step = self._read(self._reader.answered, reply["state"], Step(self.state, None, None, None))
        return reply["accepted"], step.after

    def query(self, asked: Sequence[str]) -> None:
        """Repeat some `legal` and `view` queries, since they may have side effects on the engine."""
        for cmd in sorted(self.features.intersection(asked)):
            for more in [{"player": seat} for seat in range(self.book.players)] if cmd == "view" else [{}]:
                if self.state:
                    self.ask({"cmd": cmd, **more})

    def adapt(self, state: State, own: bool = False) -> State | None:
        """Convert a position to the engine's cards and numbers of piles. Return None if it is then invalid.

        The position must be valid under every reading that still fits the engine's steps. With `own`, which
        means that the position comes from the engine's own game, one such reading is enough.
        """
        book, opening, values = self.book, self.opening, list(state)
        if opening is None:
            return None
        pools = {name: census(book, kind, opening) for name, kind in book.kinds.items()}
        for slot in book.slots:
            value, kind = state[slot.index], slot.field.kind
            if kind and not census(book, kind, state).keys() <= pools[kind.name].keys():
                cards = tuple(cards_in(slot, value))
                theirs = respelled(kind, cards, +pools[kind.name]) or cards
                pools[kind.name].subtract(theirs)
                values[slot.index] = _refilled(value, list(reversed(theirs)))
        shaped = self.shaped(tuple(values))
        return shaped if shaped and self.guessed.is_position(shaped, own=own) else None

    def shaped(self, state: State) -> State | None:
        """Add or drop empty piles, so that each row of piles is as long as the engine's. Return None if a
        grid's size differs from the engine's, or if the position changes a variable that the engine omits."""
        opening, values = self.opening, list(state)
        assert opening
        for slot in self.book.slots:
            value, usual = state[slot.index], opening[slot.index]
            if slot.field.shape == "row":
                values[slot.index] = in_slots(value, len(usual) - 1)
            if slot.field.shape == "grid" and list(map(len, value)) != list(map(len, usual)):
                return None
            if slot.index in self._omitted and not slot.field.kind and value != usual:
                return None
        return tuple(values)

    def _ask(self, request: dict[str, Any], error_allowed: bool = False) -> dict[str, Any]:
        self.pulse()
        self.requests += 1
        self._just_dealt = False
        self._asked = self._asked if request["cmd"] in ("legal", "view") else ()
        return self.engine.ask(request, error_allowed)

    def _read(self, read: Callable[..., T], data: Any, *more: Any) -> T:
        """Decode a state. Only the first deal is checked against the JSON schema, since that is slow.

        A state with face-down cards is not checked, since the schema may not allow them.
        """
        self.reported = data
        try:
            found = read(data, *more)
            if self.opening is not None or self.codec.face_down or not (cause := self._off_schema(data)):
                return found
        except WrongDeck as error:
            raise EngineFault(error.clause, error.message, ()) from None
        except ShapeError as error:
            cause = str(error)
        raise EngineFault(
            "engine.protocol", f"the state is not as the game has it: {cause}", self.engine.log()
        )

    def _off_schema(self, data: Any) -> str | None:
        schema = _state_schema(self.book)
        if not schema or not (cause := problem(data, schema)):
            return None
        ours = Codec(self.book).write_state(self.guessed.game.deal(Seeded(0))[0])
        if stale := problem(ours, schema):
            path = schema_path(self.book, "state")
            raise InputError(
                f"{path}: it refuses the tables' own deal: {stale} Run `tablelaw lint --write-schemas`."
            )
        return cause

    def _written(self, state: State) -> dict[str, Any]:
        data = self.codec.write_state(state)
        for slot in map(self.book.slots.__getitem__, self._omitted):
            if not slot.field.kind or not size_of(slot, state):
                del (data if slot.owner is None else data["players"][slot.owner])[slot.field.name]
        return data


@lru_cache(maxsize=16)
def _state_schema(book: Rulebook) -> Any:
    path = schema_path(book, "state")
    return read_schema(path) if path.is_file() else None


def _refilled(value: Any, cards: list[str]) -> Any:
    """Copy a zone's value, replacing each of its cards with one that is popped from `cards`."""
    return tuple(_refilled(item, cards) if type(item) is tuple else item and cards.pop() for item in value)
