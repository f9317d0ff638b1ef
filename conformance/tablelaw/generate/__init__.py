"""Generate games, positions and probes to try on an engine, from the tables alone."""
