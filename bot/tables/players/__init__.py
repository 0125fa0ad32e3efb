"""What a player can do to a table: join, move, undo, roll and be erased."""
