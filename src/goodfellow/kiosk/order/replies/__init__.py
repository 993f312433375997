"""What a reply to a question means."""
