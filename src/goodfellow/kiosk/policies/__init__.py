"""Ways of choosing the next action. Each looks at the screen and the visit, changes neither, and may abstain."""
