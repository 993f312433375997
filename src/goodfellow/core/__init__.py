"""What every other package stands on: errors, settings, built assets and Chromium."""
