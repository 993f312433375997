"""The safety gate's accuracy, and the lines held out for it."""
