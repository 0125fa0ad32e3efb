"""The computer player, and the hints of a practice game."""
