"""Turn effect rows into a Python function that carries them out."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from tablelaw_reference.errors import RulebookError, suggestion
from tablelaw_reference.model import ZONE_SHAPES, Field, MoveType, Row
from tablelaw_reference.syntax import parse

from tablelaw.compiled.compiler import Compiler
from tablelaw.compiled.folding import Code, Scope


def compile_effects(
    compiler: Compiler, rows: Sequence[Row], move: MoveType | None, doubting: bool = False
) -> Any:
    """`f(state, move, chance)`: the next state and the indexes of the rows that fired.

    With `doubting` it takes two more arguments. Row `doubt` is left out, or row `~doubt` fires
    whatever its condition, and `wrote` collects `(row, slot, arriving)` for each write.
    """
    writer = _Writer(compiler, move, doubting)

    def body() -> None:
        scope = compiler.unpack(move) if move else {}
        compiler.emit("s = list(s); fired = []")
        writer.rows(rows, scope)
        compiler.emit("return tuple(s), fired")

    params = "s, move, chance" + (", doubt, wrote" if doubting else "")
    return compiler.function(params, body, (move.data if move else compiler.book.rules).place)


class _Writer:
    def __init__(self, compiler: Compiler, move: MoveType | None, doubting: bool) -> None:
        self.compiler, self.doubting = compiler, doubting
        self.params = move.params if move else {}
        self.emit, self.block = compiler.emit, compiler.block
        self.loops = 0

    def code(self, row: Row, key: str, scope: Scope) -> Code:
        return self.compiler.translate(row.data[key], scope, row.data.where(key))

    def keep(self, code: Code, row: Row) -> Code:
        """Work a value out now, so that later effects do not change it."""
        if code.constant:
            return code
        kept = replace(self.compiler.translator.fresh(), single=code.single, among=code.among)
        self.emit(f"{kept.text} = {code.text}", row.place)
        return kept

    def rows(self, rows: Sequence[Row], scope: Scope) -> None:
        for row in rows:
            if "let" in row.data:
                for name, source in row.data["let"].items():
                    value = self.compiler.translate(source, scope, row.data["let"].where(name))
                    scope = {**scope, name: self.keep(value, row)}
            elif "each" in row.data:
                [(name, source)] = row.data["each"].items()
                items = self.compiler.translate(source, scope, row.data.where("each"))
                item = self.compiler.translator.fresh()
                self.loops += 1
                with self.block(self.compiler.loop(item, items.text), row.place):
                    self.guarded(row, {**scope, name: item})
                self.loops -= 1
            else:
                self.guarded(row, scope)

    def guarded(self, row: Row, scope: Scope) -> None:
        due = self.compiler.translator.literal(True)
        if "when" in row.data:
            due = self.compiler.condition(row, scope, "when")
        if self.doubting:
            due = Code(f"doubt != {row.index} and (doubt == {~row.index} or {due.text})")
        if due.constant and due.value:
            self.fire(row, scope)
        elif due.constant:
            self.rows(row.otherwise, scope)
        else:
            with self.block(f"if {due.text}:", row.place):
                self.fire(row, scope)
            if row.otherwise:
                with self.block("else:"):
                    self.rows(row.otherwise, scope)

    def fire(self, row: Row, scope: Scope) -> None:
        self.compiler.live.add(row.index)
        self.emit(f"fired.append({row.index})")
        for verb in ("move", "draw", "create", "set", "add", "choose", "winner"):
            if verb in row.data:
                getattr(self, verb)(row, scope)
        if "do" in row.data:
            call = parse(row.data["do"])
            assert isinstance(call, ast.Call)
            args = [self.compiler.translate(a, scope, row.data.where("do")) for a in call.args]
            scope = {
                **scope,
                **{name: self.keep(arg, row) for name, arg in zip(row.formals, args, strict=True)},
            }
        self.rows(row.then, scope)

    def zone(self, row: Row, key: str, scope: Scope) -> Code:
        """The pile, bag or square that a row names, with its indexes worked out once."""
        code = self.code(row, key, scope)
        depth = {"pile": 1, "bag": 1, "row": 2, "grid": 3}.get(code.field.shape if code.field else "")
        if depth != len(code.path):
            raise RulebookError(f"{row.data.where(key)}: `{key}` must name a pile, a bag or a square")
        path = tuple(part if part.text.isidentifier() else self.keep(part, row) for part in code.path)
        slot, *inner = (part.text for part in path)
        read = ["s[{}]", "s[{}][{}]", "as_pile(square(s[{}], {}, {}))"][len(inner)].format(slot, *inner)
        return Code(read, field=code.field, path=path)

    def route(self, row: Row, scope: Scope) -> tuple[Code, Code]:
        source, target = self.zone(row, "from", scope), self.zone(row, "to", scope)
        assert source.field and target.field
        if source.field.kind is not target.field.kind:
            raise RulebookError(
                f"{row.place}: {source.field.name} and {target.field.name} hold different kinds"
            )
        if self.loops:
            self.emit(f"spend({source.text}); spend({target.text})", row.place)
        return source, target

    def write(self, row: Row, target: Code, value: str, arriving: bool = False) -> None:
        slot, *inner = (part.text for part in target.path)
        if inner:
            value = (
                f"{'with_pile' if len(inner) == 1 else 'with_square'}(s[{slot}], {', '.join(inner)}, {value})"
            )
        self.emit(f"s[{slot}] = {value}", row.place)
        if self.doubting:
            self.emit(f"wrote.append(({row.index}, {slot}, {arriving}))")

    def move(self, row: Row, scope: Scope) -> None:
        source, target = self.route(row, scope)
        what = row.data["move"]
        assert source.field and target.field
        if what == "all" and source.field.shape == "bag" and target.field.shape in ("pile", "row"):
            raise RulebookError(
                f"{row.place}: a bag has no order, so `all` of it would make a pile in no known order. "
                "Use `draw` for a random order, or make the destination a bag."
            )
        if what == "all":
            taken, left = source.text, "()"
        elif (what == "top") == (source.field.shape == "bag"):
            raise RulebookError(
                f"{row.place}: a bag gives up a card by name or `all`, any other zone `top` or `all`"
            )
        elif what == "top":
            taken, left = f"({source.text}[-1],)", f"{source.text}[:-1]"
        else:
            taken, left = f"({self.code(row, 'move', scope).text},)", f"without({source.text}, cards[0])"
        self.emit(f"cards = {taken}", row.place)
        self.write(row, source, left)
        self.write(row, target, f"{target.text} + cards", arriving=True)

    def draw(self, row: Row, scope: Scope) -> None:
        source, target = self.route(row, scope)
        wanted = f"max(whole({self.code(row, 'draw', scope).text}), 0)"
        asked = f"{source.text}, {wanted}, {source.path[0].text}, {target.path[0].text}, s"
        self.emit(f"cards, left = chance.draw({asked})", row.place)
        self.write(row, source, "left")
        self.write(row, target, f"{target.text} + cards", arriving=True)

    def create(self, row: Row, scope: Scope) -> None:
        if row.section != "setup":
            raise RulebookError(f"{row.place}: only the set-up may create cards")
        target = self.zone(row, "to", scope)
        assert target.field and target.field.kind
        others = self.code(row, "or_any", scope).text if "or_any" in row.data else "()"
        card = self.one_of("card", target.field.kind.cards, f"card of {target.field.kind.name}")
        cards = f"tuple([{card} for card in spend({self.code(row, 'create', scope).text})])"
        self.write(
            row, target, f"build({target.text} + chance.create({cards}, {others}, {target.path[0].text}))"
        )

    def one_of(self, value: str, allowed: Iterable[Any], what: str) -> str:
        return f"one_of({value}, {self.compiler.translator.literal({v: v for v in allowed}).text}, {what!r})"

    def storable(self, field: Field, value: Code) -> Code:
        """The value, checked so that a state always has the declared shape."""
        book, text = self.compiler.book, value.text
        if field.shape == "number":
            template = "whole({})"
        elif field.shape == "record":
            cards = [book.kinds[h].cards if h in book.kinds else None for h in field.data["fields"].values()]
            self.compiler.translator.charge(sum(len(one or ()) for one in cards) // 20)
            return Code(f"record({text}, {self.compiler.translator.literal(tuple(cards)).text})", value.uses)
        elif field.shape == "seat":
            template = self.one_of("{}", range(book.players), "player")
        else:
            template = self.one_of("{}", field.data["values"], f"value of {field.name}")
        return self.compiler.translator.join(template, value)

    def variable(self, name: Any, scope: Scope, place: str) -> Code:
        code = self.compiler.translate(name, scope, place)
        if not code.field or code.field.shape in ZONE_SHAPES:
            variables = [f.name for f in self.compiler.book.fields.values() if f.shape not in ZONE_SHAPES]
            if name in variables and name in scope:
                hider = "parameter" if name in self.params else "`let`, `each` or procedure's parameter"
                raise RulebookError(f"{place}: the {hider} {name} hides the variable {name}. Rename one.")
            raise RulebookError(f"{place}: {name} is no variable.{suggestion(name, variables)}")
        return code

    def set(self, row: Row, scope: Scope) -> None:
        """All values are worked out before any is stored."""
        table, writes = row.data["set"], []
        for name, source in table.items():
            place = table.where(name)
            target = self.variable(name, scope, place)
            assert target.field
            fields = list(target.field.data.get("fields", ()))
            if isinstance(source, dict):
                if sorted(map(str, source)) != sorted(fields) or not fields:
                    raise RulebookError(f"{place}: the fields of {name} are: {', '.join(fields) or 'none'}")
                parts = [self.compiler.translate(source[field], scope, place) for field in fields]
                value = self.compiler.translator.join(f"build(({'{}, ' * len(parts)}))", *parts)
            elif source in target.field.data.get("values", ()):
                value = self.compiler.translator.literal(source)
            else:
                value = self.compiler.translate(source, scope, place)
            value = self.storable(target.field, value)
            writes.append((Code("", path=(self.keep(target.path[0], row),)), self.keep(value, row)))
        for target, value in writes:
            self.write(row, target, value.text)

    def add(self, row: Row, scope: Scope) -> None:
        table = row.data["add"]
        for name, source in table.items():
            target = self.variable(name, scope, table.where(name))
            if not target.field or target.field.shape != "number":
                raise RulebookError(f"{table.where(name)}: {name} is no number, so use `set`")
            amount = self.compiler.translate(source, scope, table.where(name))
            self.write(row, target, f"whole({target.text} - -{amount.text})")

    def choose(self, row: Row, scope: Scope) -> None:
        target = self.variable(row.data["choose"], scope, row.place)
        assert target.field
        chosen = f"chance.choose({self.code(row, 'among', scope).text}, {target.path[0].text})"
        self.write(row, target, self.storable(target.field, Code(chosen, frozenset(["chance"]))).text)

    def winner(self, row: Row, scope: Scope) -> None:
        book, literal = self.compiler.book, self.compiler.translator.literal
        results = literal({seat: (seat,) for seat in [None, *range(book.players)]})
        result = Code("", path=(literal(len(book.slots) - 1),))
        self.write(row, result, f"one_of({self.code(row, 'winner', scope).text}, {results.text}, 'player')")
        self.emit("return tuple(s), fired")
