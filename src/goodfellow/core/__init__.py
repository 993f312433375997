"""What every other package stands on: errors, settings, logs, tracing and small utilities."""
