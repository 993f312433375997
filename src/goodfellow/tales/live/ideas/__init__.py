"""From a child's answer to a phrase that fits a written sentence."""
