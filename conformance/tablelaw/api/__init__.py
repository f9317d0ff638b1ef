"""The public API other than `check`: rules over JSON states, Hypothesis strategies and pytest tests."""
