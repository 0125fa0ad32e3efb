"""What a GM can do to a table. Each checks authority, and is announced."""
