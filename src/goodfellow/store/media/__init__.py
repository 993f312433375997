"""Pictures, sounds and videos, in a folder or a bucket."""
