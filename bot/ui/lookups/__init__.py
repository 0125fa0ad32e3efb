"""What a player looks up beside the panel: the board, what they missed, and the rules."""
