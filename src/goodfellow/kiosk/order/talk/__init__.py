"""What a person says beside the order itself: changes of mind, questions about the menu, and asides."""
