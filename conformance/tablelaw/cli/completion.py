"""Shell completion for games, profiles, options and clauses."""

from collections.abc import Callable, Iterable, Iterator

import click
from click.shell_completion import BashComplete, CompletionItem, add_completion_class
from tablelaw_reference import InputError

from tablelaw.cli.configuration import find_configuration
from tablelaw.option_values import spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import builtin_games, load_rulebook


def games(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _starting(builtin_games(), typed) or [CompletionItem(typed, type="dir")]


def game_and_engine(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    if ctx.params.get("words") or ctx.params.get("argv") is not None:
        return [CompletionItem(typed, type="file")]
    return games(ctx, param, typed)


def profiles(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _offered(ctx, typed, lambda book: book.profiles)


def options(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _offered(ctx, typed, lambda book: book.options)


def settings(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _offered(ctx, typed, _settings)


def subjects(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _offered(ctx, typed, lambda book: [*book.clauses, *book.options])


def _settings(book: Rulebook) -> Iterator[str]:
    for name, option in book.options.items():
        # A shell adds a space when there is only one completion, which is unwanted after `NAME=`. So for an
        # option with no list of values, offer two: `NAME=` and `NAME=<its default>`.
        values = map(spell, option.values) if option.values else ("", spell(option.default))
        yield from (f"{name}={value}" for value in values)


def _offered(
    ctx: click.Context, typed: str, words_of: Callable[[Rulebook], Iterable[str]]
) -> list[CompletionItem]:
    try:
        return _starting((word for book in _rulebooks(ctx) for word in words_of(book)), typed)
    except InputError:
        # An error message would garble the line being typed. The command reports the error when it runs.
        return []


def _rulebooks(ctx: click.Context) -> list[Rulebook]:
    """The rulebook named on the command line, or else the configured one, or else all built-in rulebooks."""
    named = [ctx.params.get("game")]
    if ctx.command.name not in ("replay", "verify"):
        # While a flag still lacks its value, click leaves the positional arguments unparsed in `ctx.args`.
        named += ctx.args
    if game := next(filter(None, named), None):
        return [load_rulebook(game)]
    configured = find_configuration().rulebook()
    return [configured] if configured else [load_rulebook(game) for game in builtin_games()]


def _starting(words: Iterable[str], typed: str) -> list[CompletionItem]:
    fitting = (word for word in words if word.startswith(typed) and word.isprintable())
    return [CompletionItem(word) for word in dict.fromkeys(fitting)]


@add_completion_class
class _Bash(BashComplete):
    """Completion for Bash, which splits OPTION=VALUE into three words and replaces only what follows `=`."""

    source_template = BashComplete.source_template.replace("complete -o", "complete -o default -o")

    def get_completion_args(self) -> tuple[list[str], str]:
        before, typed = super().get_completion_args()
        words: list[str] = []
        for word in (*before, typed):
            if words and (word == "=" or (word and words[-1].endswith("="))):
                words[-1] += word
            else:
                words.append(word)
        return words[:-1], words[-1]

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        items = super().get_completions(args, incomplete)
        if "=" not in (incomplete.partition("=")[2] if incomplete.startswith("--") else incomplete):
            return items
        return [CompletionItem(item.value.rpartition("=")[2], item.type) for item in items]
