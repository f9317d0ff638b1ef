"""Convert states and moves to and from JSON, spelling cards as the engine or file spells them."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from tablelaw_reference.errors import InputError, suggestion
from tablelaw_reference.model import Kind, Move, Slot, State

from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import cards_in

FACE_DOWN = "??"
"""The internal value for a card that no player can see, which is `null` in JSON."""


class ShapeError(InputError):
    """JSON that is not a valid state or move. The message begins with the path of the invalid part."""


def _shown(value: Any) -> str:
    return f"{value!r:.60}"


class _Spelling(dict[Any, str]):
    """Maps a card as an engine or a file spells it to the usual spelling. It is filled in on demand."""

    def __init__(self, kind: Kind, implied: Mapping[str, Any]) -> None:
        self.kind = kind
        self.allowed: dict[str, str] = {}
        self.folded: dict[str, str | None] = {}
        """`allowed` with lower-case keys. The value is None if two cards differ only in letter case."""
        self.usual: dict[str, str] = {}
        self.theirs: dict[str, Any] = {}
        self.numeric = False
        attributes = kind.attributes
        for card, values in kind.cards.items():
            if all(values[name] == value for name, value in implied.items()):
                parts = [
                    [
                        str(value),
                        *(str(k) for k, v in attributes[name].notation.get("also", {}).items() if v == value),
                    ]
                    for name, value in values.items()
                    if value is not None and name not in implied
                ]
                self.usual[card] = "".join(part[0] for part in parts)
                self.allowed |= {"".join(words): card for words in product(*parts)}
        self.allowed |= {text: card for card, text in self.usual.items()}
        for text, card in self.allowed.items():
            self.folded[text.lower()] = card if self.folded.get(text.lower(), card) == card else None

    def __missing__(self, spelled: Any) -> str:
        number = type(spelled) is int or (type(spelled) is float and spelled.is_integer())
        text = str(int(spelled)) if number else spelled if isinstance(spelled, str) else ""
        # A suit symbol copied from a web page often ends in an invisible Unicode variation selector.
        bare = text.rstrip("\ufe0e\ufe0f")
        card = self.allowed.get(text) or self.allowed.get(bare) or self.folded.get(bare.lower())
        if spelled is None:
            raise ShapeError("null is only for a card that no player can see, and a player can see this one")
        if card is None:
            raise ShapeError(f"{_shown(spelled)} is none of the {self.kind.name}")
        self.numeric |= number
        self[spelled] = card
        self.theirs.setdefault(card, spelled)
        return card

    def one(self, spelled: Any) -> str:
        if isinstance(spelled, list | dict | bool):
            raise ShapeError(f"{_shown(spelled)} is none of the {self.kind.name}")
        return self[spelled]

    def pile(self, spelled: Any) -> tuple[str, ...]:
        if type(spelled) is not list:
            raise ShapeError(f"expected a list, not {_shown(spelled)}")
        try:
            cards = tuple(map(self.__getitem__, spelled))
            # True equals 1 as a dict key, so a boolean could pass for a card spelled as a number.
            if not (self.numeric and bool in map(type, spelled)):
                return cards
        except TypeError:
            pass
        return tuple(map(self.one, spelled))

    def write(self, card: str | None) -> Any:
        if card is None or card == FACE_DOWN:
            return None
        return self.theirs[card] if card in self.theirs else self.usual.get(card, card)


def _may_hide(slot: Slot) -> bool:
    visible = slot.field.visible
    return visible in ("nobody", "top") or (visible == "either" and slot.owner is None)


def _whole(value: Any) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise ShapeError(f"expected a whole number, not {_shown(value)}")


def _unless_as_before(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    last: Any = object()
    value = None

    def reader(data: Any) -> Any:
        nonlocal last, value
        if data != last:
            value, last = read(data), data
        return value

    return reader


class Codec:
    """Reads and writes states and moves. Each card is written with the spelling in which it was first read.

    With `stream`, a zone whose JSON is the same as in the previous state is not parsed again. The codec keeps
    that JSON to compare with, so the caller must not mutate it.
    With `face_down`, a card that no player can see may be null.
    """

    def __init__(self, book: Rulebook, stream: bool = False, face_down: bool = False) -> None:
        self.book = book
        self._may_hide = [slot for slot in book.slots if face_down and _may_hide(slot)]
        self.face_down: frozenset[int] = frozenset()
        """The slots that have a face-down card in the last state that was read."""
        self._sided = any(field.owned for field in book.fields.values())
        self.kinds = {name: _Spelling(kind, {}) for name, kind in book.kinds.items()}
        self._implied: dict[Any, _Spelling] = {}
        self.spellings = {slot.index: self._spelling(slot) for slot in book.slots if slot.field.kind}
        self._readers = [(slot.owner, slot.field.name, self._reader(slot)) for slot in book.slots]
        if stream:
            self._readers = [
                (owner, name, _unless_as_before(read) if book.fields[name].kind else read)
                for owner, name, read in self._readers
            ]
        self._starts = tuple(() if slot.field.kind else slot.field.start for slot in book.slots)
        self.omitted: frozenset[int] = frozenset()
        """The slots that were missing from the last state that was read."""

    def read_state(self, data: Any, carried: State | None = None) -> State:
        """Parse a state. An omitted variable takes its value from `carried`, or else its starting value."""
        if type(data) is not dict:
            raise ShapeError(f"state: expected an object, not {_shown(data)}")
        sides = data.get("players")
        if self._sided and not (
            type(sides) is list
            and len(sides) == self.book.players
            and all(type(side) is dict for side in sides)
        ):
            raise ShapeError(
                f"state.players: expected a list of {self.book.players} objects, not {_shown(sides)}"
            )
        values: list[Any] = []
        omitted = []
        for owner, name, read in self._readers:
            holder = data if owner is None else sides[owner]  # type: ignore[index]
            try:
                values.append(read(holder[name]))
            except (KeyError, ShapeError) as error:
                slot = self.book.slots[len(values)]
                absent = slot.field.optional and holder.get(name) is None
                # A finished game needs to report only its cards, its result and its `final` variables.
                spare = data.get("result") is not None and not slot.field.kind and name != "result"
                if not absent and (not spare or slot.field.final):
                    cause = "it is missing" if isinstance(error, KeyError) else error
                    raise ShapeError(f"state.{slot.path}: {cause}") from None
                omitted.append(slot.index)
                empty = ((),) if slot.field.shape == "row" else ()
                values.append(empty if slot.field.kind else (carried or self._starts)[slot.index])
        self.omitted = frozenset(omitted)
        self.face_down = frozenset(
            [slot.index for slot in self._may_hide if FACE_DOWN in cards_in(slot, values[slot.index])]
        )
        return tuple(values)

    def write_state(self, state: State) -> dict[str, Any]:
        """Convert a state to JSON data. The state may have None in place of a hidden card."""
        data: dict[str, Any] = {}
        for slot in self.book.slots:
            holder = data
            if slot.owner is not None:
                holder = data.setdefault("players", [{} for _ in range(self.book.players)])[slot.owner]
            holder[slot.field.name] = self.write_slot(slot, state[slot.index])
        return data

    def write_slot(self, slot: Slot, value: Any) -> Any:
        shape = slot.field.shape
        if slot.field.kind:
            write = self.spellings[slot.index].write
            if shape in ("pile", "bag"):
                return list(map(write, value))
            return [list(map(write, line)) for line in (value[:-1] if shape == "row" else value)]
        if value is not None and shape == "result":
            return {"winner": value[0]}
        if value is not None and shape == "record":
            fields = zip(slot.field.parts.items(), value, strict=True)
            return {name: self.kinds[kind.name].write(v) if kind else v for (name, kind), v in fields}
        return value

    def read_move(self, data: Any) -> Move:
        if not isinstance(data, dict):
            raise ShapeError(f"move: expected an object, not {_shown(data)}")
        name = data.get("type")
        if not isinstance(name, str) or name not in self.book.moves:
            raise ShapeError(f"move.type: {_shown(name)} is no move.{suggestion(name, self.book.moves)}")
        move_type = self.book.moves[name]
        move: list[Any] = [name]
        for param in ("player", *move_type.params):
            value = data.get(param)
            if value is None:
                value = move_type.defaults.get(param)
            try:
                if value is None:
                    raise ShapeError("it is missing")
                if param == "player":
                    value = self._seat(value)
                elif param in move_type.kinds:
                    value = self.kinds[move_type.kinds[param].name].one(value)
                elif not isinstance(value, str | bool):
                    value = _whole(value)
            except ShapeError as error:
                raise ShapeError(f"move.{param}: {error}") from None
            move.append(value)
        return tuple(move)

    def write_move(self, move: Move) -> dict[str, Any]:
        move_type = self.book.moves[move[0]]
        data = dict(zip(("type", "player", *move_type.params), move, strict=True))
        for param, kind in move_type.kinds.items():
            data[param] = self.kinds[kind.name].write(data[param])
        return data

    def _spelling(self, slot: Slot) -> _Spelling:
        assert slot.field.kind
        implied = slot.implied
        if not implied:
            return self.kinds[slot.field.kind.name]
        key = slot.field.kind.name, *implied.items()
        if key not in self._implied:
            self._implied[key] = _Spelling(slot.field.kind, implied)
        return self._implied[key]

    def _seat(self, value: Any) -> int:
        if not 0 <= _whole(value) < self.book.players:
            raise ShapeError(f"there is no player {_shown(value)}")
        return int(value)

    def _reader(self, slot: Slot) -> Callable[[Any], Any]:
        field = slot.field

        def lines(value: Any) -> list[Any]:
            if type(value) is not list or any(type(line) is not list for line in value):
                raise ShapeError(f"expected a list of lists, not {_shown(value)}")
            return value

        def pile(value: Any) -> Any:
            spelling = self.spellings[slot.index]
            if not (type(value) is list and slot in self._may_hide and None in value):
                return spelling.pile(value)
            top = spelling.pile(value[-1:]) if field.visible == "top" else ()
            below = value[: len(value) - len(top)]
            return (*[FACE_DOWN if card is None else spelling.one(card) for card in below], *top)

        def row(value: Any) -> Any:
            return (*map(pile, lines(value)), ())

        def grid(value: Any) -> Any:
            one = self.spellings[slot.index].one
            if len(set(map(len, lines(value)))) != 1:
                raise ShapeError("expected one or more lists of one length")
            return tuple([tuple([None if card is None else one(card) for card in line]) for line in value])

        def choice(value: Any) -> Any:
            if not any(value == known and type(value) is type(known) for known in field.values):
                raise ShapeError(f"expected one of {', '.join(map(str, field.values))}, not {_shown(value)}")
            return value

        def record(value: Any) -> Any:
            if value is None:
                return None
            if type(value) is not dict:
                raise ShapeError(f"expected null or an object, not {_shown(value)}")
            if absent := [name for name in field.parts if name not in value]:
                raise ShapeError(f'"{absent[0]}" is missing')
            return tuple(
                None if value[name] is None else (self.kinds[kind.name].one if kind else _whole)(value[name])
                for name, kind in field.parts.items()
            )

        def result(value: Any) -> Any:
            if value is None:
                return None
            if type(value) is not dict or "winner" not in value:
                raise ShapeError(f'expected null or an object with "winner", not {_shown(value)}')
            return (None if value["winner"] is None else self._seat(value["winner"]),)

        if field.shape in ("pile", "bag"):
            return pile
        readers: dict[str, Callable[[Any], Any]] = {"number": _whole, "seat": self._seat}
        return (readers | {read.__name__: read for read in (row, grid, choice, record, result)})[field.shape]
