"""`tablelaw detect`."""

from typing import Any

import click

from tablelaw.cli import judging
from tablelaw.cli.check import checking_flags, run


@click.command("detect", cls=judging.WithEngine, epilog=judging.ENGINES)
@checking_flags
def command(**arguments: Any) -> None:
    """Test an engine as `check` does, and infer its house rules too.

    Prints the configuration under which it conforms, and the faults that no configuration explains.
    """
    run(detect=True, **arguments)
