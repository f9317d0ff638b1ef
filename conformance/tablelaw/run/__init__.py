"""The runs behind the commands: a check, a replay, a comparison, the reading of a trace."""
