"""Play with a running engine: choose its moves, send every request and record the replies."""
