"""Turn an engine's JSON states into steps with complete states, guessing any face-down cards."""

from functools import partial
from typing import Any

from tablelaw_reference import State

from tablelaw.compiled.game import compiled
from tablelaw.judge.compare_step import examine
from tablelaw.judge.standard import Standard
from tablelaw.rules.face_down import Guesser
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.steps import Step


class StateReader:
    """Reads one game at a time. Its methods raise ShapeError, and `deal` may also raise WrongDeck."""

    def __init__(self, standard: Standard) -> None:
        book = standard.book
        self.codec = Codec(book, stream=True, face_down=True)
        self._game = compiled(book, {}).under(book.defaults | standard.usual | standard.pinned)
        self._guesser = Guesser(self._game, {*standard.given, *standard.pinned})
        self._down = frozenset[int]()
        """The slots in which this game has had a face-down card."""

    def deal(self, data: Any) -> Step:
        shown = self.codec.read_state(data)
        self._down = self.codec.face_down
        self._guesser.last = shown
        whole = self._guesser.dealt(shown) if self._down else shown
        return Step(None, None, True, whole, self.codec.omitted, face_down=self._down)

    def loaded(self, data: Any, position: State) -> State:
        shown = self.codec.read_state(data, position)
        self._down = self.codec.face_down
        return self._guesser.loaded(shown, position)

    def answered(self, data: Any, step: Step) -> Step:
        """Return the step with its `after` state. New guesses at face-down cards may change `before` too."""
        before = step.before
        assert before
        after = self.codec.read_state(data, before)
        self._down |= self.codec.face_down
        step = step._replace(after=after, omitted=self.codec.omitted, face_down=self._down)
        if not self._down:
            self._guesser.last = after
            return step
        made = step.move if step.accepted else None
        before, after = self._guesser.moved(before, made, after, partial(self._fits, step))
        return step._replace(before=before, after=after)

    def _fits(self, step: Step, before: State, after: State) -> bool:
        return not (step.move and examine(self._game, step._replace(before=before, after=after)).fault)
