"""Look, decide, guard, act and route, and the record of a run. Knows no framework."""
