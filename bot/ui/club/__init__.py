"""A server's games over months, as screens: notices and votes, the desk, results and the managers' settings."""
