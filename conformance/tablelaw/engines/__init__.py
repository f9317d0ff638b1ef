"""One interface to an engine, be it a process or a Python class."""

from tablelaw.engines.launch import Engine, Launch
from tablelaw.engines.protocol import EngineFault, Hello

__all__ = ["Engine", "EngineFault", "Hello", "Launch"]
