"""A result as text for a person: the failures, the readings, what was not tested, and the verdict."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import IO

import click

from tablelaw.judge.result import Detail, Failure, Result, Setting
from tablelaw.report import result_messages
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.position_text import change_lines, difference_lines, labelled, move_text, position_lines
from tablelaw.rules.steps import Step
from tablelaw.rules.wording import headline, set_flags, short_value
from tablelaw.text import WIDTH, indented, joined, printable, wrapped

COLOURS = {
    "red": r"FAILS? \S*|  BROKEN(?=    )",
    "yellow": r"(?:DEPARTS|KNOWN|UNANSWERED|INCONCLUSIVE) \S*",
    "green": r"CONFORMS ",
    None: r"[A-Z][a-z].*",
}
"""Regexes for the line starts to print in bold, by colour. Engine output is indented, so it never matches."""
LOG_LINES = 10
LISTED = 3
"""The line limit for each list in a brief report, such as the known failures or the untested clauses."""

Block = list[str]


def print_result(result: Result, stream: IO[str] | None = None, verbose: bool = False) -> None:
    """Print the report, in colour if the stream is a terminal."""
    text = result_text(result, verbose)
    for colour, pattern in () if os.environ.get("NO_COLOR") else COLOURS.items():
        text = re.sub(f"(?m)^(?:{pattern})", click.style(r"\g<0>", colour, bold=True), text)
    click.echo(text, stream)


def result_text(result: Result, verbose: bool = False) -> str:
    blocks = _section("Findings", _overview(result)) if len(result_messages.unfolded(result)) > 1 else []
    if result.command == "detect":
        house = _settings(
            "House rules that the engine plays by", result.book, result_messages.house_rules(result)
        )
        blocks += (house or [["No house rule was found."]]) + (_configuration(result) if result.moves else [])
    blocks += _failures(result)
    for request in result.unanswered:
        blocks += [[f"UNANSWERED {request.clause}"], *_details(result, request)]
    subject = f"{result.engine} at {result.book.title}" if result.engine else result.book.title
    verdict = [f"{result.verdict.upper()}  {result_messages.tally(result)}"]
    verdict += _paragraphs([*result.reasons, f"{subject}: {result_messages.extent(result)}"])
    return joined([*blocks, *(_in_full(result) if verbose else [_in_brief(result)]), verdict])


def _in_brief(result: Result) -> Block:
    """Build the summary for a run without --verbose. It and the verdict fit in 15 lines, plus any notes."""

    def some(lead: str, texts: list[str]) -> Block:
        rest = [f"and {len(texts) - LISTED + 1} more: see --verbose"] if len(texts) > LISTED else []
        shown = texts[: LISTED - len(rest)] + rest
        return [line for text in shown for line in _at_most(LISTED // len(shown), text, f"{lead:<10}")]

    broken = [
        name
        for name, one in result.properties.items()
        if result_messages.property_status(result, one) == "broken"
    ]
    lines = wrapped(", ".join(broken), "BROKEN    ") if broken else []
    lines += some(
        "KNOWN",
        [f"{one.id}  {result_messages.summary_line(result, one)}" for one in result.failures if one.known],
    )
    lines += some(
        "DEPARTS", [f"{one.clause}  {result_messages.summary_line(result, one)}" for one in result.departures]
    )
    if len(untested := result_messages.untested(result)) > LISTED or any(
        len(text) > WIDTH - 10 for text in untested
    ):
        names = ", ".join(text.partition(": ")[0] for text in untested)
        lines += _at_most(LISTED, f"{names}. --verbose says why.", "Untested  ")
    else:
        lines += some("Untested", untested)
    unusual = {
        name: one.value
        for name, one in result.options.items()
        if one.source == "inferred"
        and one.value != (option := result.book.options[name]).default
        and not option.read
    }
    if unusual and result.command != "detect":
        lines += _at_most(LISTED, f"It plays by these. To pin them, add {set_flags(unusual)}", "Readings  ")
    notes = (note for note in result.notes if not isinstance(note, Detail))
    return lines + [line for note in notes for line in wrapped(note, "Note      ")]


def _at_most(count: int, text: str, lead: str) -> Block:
    """Wrap the text, and cut it off between two words if it needs more than `count` lines."""
    lines, more = wrapped(text, lead), " … see --verbose"
    if len(lines) <= count:
        return lines
    return [*lines[: count - 1], f"{lines[count - 1]} "[: WIDTH - len(more)].rpartition(" ")[0] + more]


def _in_full(result: Result) -> list[Block]:
    known = [failure for failure in result.failures if failure.known]
    blocks = [
        [line for f in known for line in wrapped(f.message.strip().split("\n")[0], f"KNOWN {f.id}  ", 2)]
    ]
    for departure in result.departures:
        blocks += [_heading(result, departure), *_details(result, departure)]
    passed = [outcome for outcome in result_messages.outcomes(result) if outcome.status == "passed"]
    width, reading = max((len(one.clause) for one in passed), default=0), result_messages.played(result)
    checklist = [
        line
        for one in passed
        for line in wrapped(headline(result.book, one.clause, reading), f"  ✓ {one.clause:<{width}}  ")
    ]
    return [
        *blocks,
        *_settings("Readings that the engine plays by", result.book, result_messages.readings(result)),
        *_section("Properties", property_lines(result)),
        *_section("Clauses that passed", checklist),
        *_section("Untested", _paragraphs(result_messages.untested(result))),
        *_section("Notes", _paragraphs(result.notes)),
    ]


def failure_text(result: Result, failure: Failure) -> str:
    return joined([_heading(result, failure), *_details(result, failure)])


def property_text(result: Result, name: str, failure: Failure) -> str:
    return joined([[f"BROKEN {printable(name)}"], *_details(result, failure)])


def property_lines(result: Result, whole: bool = True) -> Block:
    """List each property's status and how many steps could have broken it. `whole` adds its description."""
    width, lines = min(max(map(len, result.properties), default=0), 30), []
    digits = max((len(f"{one.steps:,}") for one in result.properties.values()), default=0)
    for name, one in result.properties.items():
        status = result_messages.property_status(result, one).replace("broken", "BROKEN")
        steps = f"{one.steps:>{digits},} {'step ' if one.steps == 1 else 'steps'}"
        lead = f"  {status:<8}  {name:<{width}}  {steps}  "
        lines += wrapped(one.says, lead) if whole else [lead.rstrip()]
    return lines


def _overview(result: Result) -> Block:
    heads = result_messages.unfolded(result)
    width = max(len(one.clause) for one in heads)
    return [
        line
        for one in heads
        for line in wrapped(result_messages.summary_line(result, one), f"  {one.clause:<{width}}  ")
    ]


def _failures(result: Result) -> list[Block]:
    blocks, heads = list[Block](), result_messages.unfolded(result)
    for outcome in result_messages.outcomes(result):
        new = [failure for failure in outcome.failures if any(failure is one for one in heads)]
        blocks += [_heading(result, new[0])] if new else []
        for number, failure in enumerate(new, 1):
            blocks += _details(result, failure, f"{number} of {len(new)}: " if len(new) > 1 else "")
    return blocks


def _heading(result: Result, failure: Failure) -> Block:
    word = "DEPARTS" if failure.departs(result.strict) else "KNOWN" if failure.known else "FAIL"
    return wrapped(result_messages.rule_broken(result, failure), f"{word} {failure.clause}  ", 2)


def _details(result: Result, failure: Failure, number: str = "") -> list[Block]:
    failure = result_messages.as_seen(result, failure)
    book, step = result.book_of(failure), failure.step
    message = _paragraphs(
        [number + result_messages.message(result, failure), *result_messages.occasion(failure)]
    )
    message += _paragraphs(
        f"A possible consequence, {one.id}: {result_messages.summary_line(result, one)}"
        for one in result_messages.symptoms(result, failure)
    )
    blocks: list[Block] = []
    if failure.earlier:
        blocks += [["Earlier, under another reading:"], *_earlier(book, failure.earlier)]
        blocks += [["But then:"]] if step else []
    blocks.append(result_messages.leading_up(result, failure))
    if step:
        first = result_messages.short_case(failure)
        moves = [line for one in first for line in _move(book, one, f" ({result_messages.answer(one)})")]
        start = step._replace(before=first[0].before) if first else step
        blocks += [_position(book, start, failure), moves + _comparison(book, step, failure)]
    log = [printable(line) for line in failure.log[-LOG_LINES:]]
    blocks.append(["The engine's last output:", *(f"| {line}".rstrip() for line in log)] if log else [])
    blocks.append(_hints(result, failure))
    return [message, *map(indented, blocks)]


def _position(book: Rulebook, step: Step, failure: Failure | None = None) -> Block:
    """Draw the position before the step's move, or the deal if the step has no earlier state."""
    state = step.before if step.before is not None else step.after
    marked = {book.turn, *result_messages.deep_piles(book, step, failure)}
    return [] if state is None else position_lines(book, state, marked=marked)


def _comparison(book: Rulebook, step: Step, failure: Failure) -> Block:
    """Show the move, the result that the tables expect, and the result that the engine gave."""
    lines = _move(book, step)
    wrongly_answered = step.move and failure.should_accept not in (None, step.accepted)
    if wrongly_answered:
        lines += labelled("expected", result_messages.expected_answer(failure))
    if step.move:
        lines += labelled("engine", result_messages.answer(step))
    if step.after is not None and failure.expected is not None and failure.differing:
        return lines + difference_lines(book, failure.expected, step.after, failure.differing)
    return lines + _changes(book, step)


def _earlier(book: Rulebook, step: Step) -> list[Block]:
    answer = labelled("engine", result_messages.answer(step)) if step.move else []
    return [_position(book, step), _move(book, step) + answer + _changes(book, step)]


def _move(book: Rulebook, step: Step, remark: str = "") -> Block:
    if step.move:
        return labelled("move", move_text(book, step.move) + remark)
    return labelled("move", "none: this is the deal") if step.before is None and step.after else []


def _changes(book: Rulebook, step: Step) -> Block:
    if step.before is None or step.after is None or not (changed := unequal(book, step.before, step.after)):
        return []
    lines = change_lines(book, step.after, changed, result_messages.deep_piles(book, step))
    return ["after it", *indented(lines)]


def _hints(result: Result, failure: Failure) -> Block:
    lines = list(map(printable, result_messages.recorded(failure)))
    lines += [line for text in result_messages.standing(result, failure) for line in wrapped(text, "", 0)]
    if failure.house:
        lines.append(f"If this is on purpose, it is a house rule: add {set_flags(failure.house)}")
    if failure.flaky:
        lines.append("It did not happen again when its case was replayed.")
    if command := result_messages.replay_command(result, failure):
        lines.append(f"Run it again: {command}")
    return lines


def _settings(title: str, book: Rulebook, settings: Mapping[str, Setting]) -> list[Block]:
    pairs = {name: f"{name}={short_value(setting.value)}" for name, setting in settings.items()}
    width = max(map(len, pairs.values()), default=0)
    lines = []
    for name, setting in settings.items():
        lead = f"  {pairs[name]:<{width}}  {setting.source:<8}  "
        lines += wrapped(result_messages.setting_sentence(book, name, setting), lead)
    return _section(title, lines)


def _configuration(result: Result) -> list[Block]:
    profile, options = result_messages.nearest_profile(result)
    table: dict[str, object] = {"game": result.book.reference}
    if profile:
        table["profile"] = profile
    if engine := result_messages.configured_engine(result):
        table["engine"] = engine
    first, *words = result_messages.check_command(result)
    lines = [f"  {first}"]
    for word in words:
        if len(lines[-1]) + len(word) + 3 > WIDTH:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += f" {word}"
    return [
        ["Check it under this configuration", *lines],
        ["Or put this in pyproject.toml", *_toml("tool.tablelaw", table)],
        _toml("tool.tablelaw.set", options) if options else [],
    ]


def _toml(table: str, values: Mapping[str, object]) -> Block:
    # JSON strings, numbers, booleans and lists are also valid TOML.
    pairs = (f"  {name} = {json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
    return [f"  [{table}]", *map(printable, pairs)]


def _section(title: str, lines: Block) -> list[Block]:
    return [[title, *lines]] if lines else []


def _paragraphs(texts: Iterable[str]) -> Block:
    return [line for text in texts for part in text.split("\n") for line in wrapped(part, "  ", 4)]
