"""Requests about a server's games over months: the desk, seats and votes, results, and the managers' settings."""
