"""A conformance suite for game engines."""
