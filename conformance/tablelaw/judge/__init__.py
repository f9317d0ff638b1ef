"""From recorded steps to a verdict and its findings. Nothing here asks an engine or prints."""
