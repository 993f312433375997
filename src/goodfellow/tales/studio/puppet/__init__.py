"""The hero as a small jointed model, which can be drawn from any side and in any pose."""
