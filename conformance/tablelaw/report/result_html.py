"""Render self-contained HTML pages, including the page that shows a result."""

from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from tablelaw.judge.result import Failure, Result
from tablelaw.report import result_messages
from tablelaw.report.position_html import Picture, picture
from tablelaw.rulebook import Rulebook
from tablelaw.rules import wording
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.position_text import difference, move_text, slot_name
from tablelaw.rules.steps import Step
from tablelaw.text import counted, printable


def render(template_name: str, **values: Any) -> str:
    """Render a template from report/templates/. Values are escaped, so they are never treated as HTML.

    A page extends `base.html.jinja`, and fills its blocks `title`, `main` and optionally `style`.
    """
    return _environment().get_template(template_name).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tablelaw.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals |= {"counted": counted}
    return environment


class _Scene(NamedTuple):
    """One step to display, as labelled facts and labelled pictures of its positions."""

    facts: list[tuple[str, str]]
    pictures: list[tuple[str, Picture]]


def result_html(result: Result) -> str:
    return render(
        "result.html.jinja",
        result=result,
        book=result.book,
        outcomes=result_messages.outcomes(result),
        result_messages=result_messages,
        wording=wording,
        scene=_scene,
    )


def _scene(book: Rulebook, step: Step, failure: Failure | None = None) -> _Scene:
    before, after = step.before, step.after
    first = result_messages.short_case(failure) if failure else ()
    facts = [
        ("first", f"{move_text(book, one.move)} ({result_messages.answer(one)})") for one in first if one.move
    ]
    if step.move:
        facts.append(("move", move_text(book, step.move)))
        if failure and failure.should_accept not in (None, step.accepted):
            facts.append(("expected", result_messages.expected_answer(failure)))
        facts.append(("engine", result_messages.answer(step)))
    full = result_messages.deep_piles(book, step, failure)
    pictures = [] if before is None else [("Before", picture(book, before, full=full))]
    if after is None:
        return _Scene(facts, pictures)
    label = "The engine's deal" if before is None else "After, in the engine"
    if failure and failure.expected is not None and failure.differing:
        expected, slots = failure.expected, failure.differing
        for index in slots:
            ours, theirs = difference(book, index, expected[index], after[index])
            name = slot_name(book.slots[index])
            facts += [("expected", f"{name}  {ours}"), ("engine", f"{name}  {theirs}")]
        pictures.append(("By the rules", picture(book, expected, after, slots, full=full)))
        pictures.append((label, picture(book, after, expected, slots, full=full)))
    else:
        changed = () if before is None else unequal(book, before, after)
        pictures.append((label, picture(book, after, before, changed, full=full)))
    return _Scene(facts, pictures)
