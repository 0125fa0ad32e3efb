"""What is in the box: units, tiles, races and cards, and the words that their effects are written in."""
