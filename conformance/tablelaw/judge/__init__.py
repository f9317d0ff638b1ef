"""Turn recorded steps into a verdict and its findings. Nothing here calls an engine or prints."""
