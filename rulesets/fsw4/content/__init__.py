"""What is in the box: the shape of the pack, and the game's fixed terms."""
