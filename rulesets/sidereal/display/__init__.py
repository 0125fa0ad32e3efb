"""The game as text and as pictures."""
