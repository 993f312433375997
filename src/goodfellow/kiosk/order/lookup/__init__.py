"""What a menu's labels mean, arranged for looking up."""
