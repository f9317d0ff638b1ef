"""What `tablelaw.__all__` offers beside `check`: rules as JSON, Hypothesis and pytest."""
