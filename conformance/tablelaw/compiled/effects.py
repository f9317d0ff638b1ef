"""Turn effect rows into a Python function that carries them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tablelaw_reference.errors import RulebookError, suggestion
from tablelaw_reference.model import (
    ZONE_SHAPES,
    Add,
    Call,
    Choose,
    Create,
    Draw,
    Effect,
    End,
    Expression,
    Field,
    Let,
    MoveCards,
    MoveType,
    Set,
)
from tablelaw_reference.sizes import OverLimit

from tablelaw.compiled.compiler import Compiler
from tablelaw.compiled.folding import Code, Scope


def compile_effects(
    compiler: Compiler, rows: Sequence[Effect], move: MoveType | None, traced: bool = False
) -> Any:
    """Compile `f(state, move, chance)`, which returns the next state and the indexes of the fired rows.

    With `traced`, `f` takes two more arguments:
    - `override`: `i` skips the row with index i. `~i` runs that row even if its `when` is false, or, for an
      optional row, runs it if its `when` is true.
    - `wrote`: a list that gets `(row, slot, arriving)` for each write. `arriving` means that cards moved in.
    """
    writer = _Writer(compiler, move, traced)

    def body() -> None:
        scope = compiler.unpack(move) if move else {}
        compiler.emit("s = list(s); fired = []")
        writer.rows(rows, scope)
        compiler.emit("return tuple(s), fired")

    params = "s, move, chance" + (", override, wrote" if traced else "")
    return compiler.function(params, body, (move or compiler.book).place)


class _Writer:
    def __init__(self, compiler: Compiler, move: MoveType | None, traced: bool) -> None:
        self.compiler, self.traced = compiler, traced
        self.params = move.params if move else {}
        self.emit, self.block, self.code = compiler.emit, compiler.block, compiler.translate
        self.loops = 0

    def keep(self, code: Code, row: Effect) -> Code:
        """Store a value in a local variable now, so that later effects do not change it."""
        if code.constant:
            return code
        kept = replace(self.compiler.translator.fresh(), single=code.single, among=code.among)
        self.emit(f"{kept.text} = {code.text}", row.place)
        return kept

    def name(self, values: Mapping[str, Expression], row: Effect, scope: Scope) -> Scope:
        """Emit code that evaluates `values`. Return the scope with their names added."""
        codes = {name: self.code(value, scope) for name, value in values.items()}
        for name, code in codes.items():
            checked = code if code.constant else replace(code, text=f"named({code.text})")
            scope = {**scope, name: self.keep(checked, row)}
        return scope

    def rows(self, rows: Sequence[Effect], scope: Scope) -> None:
        for row in rows:
            if isinstance(row.verb, Let):
                for name, value in row.verb.values.items():
                    scope = self.name({name: value}, row, scope)
            elif row.each:
                name, items = row.each
                item = self.compiler.translator.fresh()
                self.loops += 1
                with self.block(self.compiler.loop(item, self.code(items, scope).text), row.place):
                    self.guarded(row, {**scope, name: item})
                self.loops -= 1
            else:
                self.guarded(row, scope)

    def guarded(self, row: Effect, scope: Scope) -> None:
        due = self.code(row.when, scope, test=True) if row.when else self.compiler.translator.literal(True)
        if row.optional:
            due = (
                Code(f"override == {~row.index} and {due.text}")
                if self.traced
                else self.compiler.translator.literal(False)
            )
        elif self.traced:
            due = Code(f"override != {row.index} and (override == {~row.index} or {due.text})")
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

    def fire(self, row: Effect, scope: Scope) -> None:
        self.compiler.live.add(row.index)
        self.emit(f"fired.append({row.index})")
        match verb := row.verb:
            case MoveCards():
                self.move(row, verb, scope)
            case Draw():
                self.draw(row, verb, scope)
            case Create():
                self.create(row, verb, scope)
            case Set():
                self.set(row, verb, scope)
            case Add():
                self.add(row, verb, scope)
            case Choose():
                self.choose(row, verb, scope)
            case End():
                self.end(row, verb, scope)
            case Call(arguments):
                scope = self.name(arguments, row, scope)
        self.rows(row.then, scope)

    def zone(self, row: Effect, key: str, named: Expression, scope: Scope) -> Code:
        """The code for the pile, bag or square that a row names. Its indexes are evaluated only once."""
        code = self.code(named, scope)
        depth = {"pile": 1, "bag": 1, "row": 2, "grid": 3}.get(code.field.shape if code.field else "")
        if depth != len(code.path):
            raise RulebookError(f"{named.place}: `{key}` must name a pile, a bag or a square")
        path = tuple(part if part.text.isidentifier() else self.keep(part, row) for part in code.path)
        slot, *inner = (part.text for part in path)
        read = ["s[{}]", "s[{}][{}]", "as_pile(square(s[{}], {}, {}))"][len(inner)].format(slot, *inner)
        return Code(read, field=code.field, path=path)

    def route(self, row: Effect, verb: MoveCards | Draw, scope: Scope) -> tuple[Code, Code]:
        source, target = self.zone(row, "from", verb.source, scope), self.zone(row, "to", verb.target, scope)
        assert source.field and target.field
        if source.field.kind is not target.field.kind:
            raise RulebookError(
                f"{row.place}: {source.field.name} and {target.field.name} hold different kinds"
            )
        if self.loops:
            rows = [f"s[{zone.path[0].text}]" for zone in (source, target) if len(zone.path) == 2]
            self.emit("; ".join(f"spend({text})" for text in [source.text, target.text, *rows]), row.place)
        return source, target

    def write(self, row: Effect, target: Code, value: str, arriving: bool = False) -> None:
        slot, *inner = (part.text for part in target.path)
        if inner:
            value = (
                f"{'with_pile' if len(inner) == 1 else 'with_square'}(s[{slot}], {', '.join(inner)}, {value})"
            )
        self.emit(f"s[{slot}] = {value}", row.place)
        if self.traced:
            self.emit(f"wrote.append(({row.index}, {slot}, {arriving}))")

    def move(self, row: Effect, verb: MoveCards, scope: Scope) -> None:
        source, target = self.route(row, verb, scope)
        what = verb.cards.source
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
            taken, left = f"({self.code(verb.cards, scope).text},)", f"without({source.text}, cards[0])"
        self.emit(f"cards = {taken}", row.place)
        self.write(row, source, left)
        self.write(row, target, f"{target.text} + cards", arriving=True)

    def draw(self, row: Effect, verb: Draw, scope: Scope) -> None:
        source, target = self.route(row, verb, scope)
        wanted = f"max(whole({self.code(verb.count, scope).text}), 0)"
        asked = f"{source.text}, {wanted}, {source.path[0].text}, {target.path[0].text}, s"
        self.emit(f"cards, left = chance.draw({asked})", row.place)
        self.write(row, source, "left")
        self.write(row, target, f"{target.text} + cards", arriving=True)

    def create(self, row: Effect, verb: Create, scope: Scope) -> None:
        if row.section != "setup":
            raise RulebookError(f"{row.place}: only the set-up may create cards")
        target = self.zone(row, "to", verb.target, scope)
        assert target.field and target.field.kind
        others = self.code(verb.or_any, scope).text
        card = self.one_of("card", target.field.kind.cards, f"card of {target.field.kind.name}")
        cards = f"tuple([{card} for card in spend({self.code(verb.cards, scope).text})])"
        self.write(
            row, target, f"build({target.text} + chance.create({cards}, {others}, {target.path[0].text}))"
        )

    def one_of(self, value: str, allowed: Iterable[Any], what: str) -> str:
        return f"one_of({value}, {self.compiler.translator.literal({v: v for v in allowed}).text}, {what!r})"

    def storable(self, field: Field, value: Code) -> Code:
        """Wrap a value in a run-time type check, so that the state keeps its declared shape."""
        book, text = self.compiler.book, value.text
        if field.shape == "number":
            template = "whole({})"
        elif field.shape == "record":
            cards = [kind.cards if kind else None for kind in field.parts.values()]
            self.compiler.translator.charge(sum(len(one or ()) for one in cards) // 20)
            return Code(f"record({text}, {self.compiler.translator.literal(tuple(cards)).text})", value.uses)
        elif field.shape == "seat":
            template = self.one_of("{}", range(book.players), "player")
        else:
            template = self.one_of("{}", field.values, f"value of {field.name}")
        return self.compiler.translator.join(template, value)

    def variable(self, expression: Expression, scope: Scope) -> Code:
        code, name, place = self.code(expression, scope), expression.source, expression.place
        if not code.field or code.field.shape in ZONE_SHAPES:
            variables = [f.name for f in self.compiler.book.fields.values() if f.shape not in ZONE_SHAPES]
            if name in variables and name in scope:
                hider = "parameter" if name in self.params else "`let`, `each` or procedure's parameter"
                raise RulebookError(f"{place}: the {hider} {name} hides the variable {name}. Rename one.")
            raise RulebookError(f"{place}: {name} is no variable.{suggestion(name, variables)}")
        return code

    def set(self, row: Effect, verb: Set, scope: Scope) -> None:
        """Emit a `set` row. All its values are evaluated before any is stored."""
        writes = []
        for variable, given in verb.values.items():
            target = self.variable(variable, scope)
            assert target.field
            try:
                value = self.storable(target.field, self.new(variable, target.field, given, scope))
            except OverLimit as error:
                raise RulebookError(f"{variable.place}: {error}") from None
            writes.append((Code("", path=(self.keep(target.path[0], row),)), self.keep(value, row)))
        for target, value in writes:
            self.write(row, target, value.text)

    def new(
        self, variable: Expression, field: Field, given: Expression | dict[str, Expression], scope: Scope
    ) -> Code:
        translator = self.compiler.translator
        if not isinstance(given, dict):
            return (
                translator.literal(given.source) if given.source in field.values else self.code(given, scope)
            )
        if sorted(map(str, given)) != sorted(field.parts) or not field.parts:
            listed = ", ".join(field.parts) or "none"
            raise RulebookError(f"{variable.place}: the fields of {variable.source} are: {listed}")
        parts = [self.code(given[part], scope) for part in field.parts]
        return translator.join(f"build(({'{}, ' * len(parts)}))", *parts)

    def add(self, row: Effect, verb: Add, scope: Scope) -> None:
        for variable, amount in verb.amounts.items():
            target = self.variable(variable, scope)
            if not target.field or target.field.shape != "number":
                raise RulebookError(f"{variable.place}: {variable.source} is no number, so use `set`")
            self.write(row, target, f"whole({target.text} - -{self.code(amount, scope).text})")

    def choose(self, row: Effect, verb: Choose, scope: Scope) -> None:
        target = self.variable(verb.variable, scope)
        assert target.field
        chosen = f"chance.choose({self.code(verb.among, scope).text}, {target.path[0].text})"
        self.write(row, target, self.storable(target.field, Code(chosen, frozenset(["chance"]))).text)

    def end(self, row: Effect, verb: End, scope: Scope) -> None:
        book, literal = self.compiler.book, self.compiler.translator.literal
        results = literal({seat: (seat,) for seat in [None, *range(book.players)]})
        result = Code("", path=(literal(book.fields["result"].base),))
        self.write(row, result, f"one_of({self.code(verb.winner, scope).text}, {results.text}, 'player')")
        self.emit("return tuple(s), fired")
