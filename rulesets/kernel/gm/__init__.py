"""The GM's powers over any game, and going back to an earlier state."""
