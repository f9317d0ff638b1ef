"""What to try, made from the tables alone: games, positions and probes."""
