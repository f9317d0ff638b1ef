"""What is tried on an engine: games, probes and positions."""
