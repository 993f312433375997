"""What would hinder an older customer."""
