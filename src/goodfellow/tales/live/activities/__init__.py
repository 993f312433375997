"""The steps that take more than telling."""
