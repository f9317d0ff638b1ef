"""`tablelaw detect`."""

from typing import Any

import click

from tablelaw.cli.check import checking_flags, run
from tablelaw.cli.name_engine import ENGINES, WithEngine


@click.command("detect", cls=WithEngine, epilog=ENGINES)
@checking_flags
def command(**arguments: Any) -> None:
    """Test an engine as `check` does, and infer its house rules too.

    Prints the configuration under which it conforms, and the faults that no configuration explains.
    """
    run(detect=True, **arguments)
