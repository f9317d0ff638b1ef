"""One engine in play: every request that is made of it, and the choice of its moves."""
