"""A small state machine for each move. Lengths are in torsos, so none knows a body's size or distance."""
