"""A request in, a screen out. Every front end calls these, so nothing here imports Discord."""
