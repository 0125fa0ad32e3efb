"""A server's games over months: votes, the desk, moderation, results and upkeep."""
