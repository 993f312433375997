"""Plain English helpers that the whole app shares. None of them needs a model."""
