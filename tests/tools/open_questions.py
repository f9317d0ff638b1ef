"""Word the lists of docs/rulebooks/open-questions.md. Run as a module, it writes them there."""

from pathlib import Path

from tablelaw.files import write_text
from tablelaw.option_values import spell
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.wording import clause_text

PATH = Path(__file__).parents[2] / "docs" / "rulebooks" / "open-questions.md"
MARK = "<!-- The rest is written from the tables by: python -m tests.tools.open_questions -->\n"


def lists():
    lines = []
    for book in map(load_rulebook, builtin_games()):
        lines += ["", f"### {book.title}", ""]
        lines += table(("option", "values", "the question", "the source"), open_options(book))
        lines += ["", *table(("clause", "the convention"), conventions(book))]
    return "\n".join(lines) + "\n"


def table(head, rows):
    return [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]


def open_options(book):
    for name, option in book.options.items():
        if option.kind != "house":
            yield f"`{name}`", values(option), option.question, option.source or ""


def values(option):
    if option.kind == "read":
        return "read from the engine's deal"
    listed = sorted(option.open_values, key=lambda value: value != option.default)
    house = [f"(house rule: `{spell(value)}`)" for value in option.house]
    return " ".join([", ".join(f"`{spell(value)}`" for value in listed), *house])


def conventions(book):
    for name, clause in book.clauses.items():
        for text, basis in {clause_text(book, name): clause.basis, **clause.settled}.items():
            if basis.convention:
                bound = f" It binds an engine for which `{basis.option}` is set." if basis.option else ""
                yield f"`{name}`", text.strip() + bound
    for name, option in book.options.items():
        if option.or_any:
            yield f"`{option.clause}`", f"`{name}` has only the values above, though the source allows more."


if __name__ == "__main__":
    prose, _ = PATH.read_text("utf-8").split(MARK)
    write_text(PATH, prose + MARK + lists())
