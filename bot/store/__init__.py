"""SQLite storage. Nothing here is public; the file format is."""
