"""The odd rules of the factions, a file for each species that has any. Cards and traits say whom they apply to."""
