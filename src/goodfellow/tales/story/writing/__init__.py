"""How the Storysmith writes: stepwise.py for a small model, and whole_story.py for a large one."""
