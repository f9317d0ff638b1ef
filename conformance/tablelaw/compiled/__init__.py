"""The tables translated to Python, for speed. Tests hold it equal to the reference interpreter."""
