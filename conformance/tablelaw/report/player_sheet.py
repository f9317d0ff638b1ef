"""Format the rules for players, under one reading: as text, as Markdown and as a printable HTML page."""

from typing import NamedTuple

from tablelaw_reference import Interpreter, Reading, Seeded
from tablelaw_reference.model import End

from tablelaw.report.markdown import escaped
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census
from tablelaw.rules.variants import DROPPED
from tablelaw.rules.wording import plain_text, warnings
from tablelaw.text import joined, printable, wrapped


class Sheet(NamedTuple):
    title: str
    about: str
    needs: str
    """A line that gives the number of players, and the number of cards of each kind."""
    warnings: list[str]
    sections: dict[str, list[str]]


def sheet(book: Rulebook, chosen: Reading) -> Sheet:
    sections = {}
    for heading, clauses in _headings(book).items():
        texts = [plain_text(book, clause, chosen) for clause in clauses]
        if rules := [text for text in texts if text not in ("", DROPPED)]:
            sections[heading] = rules
    return Sheet(book.title, book.about, _needs(book, chosen), warnings(book, chosen), sections)


def _headings(book: Rulebook) -> dict[str, list[str]]:
    """Group the clauses under the headings in the rulebook's `sheet`."""
    headings = {heading: list(clauses) for heading, clauses in book.sheet.items()}
    listed = {clause for clauses in book.sheet.values() for clause in clauses}
    for usual, clauses in _parts(book).items():
        # `sheet` may omit some of the clauses that `_parts` groups together. They go under the heading
        # where `sheet` lists the most of that group, or else under the group's default heading.
        homes = [heading for heading, own in book.sheet.items() for clause in own if clause in clauses]
        heading = max(homes, key=homes.count, default=usual)
        headings.setdefault(heading, []).extend(clause for clause in clauses if clause not in listed)
    return headings


def _parts(book: Rulebook) -> dict[str, list[str]]:
    """Put each clause under exactly one default heading, according to how the tables use it."""
    ending = {row.clause for row in book.effects.values() if isinstance(row.verb, End)}
    ending |= {row.clause for row in book.conditions.values() if row.that.source == "not over"}
    moving = {move.clause for move in book.moves.values()}
    playing = moving | {row.clause for row in book.rows if row.section in ("require", "always", "effect")}
    preparing = book.deck_clauses | {row.clause for row in book.setup}
    preparing |= {book.properties[key] for key in ("fair", "hidden") if key in book.properties}
    parts: dict[str, list[str]] = {"The aim": [], "Setting up": [], "A turn": [], "The end": []}
    for clause in book.clauses:
        if clause == book.properties["result"] and clause not in moving:
            parts["The aim"].append(clause)
        elif clause in ending - moving:
            parts["The end"].append(clause)
        elif clause in preparing - playing:
            parts["Setting up"].append(clause)
        else:
            parts["A turn"].append(clause)
    return parts


def _needs(book: Rulebook, chosen: Reading) -> str:
    game = Interpreter(book, book.defaults | dict(chosen))
    state, _ = game.deal(Seeded(0))
    counts = {name: census(game.book, kind, state).total() for name, kind in book.kinds.items()}
    named = {"players": game.book.players} | {name: count for name, count in counts.items() if count}
    return " ".join(f"{name.replace('_', ' ').capitalize()}: {count}." for name, count in named.items())


def sheet_text(book: Rulebook, chosen: Reading) -> str:
    page = sheet(book, chosen)
    blocks = [[printable(page.title), *wrapped(page.about)], wrapped(page.needs)]
    blocks += [wrapped(text, "Beware: ", 0) for text in page.warnings]
    for heading, rules in page.sections.items():
        blocks.append([printable(heading), *(line for rule in rules for line in wrapped(rule, "  - "))])
    return joined(blocks) + "\n"


def sheet_markdown(book: Rulebook, chosen: Reading) -> str:
    page = sheet(book, chosen)
    blocks = [[f"# {escaped(page.title)}"], [escaped(page.about)], [escaped(page.needs)]]
    blocks += [[f"> **Beware:** {escaped(text)}"] for text in page.warnings]
    for heading, rules in page.sections.items():
        blocks += [[f"## {escaped(heading)}"], [f"- {escaped(rule)}" for rule in rules]]
    return joined(blocks) + "\n"


def sheet_html(book: Rulebook, chosen: Reading) -> str:
    from tablelaw.report.result_html import render

    return render("sheet.html.jinja", sheet=sheet(book, chosen))
