"""The smart level: it tries each move on a model of the table, and keeps the one that leaves it best placed."""
