"""All that talks to an engine or reads a trace."""
