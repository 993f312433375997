"""What a grown-up has agreed to, and exporting and deleting what is kept."""
