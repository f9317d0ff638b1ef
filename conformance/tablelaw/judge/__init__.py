"""One step against the tables."""
