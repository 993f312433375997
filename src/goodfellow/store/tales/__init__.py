"""Tales' rows: children, their stories, books and rewards."""
