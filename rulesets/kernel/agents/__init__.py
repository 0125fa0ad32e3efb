"""Computer players: what one is written on, what it may see, and how it is driven."""
