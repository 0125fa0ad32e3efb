"""What a table is, and how one is loaded and changed in a transaction. Every other part stands on this."""
