"""Format an explanation as lines for the terminal, or as JSON."""

from typing import Any

from tablelaw_reference import State, is_over

from tablelaw.compiled.game import game_for
from tablelaw.report.explain_outcomes import compared_lines, outcome_lines, refusal_reason
from tablelaw.report.rules_text import BASES, basis_json, binding, rulings
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.position_text import labelled, move_text, position_lines
from tablelaw.rules.wording import clause_text, meaning, set_flags, short_value, value_text
from tablelaw.text import indented, wrapped
from tablelaw.tools.explain.explanation import Explanation
from tablelaw.tools.explain.find_position import Scene, SceneOutcome

_KINDS = {"open": "an open question", "house": "a house rule", "read": "read from an engine's opening state"}


def explanation_lines(explanation: Explanation) -> list[str]:
    book, name = explanation.book, explanation.subject
    if option := book.options.get(name):
        lines = wrapped(f"{name}  {option.question}")
        body = labelled("kind", f"{_KINDS[option.kind]}, under {option.clause}")
        body += _source_lines(book, option.source)
        body += [line for v in option.values for line in labelled(short_value(v), meaning(option, v))]
        body += labelled("default", short_value(option.default) or value_text(option.default))
    else:
        clause = book.clauses[name]
        shown, usual = _clause_as_shown(explanation), clause_text(book, name, explanation.options)
        if shown == usual:
            lines, body = wrapped(f"{name}  {shown}"), []
        else:
            lines = wrapped(f"{name}  With {set_flags(explanation.scenes[0].options)}: {shown}")
            body = labelled("otherwise", usual)
        body += labelled(
            "basis", f"{clause.basis.name}. {BASES[clause.basis.name]} {binding(clause)}".strip()
        )
        body += _source_lines(book, clause.source)
        body += [line for text in rulings(clause) for line in labelled("settled", text)]
        if own := [option.name for option in book.options.values() if option.clause == name]:
            body += labelled("options", ", ".join(own))
    lines += ["", *indented(body)]
    for scene in explanation.scenes:
        lines += ["", *_scene_lines(explanation, scene)]
    return lines + [line for note in explanation.notes for line in ["", *wrapped(note)]]


def _source_lines(book: Rulebook, said: str | None) -> list[str]:
    title = labelled("citing", f"{book.source.title}, in {book.source.language}") if book.source else []
    return labelled("source", said or "-") + title


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    book, name = explanation.book, explanation.subject
    option = book.options.get(name)

    def result(codec: Codec, scene: Scene, outcome: SceneOutcome) -> dict[str, Any]:
        data = {"value": outcome.value} if option else {}
        if outcome.after is None:
            why = refusal_reason(explanation, scene, outcome)
            return data | {"accepted": False, "because": outcome.because, "reason": why}
        data |= {"accepted": True, "state": codec.write_state(outcome.after)}
        then = [{"move": codec.write_move(m), "state": codec.write_state(s)} for m, s in outcome.then]
        return data | ({"then": then} if then else {})

    def scene_json(scene: Scene) -> dict[str, Any]:
        codec = Codec(book.under(scene.options))
        data: dict[str, Any] = {
            "options": explanation.options | scene.options,
            "state": scene.state and codec.write_state(scene.state),
            "move": scene.move and codec.write_move(scene.move),
            "outcomes": [result(codec, scene, outcome) for outcome in scene.outcomes],
        }
        if scene.viewer is not None:
            data |= {"player": scene.viewer, "view": codec.write_state(_view(explanation, scene))}
        return data

    head: dict[str, Any]
    if option:
        head = {"option": name, "question": option.question, "source": option.source}
    else:
        text, clause = _clause_as_shown(explanation), book.clauses[name]
        head = {"clause": name, "text": text, "source": clause.source, **basis_json(clause)}
    scenes = list(map(scene_json, explanation.scenes))
    return {"format": 1, "game": book.id, **head, "positions": scenes, "notes": list(explanation.notes)}


def _clause_as_shown(explanation: Explanation) -> str:
    """Return the clause's text under the options of its example scenes, which all have the same options."""
    extra = explanation.scenes[0].options if explanation.scenes else {}
    return clause_text(explanation.book, explanation.subject, explanation.options | extra)


def _view(explanation: Explanation, scene: Scene) -> State:
    dealt = scene.outcomes[0].after
    assert dealt and scene.viewer is not None
    return game_for(explanation.book, explanation.options).view(dealt, scene.viewer)


def _scene_lines(explanation: Explanation, scene: Scene) -> list[str]:
    book, name = explanation.book.under(scene.options), explanation.subject
    under = f", with {set_flags(scene.options)}" if scene.options else ""
    first = scene.outcomes[0].after
    if scene.state and scene.move:
        shown = position_lines(book, scene.state, marked=[book.turn] if not is_over(scene.state) else ())
        head, body = "In this position", [*shown, "", *labelled("move", move_text(book, scene.move))]
    else:
        assert first
        head, body = "In this deal", position_lines(book, first, marked=[book.turn])
    if scene.viewer is not None:
        seen = position_lines(book, _view(explanation, scene))
        body += ["", f"player {scene.viewer} sees", *indented(seen)]
    elif name in book.options and name not in scene.options:
        body += compared_lines(explanation, scene)
    elif scene.state:
        body += outcome_lines(explanation, scene, scene.outcomes[0])
    return [f"{head}{under}:", "", *indented(body)]
