"""Converting published checkpoints for the local runtimes, without PyTorch."""
