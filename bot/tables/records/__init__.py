"""A game as a file: its format, and exporting, restoring and verifying one."""
