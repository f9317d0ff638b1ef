"""Test vectors: positions and moves with their answers, as data for any test runner."""
