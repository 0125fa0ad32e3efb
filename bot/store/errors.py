class UnusableDatabase(Exception):
    """The file cannot be used. The message says why, for the host."""
