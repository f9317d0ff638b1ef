"""The `tablelaw` command: finds the subcommand, and turns errors and signals into exit statuses."""

import errno
import gc
import io
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import Any, NoReturn

import click

from tablelaw import stopping
from tablelaw.streams import abandon, tell

# The summaries are listed here so that `tablelaw --help` does not have to import any command.
COMMANDS = {
    "check": "Test an engine against a game's rules.",
    "detect": "Find the house rules that an engine plays by.",
    "replay": "Run saved cases again.",
    "verify": "Judge recorded games, with no engine.",
    "diff": "Show the first point at which two engines differ.",
    "compare": "Show several results side by side.",
    "vectors": "Write test vectors for your own test runner.",
    "rules": "Print the rulebook under the chosen options.",
    "ask": "Say whether a move may be made in a position, and why.",
    "explain": "Look up words, or show a rule in a small position.",
    "simulate": "Play many games and give their outcomes.",
    "lint": "Find mistakes in a rulebook.",
    "play": "Play a game in the terminal.",
    "serve": "Run the reference as an engine on the protocol.",
    "init": "Write an adapter to fill in.",
}
_REPORTING = {"check", "detect", "replay", "verify"}
"""The commands that write their reports even after a signal."""
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from tablelaw_reference.errors import suggestion

        raise click.UsageError(f"No such command {cmd_name!r}.{suggestion(cmd_name, COMMANDS)}", ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:
            # Left to itself, Click would exit with status 1, which tablelaw uses for an engine that fails.
            abandon(sys.stdout)
            sys.exit(141)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if "_TABLELAW_COMPLETE" in os.environ:
            import_module(f"{__name__}.completion")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        # Without this, Hypothesis would leave a cache in the working folder.
        os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", os.devnull)
        # Catch signals before the slow imports, or an interrupted run would leave the old report in place.
        words = (args[0] if args else kwargs.get("args")) or sys.argv[1:]
        with stopping.guard(), stopping.deferred() if set(words[:1]) & _REPORTING else nullcontext():
            try:
                return super().main(*args, **kwargs)
            except OSError as error:
                # `invoke` handles a command's write errors, but `--help` and `--version` print before it.
                _refuse_output(error)

    def invoke(self, ctx: click.Context) -> Any:
        from tablelaw_reference.errors import InputError

        try:
            try:
                return super().invoke(ctx)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
        except InputError as error:
            _refuse(str(error))
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            abandon(sys.stdout)
            sys.exit(141)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            # A library may have wrapped an interruption in an error of its own.
            if stopping.signalled():
                sys.exit(130)
            # Exit with status 2. An uncaught exception would give 1, which means that the engine fails.
            if isinstance(error, OSError) and error.errno in _UNWRITABLE and not error.filename:
                _refuse_output(error)
            _refuse(_own_error(error))


def _refuse_output(error: OSError) -> NoReturn:
    abandon(sys.stdout)
    _refuse(f"cannot write the output: {error.strerror}.")


def _own_error(error: Exception) -> str:
    import traceback

    if sys.flags.dev_mode:
        traceback.print_exception(error)
    cause = "it ran out of memory" if isinstance(error, MemoryError) else f"{error!r:.300}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"tablelaw could not go on: {cause} ({os.path.basename(frame.filename)}:{frame.lineno}).\n"
        "This says nothing about the engine. If the rulebook is your own, try `tablelaw lint` on it.\n"
        "PYTHONDEVMODE=1 shows the traceback."
    )


def _refuse(message: str) -> NoReturn:
    from tablelaw.text import printable

    tell("error: " + "\n".join(map(printable, message.split("\n"))))
    sys.exit(2)


@click.group(
    "tablelaw",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 conforms or done, 1 fails, 2 could not run, 3 inconclusive.",
)
@click.version_option(package_name="tablelaw", prog_name="tablelaw")
def main() -> None:
    """Check a game engine against rules that are written as tables."""
    # A run keeps millions of small tuples and makes few cycles, so frequent garbage collection wastes time.
    gc.set_threshold(50_000)
