"""The wait for a reply, side by side with Pipecat."""
