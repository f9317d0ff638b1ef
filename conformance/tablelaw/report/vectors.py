"""Write test vectors as JSON, with one vector on each line."""

import json
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from tablelaw_reference import Reading, Seeded

from tablelaw.compiled.game import Game, compiled
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.refusal_reasons import reason
from tablelaw.rules.wording import headline
from tablelaw.tools.vectors.choosing import Vector


def vectors_text(book: Rulebook, fixed: Reading, vectors: Sequence[Vector]) -> str:
    shapes = {name: field.shape for name, field in book.fields.items() if field.kind}
    head = {"format": 1, "game": book.lineage[-1], "options": fixed, "shapes": shapes}
    games = [compiled(book, fixed).under(vector.reading) for vector in vectors]
    played = [_played(game, vector) for game, vector in zip(games, vectors, strict=True)]
    uses = Counter(clause for _, clauses in played for clause in clauses)
    found = {}
    for vector, (steps, clauses) in zip(vectors, played, strict=True):
        # Name the vector after the clause that the fewest vectors involve, as that is the most telling.
        clause = min(clauses, key=uses.__getitem__)
        verb = "accepts" if steps[-1]["accepted"] else "refuses"
        name, about = f"{verb}-{steps[-1]['move']['type']}", headline(book, clause, vector.reading)
        if vector.example:
            clause, stem, about = vector.example
            name = f"{stem.removeprefix(clause).strip('-') or 'example'}-{name}"
        body = {
            "needs": vector.needs,
            "convention": any(answer.convention for answer in vector.answers),
            "state": Codec(book).write_state(vector.trial.state),
            "steps": steps,
        }
        id = f"{clause}/{name}-{sha256(_line(body).encode()).hexdigest()[:6]}"
        found[id] = _line({"id": id, "clause": clause, "about": about, **body})
    lines = ",\n".join(found[id] for id in sorted(found))
    return f'{json.dumps(head, ensure_ascii=False)[:-1]},\n"vectors": [\n{lines}\n]}}\n'


def _line(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _played(game: Game, vector: Vector) -> tuple[list[dict[str, Any]], list[str]]:
    """Return a vector's steps as JSON, and the clauses involved in its last step."""
    book, state, steps, codec = game.book, vector.trial.state, [], Codec(game.book)
    for move, answer in zip(vector.trial.moves, vector.answers, strict=True):
        step: dict[str, Any] = {"move": codec.write_move(move), "accepted": answer.accepted}
        if answer.accepted:
            state, fired = game.apply(state, move, Seeded(0))
            clauses = [book.moves[move[0]].clause, *(book.effects[index].clause for index in fired)]
        else:
            row = game.objections(state, move)[0]
            step["reason"], clauses = reason(game, state, move, row), [row.clause]
        expect: dict[str, Any] = {}
        for index, value in answer.slots.items():
            slot, holder = book.slots[index], expect
            if slot.owner is not None:
                holder = expect.setdefault("players", [{} for _ in range(book.players)])[slot.owner]
            holder[slot.field.name] = codec.write_slot(
                slot, (*value, ()) if slot.field.shape == "row" else value
            )
        steps.append(step | {"expect": expect})
    return steps, list(dict.fromkeys(clauses))
