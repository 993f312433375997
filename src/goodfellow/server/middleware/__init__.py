"""What every request passes before its route: the same-origin check, authentication and limits."""
