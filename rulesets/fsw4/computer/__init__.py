"""The two computer players, the hints of a practice game, and the guided game."""
